// A model as training finds it: its vocabulary and first weights, from a checkpoint, GloVe or chance.
import type { EncoderSpec, RunSpec } from '@birte/config';
import type { Dataset } from '@birte/datasets';
import { UserError } from '@birte/platform';
import { readGlove } from '@birte/pretrained';
import {
  floats,
  freshWeights,
  type Tensor,
  tensorOf,
  tf,
  type Weight,
  type WeightSource,
} from '@birte/tensor';
import type { BertShape } from './encoders/bert.ts';
import { pretrainedWeights, readBertShape, readTokenizerFile } from './encoders/bert-checkpoint.ts';
import { type Blueprint, buildModel, type Model } from './model.ts';
import { RESERVED_IDS, wordsOf } from './text/word-vocabulary.ts';

interface Origin extends Pick<Blueprint, 'vocabulary' | 'bert'> {
  /** An encoder's weight by its name inside the encoder; nothing for one that starts at random. */
  known?: (weight: Weight, fresh: WeightSource) => Tensor | undefined;
}

async function fromCheckpoint(spec: EncoderSpec, name: string, revision: string): Promise<Origin> {
  const checkpoint = { name, revision };
  const shape = await readBertShape(checkpoint);
  const bert = { ...shape, layers: Math.min(shape.layers, spec.keptLayers ?? Infinity) };
  const positions = bert.positions - bert.firstPosition;
  if (spec.maxTokens > positions)
    throw new UserError(
      `${name} reads ${positions} tokens at most. Use --set encoder.maxTokens=${positions}.`,
    );
  const vocabulary = { pieces: await readTokenizerFile(checkpoint) };
  return { bert, vocabulary, known: spec.pretrained ? await pretrainedWeights(checkpoint) : undefined };
}

function smallBert({ width, layers, maxTokens }: EncoderSpec, words: number): BertShape {
  const heads = width % 32 === 0 ? width / 32 : 1;
  return {
    vocabulary: RESERVED_IDS + words,
    width,
    layers,
    heads,
    intermediate: 4 * width,
    positions: maxTokens,
    firstPosition: 0,
    tokenTypes: 0,
    epsilon: 1e-12,
  };
}

async function fromWords(spec: EncoderSpec, { splits }: Dataset): Promise<Origin> {
  const trained = wordsOf(splits.train.map(({ text }) => text));
  if (spec.glove === null)
    return {
      vocabulary: { words: trained },
      bert: spec.kind === 'bert' ? smallBert(spec, trained.length) : null,
    };

  // A word of dev or test that GloVe knows keeps its vector, though training never sees it.
  const held = wordsOf([...splits.dev, ...splits.test].map(({ text }) => text));
  const vectors = await readGlove(spec.glove, [...trained, ...held], spec.embedding);
  const words = [...new Set([...trained, ...held.filter((word) => vectors.has(word))])];
  const known: Origin['known'] = (weight, fresh) => {
    if (weight.name !== 'words.weight') return undefined;
    const table = tf.tidy(() => fresh(weight).dataSync<'float32'>());
    words.forEach((word, index) =>
      table.set(vectors.get(word) ?? [], (RESERVED_IDS + index) * spec.embedding),
    );
    return tensorOf(floats(table, ...weight.shape));
  };
  return { vocabulary: { words }, bert: null, known };
}

/** A weight's name inside its encoder, or nothing for a weight above the encoders. */
export function nameInEncoder(name: string): string | undefined {
  return /(?:^|\.)encoder\.(.*)/.exec(name)?.[1];
}

export async function newModel(
  spec: RunSpec,
  dataset: Dataset,
  revision: string | null,
): Promise<{ model: Model; weights: WeightSource }> {
  const { name } = spec.encoder;
  const { known, ...origin } =
    name === null
      ? await fromWords(spec.encoder, dataset)
      : await fromCheckpoint(spec.encoder, name, revision!);
  const fresh = freshWeights(spec.seed);
  const weights: WeightSource = (weight) => {
    const inner = nameInEncoder(weight.name);
    return (inner !== undefined && known?.({ ...weight, name: inner }, fresh)) || fresh(weight);
  };
  return { model: buildModel({ spec, relations: dataset.relations, ...origin }), weights };
}
