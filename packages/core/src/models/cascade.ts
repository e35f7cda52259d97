// A cascade: a first stage that finds ground entities, and a second that tags the sentence once for each of them.
import type { Fault, RunSpec } from '@birte/config';
import type { TokenRange } from '@birte/datasets';
import type { Compile, Computation, Fed, Scope, Tensor } from '@birte/graph';
import { type Encoder, type SentenceBatch, type Sentences, sentencesOf } from '../encoders/encoder.ts';
import { type Conditioned, type ConditionedTokens, conditionOn } from '../layers/spans.ts';
import { decodeRows, type Decoding, type Scheme, type Scored, type Gold } from '../layers/tagging.ts';
import { chunksOf, type Room, type Rows } from '../rows.ts';
import { roles, type Sample } from '../sampling.ts';
import type { Direction, EncodedBatch, Predict, Route, WindowPrediction } from './network.ts';

/** Bounds the memory of a second stage, however many entities the first one finds. */
const TOKENS_AT_ONCE = 8192;

export const isDirection = (route: Route): route is Direction => route !== 'entities';

/** Of a model whose second stage names the relations. */
export function cascadeFaults({ model, network }: RunSpec): Fault[] {
  return [[!network.routes.every(isDirection), `${model} has no route "entities". Use s2o, o2s or both.`]];
}

export function byKey<Key extends string, Value>(
  keys: Key[],
  valueOf: (key: Key) => Value,
): Record<Key, Value> {
  return Object.fromEntries(keys.map((key) => [key, valueOf(key)])) as Record<Key, Value>;
}

export function sampledSentences(
  encoder: Encoder,
  batch: Pick<Sample, 'window'>[],
  room?: Room,
): SentenceBatch {
  return sentencesOf(
    encoder,
    batch.map(({ window }) => window),
    room,
  );
}

export function goldEntities(batch: Sample[], route: Route): Gold[] {
  return batch.map(({ entities, isPartial }) => ({
    spans: entities[route].map((range) => ({ range, label: 0 })),
    isPartial,
  }));
}

/** The tokens that are tagged for each sampled ground entity, and the partners that each should find. */
export function teacherForced(
  batch: Sample[],
  rows: Rows,
  direction: Direction,
): Conditioned & { partners: Gold[] } {
  const grounds = batch.flatMap(({ grounds }, sentence) =>
    grounds[direction].map((ground) => ({ ...ground, sentence })),
  );
  return {
    ...conditionOn(rows, grounds),
    partners: grounds.map(({ partners, sentence }) => ({
      spans: partners,
      isPartial: batch[sentence].isPartial,
    })),
  };
}

/** How a model decodes each of the two stages. */
export interface Stages {
  encoder: Encoder;
  routes: Route[];
  encode: Computation<Sentences>;
  grounds(route: Route, batch: EncodedBatch, decoding: Decoding): Promise<Scored[][]>;
  partners(
    direction: Direction,
    batch: EncodedBatch,
    conditioned: Conditioned,
    decoding: Decoding,
  ): Promise<Scored[][]>;
}

/** Each route's ground entities, and a link from each to each of its partners. */
export function cascadePredictor(stages: Stages, compile: Compile): Predict {
  const encode = compile('encoder', stages.encode);
  return async (windows, decoding) => {
    const { rows, sentences } = sentencesOf(stages.encoder, windows);
    const batch = { rows, sentences, outputs: await encode(sentences) };
    const predictions = windows.map((): WindowPrediction => ({ links: [], ground: {} }));
    for (const route of stages.routes) {
      const found = (await stages.grounds(route, batch, decoding)).flatMap((spans, sentence) =>
        (predictions[sentence].ground[route] = spans.map(({ range }) => range)).map((range) => ({
          sentence,
          range,
        })),
      );
      if (!isDirection(route)) continue;
      for (const grounds of chunksOf(found, TOKENS_AT_ONCE, ({ sentence }) => rows.lengths[sentence])) {
        const partners = await stages.partners(route, batch, conditionOn(rows, grounds), decoding);
        for (const [index, { sentence, range: ground }] of grounds.entries())
          for (const { range, label, score } of partners[index]) {
            const ends = { [roles[route].ground]: ground, [roles[route].partner]: range } as Record<
              'subject' | 'object',
              TokenRange
            >;
            predictions[sentence].links.push({ ...ends, relation: label, score });
          }
      }
    }
    return { batch, predictions };
  };
}

/** Stages that are each one tagging scheme. `encode` gives each route's logits under the route's name. */
export interface Taggers<Inputs> {
  groundScheme: Scheme;
  partnerScheme: Scheme;
  partnerInputs(direction: Direction, batch: EncodedBatch): Inputs;
  partnerLogits(
    scope: Scope,
    direction: Direction,
    inputs: Fed<Inputs>,
    conditioned: Fed<ConditionedTokens>,
  ): Tensor;
}

export function taggerStages<Inputs>(
  routes: Route[],
  taggers: Taggers<Inputs>,
  compile: Compile,
): Pick<Stages, 'grounds' | 'partners'> {
  const tagPartners = byKey(routes.filter(isDirection), (direction) =>
    compile<{ inputs: Inputs; conditioned: ConditionedTokens }>(
      `${direction}.partner`,
      (scope, { inputs, conditioned }) => ({
        logits: taggers.partnerLogits(scope, direction, inputs, conditioned),
      }),
    ),
  );
  return {
    grounds: async (route, { rows, outputs }, decoding) =>
      decodeRows(taggers.groundScheme, rows, outputs[route], decoding),
    async partners(direction, batch, { rows, conditioned }, decoding) {
      const { logits } = await tagPartners[direction]({
        inputs: taggers.partnerInputs(direction, batch),
        conditioned,
      });
      return decodeRows(taggers.partnerScheme, rows, logits, decoding);
    },
  };
}
