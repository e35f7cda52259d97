import type { RunPlan } from '@birte/config';
import { requireWritable, type ResultStore } from '@birte/results';
import { claimSpace } from './disk-space.ts';
import { checkDatasets } from './planning.ts';
import { pickGpus } from './slots.ts';

/** Checks the devices, the data and the disk, and sets TensorFlow up. Gives the GPUs to train on. */
export async function prepareTraining(
  store: ResultStore,
  plans: RunPlan[],
  options: { gpus?: string; slots?: number; keepWeights: boolean },
): Promise<ReturnType<typeof pickGpus>> {
  requireWritable(store.home);
  const gpus = pickGpus(options.gpus);
  await checkDatasets(plans);
  const slots = Math.max(1, gpus.length) * (options.slots ?? 1);
  // Each child checks for its own run, at less cost than we can. So a single run is left to it.
  await claimSpace(store.home, plans.length > 1 ? plans : [], { keepWeights: options.keepWeights, slots });
  await (await import('@birte/tensorflow/setup')).ensureTensorFlow();
  return gpus;
}
