// A model as training finds it: its vocabulary and first weights, from a checkpoint, GloVe or chance.
import type { RunSpec } from '@birte/config';
import { buildModel, encoderFamilies, type EncoderSources, type Model } from '@birte/core';
import type { Dataset } from '@birte/datasets';
import { tf } from '@birte/graph';
import { openCheckpoint, readGlove } from '@birte/pretrained';
import { freshWeights, type WeightSource } from '@birte/tensorflow';
import { readingOf, signaturesOf } from './data-facts.ts';

type Start = Awaited<ReturnType<(typeof encoderFamilies)[string]['start']>>;

/** The model, and where its encoder's first weights come from. `files` reads them. */
export async function startModel(
  spec: RunSpec,
  { splits, relations, entityTypes }: Dataset,
  files: Pick<EncoderSources, 'checkpoint' | 'wordVectors'>,
): Promise<{ model: Model; pretrained: Start['pretrained'] }> {
  const { vocabulary, shape, pretrained } = await encoderFamilies[spec.encoder.kind].start(spec.encoder, {
    trainingTexts: splits.train.map(({ text }) => text),
    heldOutTexts: [...splits.dev, ...splits.test].map(({ text }) => text),
    ...files,
  });
  const facts = {
    signatures: entityTypes.length > 0 ? signaturesOf(splits.train) : [],
    reading: await readingOf(splits.train),
    examples: [],
  };
  return {
    model: buildModel({ spec, relations, entityTypes, ...facts, vocabulary, encoderShape: shape }),
    pretrained,
  };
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
  const weights: WeightSource = (weight) =>
    (weight.group === 'encoder' &&
      pretrained?.(weight, () => tf.tidy(() => fresh(weight).dataSync<'float32'>()))) ||
    fresh(weight);
  return { model, weights };
}
