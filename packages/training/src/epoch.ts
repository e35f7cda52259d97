import { setImmediate } from 'node:timers/promises';
import type { LabelledWindow } from '@birte/core';
import type { RunProgress } from '@birte/results';
import { batchesOf } from './batches.ts';
import { ratesAt } from './rates.ts';
import type { Sampler } from './sampler.ts';
import type { Schedule } from './schedule.ts';
import type { Trainer } from './trainer.ts';

export const totalLoss = (losses: Record<string, number>): number =>
  Object.values(losses).reduce((sum, loss) => sum + loss, 0);

/** Gives a function that takes one epoch's steps, and returns each task's mean loss. */
export function epochRunner(
  trainer: Trainer,
  windows: LabelledWindow[],
  sample: Sampler,
  { train, stepsPerEpoch, scheduled, steps, epochs }: Schedule,
  onProgress: (progress: Omit<RunProgress, 'devF1'>) => void,
): (epoch: number) => Promise<Record<string, number>> {
  // The first step also optimises the graph, so the pace is taken from its end.
  let paced: { step: number; at: number } | undefined;
  return async (epoch) => {
    const before = (epoch - 1) * stepsPerEpoch;
    const batches = batchesOf(windows, trainer.model.spec, epoch).slice(0, steps - before);
    const totals: Record<string, number> = {};
    for (const [index, batch] of batches.entries()) {
      const step = before + index + 1;
      const losses = trainer.step(sample(batch, step), step, ratesAt(train, epoch, step, scheduled));
      for (const [task, loss] of Object.entries(losses)) totals[task] = (totals[task] ?? 0) + loss;
      paced ??= { step, at: performance.now() };
      const secondsPerStep = (performance.now() - paced.at) / 1000 / Math.max(1, step - paced.step);
      onProgress({
        epoch,
        epochs,
        step,
        steps,
        loss: totalLoss(totals) / (index + 1),
        secondsLeft: secondsPerStep * (steps - step),
      });
      // A step blocks the event loop. Without this, signals and messages would never be seen.
      await setImmediate();
    }
    return Object.fromEntries(Object.entries(totals).map(([task, total]) => [task, total / batches.length]));
  };
}
