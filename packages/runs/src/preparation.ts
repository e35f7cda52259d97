import type { RunPlan } from '@birte/config';
import { requireWritable, type ResultStore } from '@birte/results';
import { claimSpace } from './disk-space.ts';
import { checkDatasets } from './planning.ts';
import { pickGpus } from './slots.ts';

/** Checks the devices, the data and the disk, and sets TensorFlow up. Gives the GPUs to train on. */
export async function prepareTraining(
  store: ResultStore,
  plans: RunPlan[],
  options: { gpus?: string; keepWeights: boolean },
): Promise<ReturnType<typeof pickGpus>> {
  requireWritable(store.home);
  const gpus = pickGpus(options.gpus);
  await checkDatasets(plans);
  claimSpace(
    store.home,
    plans.map(({ spec }) => spec),
    options.keepWeights,
  );
  await (await import('@birte/tensorflow/setup')).ensureTensorFlow();
  return gpus;
}
