// A model as training finds it: its vocabulary and first weights, from an earlier model, a checkpoint, GloVe or chance.
import type { RunSpec } from '@birte/config';
import { buildModel, encoderFamilies, type EncoderSources, type Model } from '@birte/core';
import type { Dataset } from '@birte/datasets';
import { readModelConfig } from '@birte/extraction';
import { openCheckpoint, readGlove } from '@birte/pretrained';
import { freshWeights, takeValues, type WeightSource } from '@birte/tensorflow';
import { readingOf } from './data-facts.ts';
import { earlierWeights, labelsOf } from './earlier-model.ts';

type Start = Awaited<ReturnType<(typeof encoderFamilies)[string]['start']>>;

/** The model, and where its encoder's first weights come from. `files` reads them. */
async function startModel(
  spec: RunSpec,
  dataset: Dataset,
  files: Pick<EncoderSources, 'checkpoint' | 'wordVectors'>,
): Promise<{ model: Model; pretrained: Start['pretrained'] }> {
  const { train, dev, test } = dataset.splits;
  const earlier = spec.train.from ? readModelConfig(spec.train.from) : undefined;
  const known = earlier?.vocabulary ?? { words: [] };
  const { vocabulary, shape, pretrained }: Start =
    'pieces' in known
      ? { vocabulary: known, shape: earlier!.encoderShape }
      : await encoderFamilies[spec.encoder.kind].start(spec.encoder, {
          knownWords: known.words,
          trainingTexts: train.map(({ text }) => text),
          heldOutTexts: [...dev, ...test].map(({ text }) => text),
          ...files,
        });
  const facts = {
    ...labelsOf(dataset, earlier),
    reading: await readingOf(train, spec.train.paragraphs),
    examples: [],
  };
  return { model: buildModel({ spec, ...facts, vocabulary, encoderShape: shape }), pretrained };
}

/** A run's model with no weights or word vectors downloaded. Every word is taken to have a vector. */
export async function weightlessModel(
  spec: RunSpec,
  dataset: Dataset,
  revision: string | null,
): Promise<Model> {
  const { model } = await startModel(spec, dataset, {
    checkpoint: (name) => ({
      ...openCheckpoint(name, revision!),
      weights: async () => ({ names: [], read: () => new Float32Array() }),
    }),
    wordVectors: async (_, words) => new Map(words.map((word) => [word, []])),
  });
  return model;
}

export async function newModel(
  spec: RunSpec,
  dataset: Dataset,
  revision: string | null,
): Promise<{ model: Model; weights: WeightSource }> {
  const { model, pretrained } = await startModel(spec, dataset, {
    checkpoint: (name) => openCheckpoint(name, revision!),
    wordVectors: readGlove,
  });
  const fresh = freshWeights(spec.seed);
  const earlier = spec.train.from ? earlierWeights(spec.train.from) : undefined;
  const weights: WeightSource = (weight) => {
    const random = (): Float32Array => takeValues(fresh(weight));
    const ofEncoder = (): Float32Array | undefined =>
      weight.group === 'encoder' ? pretrained?.(weight, random) : undefined;
    return earlier?.(weight, () => ofEncoder() ?? random()) ?? ofEncoder() ?? fresh(weight);
  };
  return { model, weights };
}
