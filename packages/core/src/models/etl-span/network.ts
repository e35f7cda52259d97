// ETL-Span (Yu et al. 2020): one boundary tagger for subjects, then one that labels each subject's
// objects with their relation. The benchmarks have no part-of-speech tags, so that input is left out.
import type { RunSpec } from '@birte/config';
import { type Fed, type Field, gather, maxByGroup, type Scope, type Tensor, tf } from '@birte/graph';
import type { Encoder, Sentences } from '../../encoders/encoder.ts';
import { embed } from '../../layers/embedding.ts';
import type { Conditioned, ConditionedTokens } from '../../layers/spans.ts';
import { carried, intPerRow } from '../../rows.ts';
import { drawSample, type Sample } from '../../sampling.ts';
import {
  byKey,
  cascadePredictor,
  goldEntities,
  isDirection,
  sampledSentences,
  teacherForced,
} from '../cascade.ts';
import { type Direction, type EncodedBatch, type Network, part } from '../network.ts';
import { boundaryTagger, DISTANCE_WIDTH, type TaggerInputs } from './boundary-tagger.ts';

/** h, and for each token its sentence's g, the maximum over h. */
interface Encoded<Matrix = Tensor> {
  states: Matrix;
  global: Matrix;
}

interface PartnerTokens {
  conditioned: ConditionedTokens;
  /** Each token's signed distance to its ground entity, shifted to be positive. */
  offsets: Field;
}

export function etlSpanNetwork(
  { encoder: { maxTokens }, network, train }: RunSpec,
  encoder: Encoder,
  relations: number,
): Network<Sample> {
  const directions = network.routes.filter(isDirection);
  const width = network.width ?? encoder.width;
  const taggers = byKey(directions, (direction) => ({
    ground: boundaryTagger(`${direction}.ground`, 1, width, network.taggerBias, network),
    partner: boundaryTagger(`${direction}.partner`, relations, width, network.relationBias, network),
  }));

  function encode(scope: Scope, sentences: Fed<Sentences>): Encoded {
    const states = scope.dropout(encoder.encode(scope.in('encoder', 'encoder'), sentences), network.dropout);
    const maxima = maxByGroup(gather(states, sentences.real), sentences.sentence, sentences.count);
    return { states, global: gather(maxima, sentences.sentence) };
  }

  function partnerTokensOf({ rows, conditioned, grounds }: Conditioned): PartnerTokens {
    const offsets = intPerRow(rows, (ground, position) => {
      const [first, last] = grounds[ground].range;
      return maxTokens + Math.min(position - first, Math.max(position - last, 0));
    });
    return { conditioned, offsets };
  }

  const groundInputs = ({ states, global }: Encoded): TaggerInputs => ({
    tokens: { x: states },
    context: [{ x: global }],
  });

  function partnerInputs(
    scope: Scope,
    direction: Direction,
    { states, global }: Encoded,
    { conditioned, offsets }: Fed<PartnerTokens>,
  ): TaggerInputs {
    const ends = [conditioned.grounds.first, conditioned.grounds.last].map((end) => gather(states, end));
    const distance = embed(scope.in(`${direction}.offset`), offsets, [2 * maxTokens, DISTANCE_WIDTH], 1);
    return {
      tokens: { x: states, at: conditioned.token },
      context: [
        { x: global, at: conditioned.token },
        { x: tf.concat(ends, 1), at: conditioned.ground },
        { x: distance },
      ],
    };
  }

  const training = part({
    name: 'model',
    feed(batch: Sample[], room) {
      const { rows, sentences } = sampledSentences(encoder, batch, room);
      const targets = byKey(directions, (direction) => {
        const forced = teacherForced(batch, rows, direction);
        return {
          ground: taggers[direction].ground.targets(rows, goldEntities(batch, direction), train.lossAverage),
          tokens: partnerTokensOf(forced),
          partner: taggers[direction].partner.targets(forced.rows, forced.partners, train.lossAverage),
        };
      });
      return { sentences, targets };
    },
    forward(scope, { sentences, targets }) {
      const encoded = encode(scope, sentences);
      const losses: Record<string, Tensor> = {};
      for (const direction of directions) {
        const { ground, tokens, partner } = targets[direction];
        losses[`${direction}.ground`] = taggers[direction].ground.loss(scope, groundInputs(encoded), ground);
        losses[`${direction}.partner`] = tf.mul(
          taggers[direction].partner.loss(scope, partnerInputs(scope, direction, encoded, tokens), partner),
          train.relationWeight,
        );
      }
      return { losses, states: encoded.states };
    },
  });

  const encodedOf = ({ rows, outputs }: EncodedBatch): Encoded<Field> => ({
    states: carried(outputs.states, rows.size),
    global: carried(outputs.global, rows.size),
  });

  return {
    sample: (labelled, random) => drawSample(labelled, train, random),
    parts: [training],
    predictor(compile) {
      const stages = byKey(directions, (direction) => ({
        ground: taggers[direction].ground.predictor<Encoded<Field>>(compile, (_, encoded) =>
          groundInputs(encoded),
        ),
        partner: taggers[direction].partner.predictor<{ encoded: Encoded<Field>; tokens: PartnerTokens }>(
          compile,
          (scope, { encoded, tokens }) => partnerInputs(scope, direction, encoded, tokens),
        ),
      }));
      return cascadePredictor(
        {
          encoder,
          routes: directions,
          encode: (scope, sentences) => ({ ...encode(scope, sentences) }),
          grounds: (route, batch, decoding) =>
            stages[route as Direction].ground(encodedOf(batch), batch.rows, decoding),
          partners: (direction, batch, conditioned, decoding) =>
            stages[direction].partner(
              { encoded: encodedOf(batch), tokens: partnerTokensOf(conditioned) },
              conditioned.rows,
              decoding,
            ),
        },
        compile,
      );
    },
  };
}
