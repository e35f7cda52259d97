// ETL-Span (Yu et al. 2020): one boundary tagger for subjects, then one that labels each subject's
// objects with their relation. The benchmarks have no part-of-speech tags, so that input is left out.
import type { RunSpec } from '@birte/config';
import { type Fed, type Field, gather, maxByGroup, type Scope, type Tensor, tf } from '@birte/tensor';
import { type Encoder, type Sentences, sentencesOf } from '../encoders/encoder.ts';
import { boundaryTagger, DISTANCE_WIDTH, type TaggerInputs } from '../layers/boundary-tagger.ts';
import { embed } from '../layers/embedding.ts';
import type { Cells, Mention } from '../layers/spans.ts';
import { carried, intPerRow, type Rows } from '../rows.ts';
import type { Direction } from '../teaching.ts';
import { type Network, part } from './network.ts';
import {
  byKey,
  followRoute,
  forcedCells,
  goldEntities,
  isDirection,
  nothingFound,
  taughtSentences,
} from './stages.ts';

/** h, and for each token its sentence's g, the maximum over h. */
interface Encoded<Matrix = Tensor> {
  states: Matrix;
  global: Matrix;
}

interface Reading {
  cells: Cells;
  /** Each cell's signed distance to its ground entity, shifted to be positive. */
  offsets: Field;
}

export function etlSpan(
  { encoder: { maxTokens }, network, train }: RunSpec,
  encoder: Encoder,
  relations: number,
): Network {
  const directions = network.routes.filter(isDirection);
  const width = network.width ?? encoder.width;
  const taggers = byKey(directions, (direction) => ({
    ground: boundaryTagger(`${direction}.ground`, 1, width, network.taggerBias, network),
    partner: boundaryTagger(`${direction}.partner`, relations, width, network.relationBias, network),
  }));

  function encode(scope: Scope, sentences: Fed<Sentences>): Encoded {
    const states = scope.dropout(encoder.encode(scope.in('encoder'), sentences), network.dropout);
    const maxima = maxByGroup(gather(states, sentences.real), sentences.sentence, sentences.count);
    return { states, global: gather(maxima, sentences.sentence) };
  }

  function readingOf({ rows, cells, grounds }: { rows: Rows; cells: Cells; grounds: Mention[] }): Reading {
    const offsets = intPerRow(rows, (ground, position) => {
      const [first, last] = grounds[ground].range;
      return maxTokens + Math.min(position - first, Math.max(position - last, 0));
    });
    return { cells, offsets };
  }

  const groundInputs = ({ states, global }: Encoded): TaggerInputs => ({
    tokens: { x: states },
    context: [{ x: global }],
  });

  function partnerInputs(
    scope: Scope,
    direction: Direction,
    { states, global }: Encoded,
    { cells, offsets }: Fed<Reading>,
  ): TaggerInputs {
    const ends = [cells.grounds.first, cells.grounds.last].map((end) => gather(states, end));
    const distance = embed(scope.in(`${direction}.offset`), offsets, [2 * maxTokens, DISTANCE_WIDTH], 1);
    return {
      tokens: { x: states, at: cells.token },
      context: [{ x: global, at: cells.token }, { x: tf.concat(ends, 1), at: cells.ground }, { x: distance }],
    };
  }

  const training = part({
    name: 'model',
    feed(batch) {
      const { rows, sentences } = taughtSentences(encoder, batch);
      const targets = byKey(directions, (direction) => {
        const forced = forcedCells(batch, rows, direction);
        return {
          ground: taggers[direction].ground.targets(rows, goldEntities(batch, direction), train.lossAverage),
          reading: readingOf(forced),
          partner: taggers[direction].partner.targets(forced.rows, forced.partners, train.lossAverage),
        };
      });
      return { sentences, targets };
    },
    losses(scope, { sentences, targets }) {
      const encoded = encode(scope, sentences);
      const losses: Record<string, Tensor> = {};
      for (const direction of directions) {
        const { ground, reading, partner } = targets[direction];
        losses[`${direction}.ground`] = taggers[direction].ground.loss(scope, groundInputs(encoded), ground);
        losses[`${direction}.partner`] = tf.mul(
          taggers[direction].partner.loss(scope, partnerInputs(scope, direction, encoded, reading), partner),
          train.relationWeight,
        );
      }
      return losses;
    },
  });

  return {
    parts: [training],
    predictor(compile) {
      const readSentences = compile<Sentences>((scope, sentences) => ({ ...encode(scope, sentences) }));
      const stages = byKey(directions, (direction) => ({
        ground: taggers[direction].ground.predictor<Encoded<Field>>(compile, (_, encoded) =>
          groundInputs(encoded),
        ),
        partner: taggers[direction].partner.predictor<{ encoded: Encoded<Field>; reading: Reading }>(
          compile,
          (scope, { encoded, reading }) => partnerInputs(scope, direction, encoded, reading),
        ),
      }));
      return (windows, decoding) => {
        const { rows, sentences } = sentencesOf(encoder, windows);
        const { states, global } = readSentences(sentences);
        const encoded = { states: carried(states, rows.size), global: carried(global, rows.size) };
        const found = nothingFound(rows);
        for (const direction of directions) {
          const { ground, partner } = stages[direction];
          followRoute(found, rows, direction, ground(encoded, rows, decoding), (readings) =>
            partner({ encoded, reading: readingOf(readings) }, readings.rows, decoding),
          );
        }
        return found;
      };
    },
  };
}
