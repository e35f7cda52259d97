import type { WorkerOptions } from './queue-worker';

export {
  countOfRuns,
  describeBytes,
  describeDuration,
  describeOverrides,
  describeProgress,
  describeRun,
  describeSettings,
} from './describe';
export { claimSpace, freeReserve, spaceFree, spaceNeeded } from './disk-space';
export { trainHere } from './local-runs';
export { ProgressDisplay } from './progress-display';
export { makeSlots, pickGpus } from './slots';
export { bytesIn, removeWeights, weightFiles } from './weights';

/** BullMQ is loaded only by those who use the queue. */
export async function runWorker(options: WorkerOptions): Promise<void> {
  return (await import('./queue-worker')).runWorker(options);
}
