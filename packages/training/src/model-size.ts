import { lossesOf } from '@birte/core';
import type { RunSpec } from '@birte/config';
import type { Dataset } from '@birte/datasets';
import { type Weight, weightsOf } from '@birte/graph';
import { labelWindows } from './labels.ts';
import { weightlessModel } from './new-model.ts';
import { sampler } from './sampler.ts';

const sizeOf = ({ shape }: Weight): number => shape.reduce((product, length) => product * length, 1);

/** The bytes of a run's trained weights, by recording the model. It needs tfjs but not TensorFlow. */
export async function modelBytes(spec: RunSpec, dataset: Dataset, revision: string | null): Promise<number> {
  const model = await weightlessModel(spec, dataset, revision);
  const { windows } = await labelWindows(model, [{ text: 'Any text will do.', triples: [] }]);
  const batch = (await sampler(windows, model))(windows, 0);
  const weights = model.parts.flatMap((part) => weightsOf(lossesOf(part), part.feed(batch)));
  return Float32Array.BYTES_PER_ELEMENT * weights.reduce((sum, weight) => sum + sizeOf(weight), 0);
}
