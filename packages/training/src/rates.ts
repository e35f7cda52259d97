// Share-aware learning rates (Eq. 9), and their schedule.
import type { TrainSpec } from '@birte/config';
import type { RateGroup } from '@birte/graph';

export function isShared(group: RateGroup, { shared }: TrainSpec): boolean {
  return group === 'encoder' || (group === 'projection' && shared === 'encoderAndProjections');
}

/** f(k) of Eq. 9 and section 4.2. Epochs count from 1. */
function mapping({ rateRule, sharedBy: k, epochs }: TrainSpec, epoch: number): number {
  if (rateRule === 'identity' || rateRule === 'one' || epochs === 1) return k;
  const growing = 1 + (2 * (epoch - 1) * k) / (epochs - 1);
  return rateRule === 'truncated' ? Math.min(k, growing) : growing;
}

/** Steps count from 1, to `steps` for the whole run. */
function schedule({ schedule, warmup, epochs }: TrainSpec, step: number, steps: number): number {
  const rising = Math.round(warmup * steps);
  if (step <= rising) return step / rising;
  if (schedule === 'cosineRestarts')
    return (1 + Math.cos(Math.PI * ((((step - 1) * epochs) / steps / 2) % 1))) / 2;
  return schedule === 'constant' ? 1 : (steps - step + 1) / (steps - rising);
}

/** The rate of a task's own modules, and that of the shared ones. */
export function ratesAt(
  train: TrainSpec,
  epoch: number,
  step: number,
  steps: number,
): [own: number, shared: number] {
  const base = train.learningRate * schedule(train, step, steps);
  const shared = train.sharedBy === 1 ? base : (base * (1 + train.delta)) / mapping(train, epoch);
  return [train.rateRule === 'one' ? shared : base, shared];
}
