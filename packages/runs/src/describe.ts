// Runs and their progress in words, for logs and for the screen.
import type { RunPlan } from '@birte/config';
import { encoderLabel } from '@birte/core';
import { scoresOf } from '@birte/metrics';
import type { EpochRecord, RunProgress, RunResult } from '@birte/results';

const percent = (score: number): string => (100 * score).toFixed(1);

export const countOfRuns = (count: number): string => `${count} ${count === 1 ? 'run' : 'runs'}`;

export function describeDuration(seconds: number): string {
  if (seconds < 100) return `${Math.round(seconds)} s`;
  return seconds < 6000 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

export function describeRun({ runId, spec, dataset }: RunPlan): string {
  return `${runId} ${spec.model} ${spec.variant}, ${dataset.label}, seed ${spec.seed}`;
}

export function describeOverrides(overrides: RunPlan['overrides']): string {
  const pairs = Object.entries(overrides).map(
    ([key, value]) => `${key}=${Array.isArray(value) ? value.join('+') : value}`,
  );
  return pairs.join(' ');
}

/** What every figure is shown with: its profile, encoder and overrides. */
export function describeSettings({ spec, overrides }: RunPlan): string {
  return [`profile ${spec.profile}`, `encoder ${encoderLabel(spec)}`, describeOverrides(overrides)]
    .filter(Boolean)
    .join(', ');
}

export function describeProgress({ epoch, epochs, loss, devF1, secondsLeft }: RunProgress): string {
  const dev = devF1 === null ? '-' : percent(devF1);
  // JSON turns a loss that is not a number into null.
  return `epoch ${epoch}/${epochs}  loss ${(loss ?? NaN).toFixed(4)}  dev F1 ${dev}  ${describeDuration(secondsLeft)} left`;
}

export function describeEpoch({ epoch, loss, dev }: EpochRecord, epochs: number): string {
  return `epoch ${epoch}/${epochs}  loss ${loss.toFixed(4)}  dev F1 ${percent(dev.f1)}`;
}

export function describeResult({ test, bestEpoch, seconds }: Omit<RunResult, 'predictions'>): string {
  const { f1 } = scoresOf(test.byMatch[test.match]!);
  return `done: test F1 ${percent(f1)} from epoch ${bestEpoch}, in ${describeDuration(seconds)}`;
}
