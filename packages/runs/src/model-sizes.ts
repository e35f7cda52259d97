import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { RunPlan } from '@birte/config';
import { type Dataset, type DatasetRef, loadDataset } from '@birte/datasets';
import { entryPath, UserError } from '@birte/platform';

export interface SizeTask {
  plan: RunPlan;
  dataset: Dataset;
}

/** A sweep's runs mostly differ in their seed and in how they train, which changes no weight's shape. */
function keyOf({ spec, dataset, encoderRevision }: RunPlan): string {
  return JSON.stringify([spec.model, spec.encoder, spec.network, dataset.checksum, encoderRevision]);
}

async function measure(workerData: SizeTask[]): Promise<number[]> {
  const thread = new Worker(entryPath(import.meta, 'model-sizes'), { workerData, execArgv: [] });
  const [sizes] = await once(thread, 'message').catch((error: Error) => {
    // An error's class does not cross between threads, but its name does.
    throw error.name === 'UserError' ? new UserError(error.message) : error;
  });
  return sizes;
}

/** The bytes of each run's trained weights. One dataset is in memory at a time. */
export async function modelSizes(
  plans: RunPlan[],
  load: (dataset: DatasetRef) => Promise<Dataset> = loadDataset,
): Promise<number[]> {
  const distinct = new Map(plans.map((plan) => [keyOf(plan), plan]));
  const sizes = new Map<string, number>();
  for (const group of Map.groupBy(distinct.values(), ({ dataset }) => dataset.checksum).values()) {
    const dataset = await load(group[0].dataset);
    const measured = await measure(group.map((plan) => ({ plan, dataset })));
    group.forEach((plan, index) => sizes.set(keyOf(plan), measured[index]));
  }
  return plans.map((plan) => sizes.get(keyOf(plan))!);
}
