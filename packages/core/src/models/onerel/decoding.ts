// Finds the corners (subject first, object last), and from each walks to the nearest of the other two.
import type { Compile, Fed, Scope, Tensor } from '@birte/graph';
import type { Encoder } from '../../encoders/encoder.ts';
import { logitOf, sigmoid } from '../../layers/tagging.ts';
import {
  cellsOf,
  distinctPairs,
  everyPair,
  keyOf,
  type Positions,
  positionsOf,
  type Projected,
  type TokenPairs,
} from '../../token-pairs/layer.ts';
import { pairEncoder, pairStage } from '../../token-pairs/stages.ts';
import type { Predict, ScoredLink } from '../network.ts';
import type { Corner } from './network.ts';

/** A model early in its training may mark every corner. No window has this many triples. */
const MOST_TRIPLES = 512;

interface Onerel {
  encoder: Encoder;
  relations: number;
  encode: Parameters<typeof pairEncoder>[2];
  logitsOf(scope: Scope, projected: Projected, pairs: Fed<TokenPairs>, corners: Corner[]): Tensor;
}

interface Middle {
  positions: Positions;
  relation: number;
  logit: number;
}

/** The pairs at which the other two corners could lie, each from the nearest on. */
function walks([first, last]: Positions, length: number): { starts: Positions[]; ends: Positions[] } {
  return {
    starts: Array.from({ length: last }, (_, step) => [first, last - step]),
    ends: Array.from({ length: length - first + 1 }, (_, step) => [first + step, last]),
  };
}

export function onerelPredictor({ encoder, relations, encode, logitsOf }: Onerel, compile: Compile): Predict {
  const encodeAll = pairEncoder(compile, encoder, encode);
  const scoreMiddles = pairStage(compile, 'middle', (...given) => logitsOf(...given, ['middle']));
  const scoreOthers = pairStage(compile, 'corners', (...given) => logitsOf(...given, ['starts', 'ends']));

  return async (windows, { threshold }) => {
    const [batch, least] = [await encodeAll(windows), logitOf(threshold)];
    const found = windows.map((): Middle[] => []);
    await scoreMiddles(
      batch,
      cellsOf(windows.map((window) => everyPair(positionsOf(window)))),
      ({ sentence, positions }, logits) => {
        for (let relation = 0; relation < relations; relation++)
          if (logits[relation] > least)
            found[sentence].push({ positions, relation, logit: logits[relation] });
      },
    );
    const middles = found.map((own, sentence) =>
      own
        .toSorted((a, b) => b.logit - a.logit)
        .slice(0, MOST_TRIPLES)
        .map((middle) => ({ ...middle, ...walks(middle.positions, windows[sentence].tokens.length) })),
    );
    const wanted = middles.map((own) =>
      distinctPairs(own.flatMap(({ starts, ends }) => [...starts, ...ends])),
    );
    const logits = windows.map(() => new Map<number, Float32Array>());
    await scoreOthers(batch, cellsOf(wanted), ({ sentence, positions }, row) =>
      logits[sentence].set(keyOf(positions), row),
    );

    const predictions = middles.map((own, sentence) => ({
      ground: {},
      links: own.flatMap(({ relation, logit, starts, ends }): ScoredLink[] => {
        const [start, end] = [starts, ends].map((walk, corner) =>
          walk
            .values()
            .map((positions) => ({
              positions,
              logit: logits[sentence].get(keyOf(positions))![corner * relations + relation],
            }))
            .find((step) => step.logit > least),
        );
        if (!start || !end) return [];
        const [subject, object] = [0, 1].map((place): Positions => [
          start.positions[place],
          end.positions[place],
        ]);
        return [{ subject, relation, object, score: sigmoid(Math.min(logit, start.logit, end.logit)) }];
      }),
    }));
    return { batch, predictions };
  };
}
