// How long a run trains.
import type { TrainSpec } from '@birte/config';
import type { History } from './checkpoints.ts';

/** A handful of sentences is learnt in this many epochs, each of which also costs a dev score and a checkpoint. */
const MOST_ADDED_EPOCHS = 200;

export interface Schedule {
  /** The settings, with the epochs that `minSteps` adds. */
  train: TrainSpec;
  stepsPerEpoch: number;
  /** The steps over which the rate rises and falls. */
  scheduled: number;
  /** Those that are taken: `maxSteps` may cut the schedule short. */
  steps: number;
  epochs: number;
}

export function scheduleOf(asked: TrainSpec, windows: number): Schedule {
  const stepsPerEpoch = Math.ceil(windows / asked.batchSize);
  const needed = Math.min(Math.ceil((asked.minSteps ?? 0) / stepsPerEpoch), MOST_ADDED_EPOCHS);
  const train = { ...asked, epochs: Math.max(asked.epochs, needed) };
  const scheduled = stepsPerEpoch * train.epochs;
  const steps = Math.min(scheduled, train.maxSteps ?? Infinity);
  return { train, stepsPerEpoch, scheduled, steps, epochs: Math.ceil(steps / stepsPerEpoch) };
}

export function isDone({ epochs, bestEpoch }: History, schedule: Schedule): boolean {
  const { patience } = schedule.train;
  const best = epochs[bestEpoch - 1]?.dev.f1 ?? 0;
  const sinceBest = epochs.length - 1 - epochs.findIndex(({ dev }) => dev.f1 === best);
  return epochs.length >= schedule.epochs || (patience !== null && best > 0 && sinceBest >= patience);
}
