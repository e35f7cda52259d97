import { lossesOf } from '@birte/core';
import type { RunSpec } from '@birte/config';
import type { Dataset } from '@birte/datasets';
import { type Weight, weightsOf } from '@birte/graph';
import { openCheckpoint } from '@birte/pretrained';
import { labelWindows } from './labels.ts';
import { startModel } from './new-model.ts';
import { sampler } from './sampler.ts';

const sizeOf = ({ shape }: Weight): number => shape.reduce((product, length) => product * length, 1);

/**
 * The bytes of a run's trained weights, by recording the model. It needs tfjs but not TensorFlow, and
 * downloads no weights or word vectors: every word is taken to have a vector.
 */
export async function modelBytes(spec: RunSpec, dataset: Dataset, revision: string | null): Promise<number> {
  const { model } = await startModel(spec, dataset, {
    checkpoint: (name) => ({
      ...openCheckpoint(name, revision!),
      weights: async () => ({ names: [], read: () => new Float32Array() }),
    }),
    wordVectors: async (_, words) => new Map(words.map((word) => [word, []])),
  });
  const { windows } = await labelWindows(model, [{ text: 'Any text will do.', triples: [] }]);
  const batch = (await sampler(windows, model))(windows, 0);
  const weights = model.parts.flatMap((part) => weightsOf(lossesOf(part), part.feed(batch)));
  return Float32Array.BYTES_PER_ELEMENT * weights.reduce((sum, weight) => sum + sizeOf(weight), 0);
}
