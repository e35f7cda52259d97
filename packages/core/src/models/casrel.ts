// CasRel (Wei et al. 2020): tag subjects, then for each subject tag the objects of every relation.
import type { RunSpec } from '@birte/config';
import { type Fed, type Field, gather, type Scope, type Tensor, tf } from '@birte/tensor';
import { type Encoder, type Sentences, sentencesOf } from '../encoders/encoder.ts';
import { dense } from '../layers/dense.ts';
import { type Cells, spanVectors } from '../layers/spans.ts';
import { binaryScheme, decodeRows, targetsOf } from '../layers/tagging.ts';
import { carried } from '../rows.ts';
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

export function casrel({ network, train }: RunSpec, encoder: Encoder, relations: number): Network {
  const directions = network.routes.filter(isDirection);
  const [entityScheme, partnerScheme] = [binaryScheme(), binaryScheme(relations)];
  const deviation = network.initialDeviation;

  const encode = (scope: Scope, sentences: Fed<Sentences>): Tensor =>
    scope.dropout(encoder.encode(scope.in('encoder'), sentences), network.dropout);

  const groundLogits = (scope: Scope, direction: Direction, states: Tensor): Tensor =>
    entityScheme.lean(
      dense(scope.in(`${direction}.ground`), states, entityScheme.width, { deviation }),
      network.taggerBias,
    );

  /**
   * W_r token + U_r ground + b_r: [cells, 2 * relations]. The paper has U = W, which scores (a, r, b) and
   * (b, r, a) alike when both entities are one token. Its code avoids that by ending every word with a
   * marker token, at the cost of twice the tokens. A matrix of its own gives the ground the same freedom.
   */
  function partnerLogits(scope: Scope, direction: Direction, states: Tensor, cells: Fed<Cells>): Tensor {
    const score = (name: string, x: Tensor): Tensor =>
      dense(scope.in(`${direction}.partner.${name}`), x, partnerScheme.width, { deviation });
    const ofGrounds = partnerScheme.lean(
      score('ground', spanVectors(states, cells.grounds, network.pooling)),
      network.relationBias,
    );
    return tf.add(gather(score('token', states), cells.token), gather(ofGrounds, cells.ground));
  }

  const training = part({
    name: 'model',
    feed(batch) {
      const { rows, sentences } = taughtSentences(encoder, batch);
      const targets = byKey(directions, (direction) => {
        const forced = forcedCells(batch, rows, direction);
        return {
          ground: targetsOf(entityScheme, rows, goldEntities(batch, direction), train.lossAverage),
          cells: forced.cells,
          partner: targetsOf(partnerScheme, forced.rows, forced.partners, train.lossAverage),
        };
      });
      return { sentences, targets };
    },
    losses(scope, { sentences, targets }) {
      const states = encode(scope, sentences);
      const losses: Record<string, Tensor> = {};
      for (const direction of directions) {
        const { ground, cells, partner } = targets[direction];
        // CasRel sums over start and end, and over relations, where a scheme averages.
        losses[`${direction}.ground`] = tf.mul(
          entityScheme.loss(groundLogits(scope, direction, states), ground),
          entityScheme.width,
        );
        losses[`${direction}.partner`] = tf.mul(
          partnerScheme.loss(partnerLogits(scope, direction, states, cells), partner),
          partnerScheme.width * train.relationWeight,
        );
      }
      return losses;
    },
  });

  return {
    parts: [training],
    predictor(compile) {
      const readSentences = compile<Sentences>((scope, sentences) => {
        const states = encode(scope, sentences);
        return { states, ...byKey(directions, (direction) => groundLogits(scope, direction, states)) };
      });
      const tagPartners = byKey(directions, (direction) =>
        compile<{ states: Field; cells: Cells }>((scope, { states, cells }) => ({
          logits: partnerLogits(scope, direction, states, cells),
        })),
      );
      return (windows, decoding) => {
        const { rows, sentences } = sentencesOf(encoder, windows);
        const read = readSentences(sentences);
        const found = nothingFound(rows);
        for (const direction of directions) {
          followRoute(
            found,
            rows,
            direction,
            decodeRows(entityScheme, rows, read[direction], decoding),
            (readings) => {
              const { logits } = tagPartners[direction]({
                states: carried(read.states, rows.size),
                cells: readings.cells,
              });
              return decodeRows(partnerScheme, readings.rows, logits, decoding);
            },
          );
        }
        return found;
      };
    },
  };
}
