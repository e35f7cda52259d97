// CasRel (Wei et al. 2020): tag subjects, then for each subject tag the objects of every relation.
import type { RunSpec } from '@birte/config';
import { type Computation, type Fed, type Field, gather, type Scope, type Tensor, tf } from '@birte/graph';
import type { Encoder, Sentences } from '../../encoders/encoder.ts';
import { dense } from '../../layers/dense.ts';
import { type ConditionedTokens, spanVectors } from '../../layers/spans.ts';
import { binaryScheme, targetsOf } from '../../layers/tagging.ts';
import { carried } from '../../rows.ts';
import { drawSample, type Sample } from '../../sampling.ts';
import {
  byKey,
  cascadePredictor,
  goldEntities,
  isDirection,
  sampledSentences,
  type Taggers,
  taggerStages,
  teacherForced,
} from '../cascade.ts';
import { type Direction, type Network, part } from '../network.ts';

export function casrelNetwork(
  { network, train }: RunSpec,
  encoder: Encoder,
  relations: number,
): Network<Sample> {
  const directions = network.routes.filter(isDirection);
  const [entityScheme, partnerScheme] = [binaryScheme(), binaryScheme(relations)];
  const deviation = network.initialDeviation;

  const encode = (scope: Scope, sentences: Fed<Sentences>): Tensor =>
    scope.dropout(encoder.encode(scope.in('encoder', 'encoder'), sentences), network.dropout);

  const groundLogits = (scope: Scope, direction: Direction, states: Tensor): Tensor =>
    entityScheme.withBias(
      dense(scope.in(`${direction}.ground`), states, entityScheme.width, { deviation }),
      network.taggerBias,
    );

  /**
   * W_r token + U_r ground + b_r: [conditioned tokens, 2 * relations]. The paper has U = W, which scores (a, r, b) and
   * (b, r, a) alike when both entities are one token. Its code avoids that by ending every word with a
   * marker token, at the cost of twice the tokens. A matrix of its own gives the ground the same freedom.
   */
  function partnerLogits(
    scope: Scope,
    direction: Direction,
    states: Tensor,
    conditioned: Fed<ConditionedTokens>,
  ): Tensor {
    const score = (name: string, x: Tensor): Tensor =>
      dense(scope.in(`${direction}.partner.${name}`), x, partnerScheme.width, { deviation, blocks: 2 });
    const ofGrounds = partnerScheme.withBias(
      score('ground', spanVectors(states, conditioned.grounds, network.pooling)),
      network.relationBias,
    );
    return tf.add(gather(score('token', states), conditioned.token), gather(ofGrounds, conditioned.ground));
  }

  const training = part({
    name: 'model',
    feed(batch: Sample[], room) {
      const { rows, sentences } = sampledSentences(encoder, batch, room);
      const targets = byKey(directions, (direction) => {
        const forced = teacherForced(batch, rows, direction);
        return {
          ground: targetsOf(entityScheme, rows, goldEntities(batch, direction), train.lossAverage),
          conditioned: forced.conditioned,
          partner: targetsOf(partnerScheme, forced.rows, forced.partners, train.lossAverage),
        };
      });
      return { sentences, targets };
    },
    forward(scope, { sentences, targets }) {
      const states = encode(scope, sentences);
      const losses: Record<string, Tensor> = {};
      for (const direction of directions) {
        const { ground, conditioned, partner } = targets[direction];
        // CasRel sums over start and end, and over relations, where a scheme averages.
        losses[`${direction}.ground`] = tf.mul(
          entityScheme.loss(groundLogits(scope, direction, states), ground),
          entityScheme.width,
        );
        losses[`${direction}.partner`] = tf.mul(
          partnerScheme.loss(partnerLogits(scope, direction, states, conditioned), partner),
          partnerScheme.width * train.relationWeight,
        );
      }
      return { losses, states };
    },
  });

  const firstStage: Computation<Sentences> = (scope, sentences) => {
    const states = encode(scope, sentences);
    return { states, ...byKey(directions, (direction) => groundLogits(scope, direction, states)) };
  };
  const taggers: Taggers<Field> = {
    groundScheme: entityScheme,
    partnerScheme,
    partnerInputs: (_, { rows, outputs }) => carried(outputs.states, rows.size),
    partnerLogits,
  };

  return {
    sample: (labelled, random) => drawSample(labelled, train, random),
    parts: [training],
    predictor(compile) {
      return cascadePredictor(
        { encoder, routes: directions, encode: firstStage, ...taggerStages(directions, taggers, compile) },
        compile,
      );
    },
  };
}
