import { setImmediate } from 'node:timers/promises';
import type { RunProgress } from '@birte/results';
import { ratesAt } from './rates.ts';
import type { Schedule } from './schedule.ts';
import type { Stepper } from './stepper.ts';

export const totalLoss = (losses: Record<string, number>): number =>
  Object.values(losses).reduce((sum, loss) => sum + loss, 0);

/** Gives a function that takes the next epoch's steps, and returns each task's mean loss. */
export function epochRunner(
  { next, trainer, stepsPerRead }: Stepper,
  { train, stepsPerEpoch, scheduled, steps, epochs }: Schedule,
  onProgress: (progress: Omit<RunProgress, 'devF1'>) => void,
): (epoch: number) => Promise<Record<string, number>> {
  // The first step also optimises the graph, and others compile it, so the pace is taken from the end of the latest such.
  let paced: { step: number; at: number } | undefined;
  return async (epoch) => {
    const before = (epoch - 1) * stepsPerEpoch;
    const count = Math.min(stepsPerEpoch, steps - before);
    const totals: Record<string, number> = {};
    for (let taken = 1; taken <= count; taken++) {
      const step = before + taken;
      const { isCompiled } = await next(step, ratesAt(train, epoch, step, scheduled));
      if (isCompiled || !paced) paced = { step, at: performance.now() };
      if (taken % stepsPerRead !== 0 && taken < count && !isCompiled) continue;
      for (const losses of trainer.losses())
        for (const [task, loss] of Object.entries(losses)) totals[task] = (totals[task] ?? 0) + loss;
      const secondsPerStep = (performance.now() - paced.at) / 1000 / Math.max(1, step - paced.step);
      onProgress({
        epoch,
        epochs,
        step,
        steps,
        loss: totalLoss(totals) / taken,
        secondsLeft: secondsPerStep * (steps - step),
      });
      // A step blocks the event loop. Without this, signals and messages would never be seen.
      await setImmediate();
    }
    return Object.fromEntries(Object.entries(totals).map(([task, total]) => [task, total / count]));
  };
}
