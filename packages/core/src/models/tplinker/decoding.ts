// A triple needs both entities and both links, so links are scored only between the entities that were found.
import type { Compile } from '@birte/graph';
import type { Encoder } from '../../encoders/encoder.ts';
import { logitOf, type Scored, sigmoid } from '../../layers/tagging.ts';
import { cellsOf, distinctPairs, everyPair, keyOf, type Positions } from '../../token-pairs/layer.ts';
import { pairEncoder, pairStage } from '../../token-pairs/stages.ts';
import type { Predict, ScoredLink } from '../network.ts';
import { inOrder, linkColumn, spansOf } from './handshakes.ts';

type Entity = Omit<Scored, 'label'>;

interface Tplinker {
  encoder: Encoder;
  relations: number;
  encode: Parameters<typeof pairEncoder>[2];
  entityLogits: Parameters<typeof pairStage>[2];
  linkLogits: Parameters<typeof pairStage>[2];
}

export function tplinkerPredictor(
  { encoder, relations, encode, entityLogits, linkLogits }: Tplinker,
  compile: Compile,
): Predict {
  const encodeAll = pairEncoder(compile, encoder, encode);
  const [scoreEntities, scoreLinks] = [
    pairStage(compile, 'entity', entityLogits),
    pairStage(compile, 'link', linkLogits),
  ];

  function linksBetween(entities: Entity[], logits: Map<number, Float32Array>, least: number): ScoredLink[] {
    const links: ScoredLink[] = [];
    for (const subject of entities) {
      for (const object of entities) {
        const ends = [0, 1].map((end): Positions => [subject.range[end], object.range[end]]);
        const rows = ends.map((pair) => logits.get(keyOf(inOrder(pair)))!);
        const logitAt = (end: number, relation: number): number => {
          const column = linkColumn(ends[end], end, relation, relations);
          const [own, reverse] = [rows[end][column], rows[end][(column + 2 * relations) % (4 * relations)]];
          return own >= reverse ? own : -Infinity;
        };
        for (let relation = 0; relation < relations; relation++) {
          const logit = Math.min(logitAt(0, relation), logitAt(1, relation));
          if (logit > least)
            links.push({
              subject: subject.range,
              relation,
              object: object.range,
              score: Math.min(sigmoid(logit), subject.score, object.score),
            });
        }
      }
    }
    return links;
  }

  return async (windows, { threshold }) => {
    const [batch, least] = [await encodeAll(windows), logitOf(threshold)];
    const found = windows.map((): Entity[] => []);
    await scoreEntities(batch, cellsOf(windows.map(spansOf)), ({ sentence, positions }, [logit]) => {
      if (logit > least) found[sentence].push({ range: positions, score: sigmoid(logit) });
    });
    // A model early in its training may take every span for an entity, and their pairs would grow as the fourth power.
    const entities = found.map((own, sentence) =>
      own.toSorted((a, b) => b.score - a.score).slice(0, windows[sentence].tokens.length),
    );
    const handshakes = entities.map((own) =>
      distinctPairs([0, 1].flatMap((end) => everyPair(own.map(({ range }) => range[end])).map(inOrder))),
    );
    const logits = windows.map(() => new Map<number, Float32Array>());
    await scoreLinks(batch, cellsOf(handshakes), ({ sentence, positions }, row) =>
      logits[sentence].set(keyOf(positions), row),
    );
    const predictions = entities.map((own, sentence) => ({
      links: linksBetween(own, logits[sentence], least),
      ground: { entities: own.map(({ range }) => range) },
    }));
    return { batch, predictions };
  };
}
