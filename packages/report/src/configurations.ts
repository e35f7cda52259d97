import type { DatasetRef } from '@birte/datasets';
import type { StoredRun } from '@birte/results';
import { groupBy, sortBy, uniqueBy } from './grouping.ts';
import { type Slot, slotOf } from './setup.ts';
import { vintageOf } from './vintage.ts';

export type FinishedRun = StoredRun & { result: NonNullable<StoredRun['result']> };

/** The runs that differ only in their seed. A figure never comes from more than one of these. */
export interface Configuration extends Slot {
  configId: string;
  profile: string;
  dataset: DatasetRef;
  resultsVersion: number;
  /** By seed. Empty if every run failed. */
  runs: FinishedRun[];
  /** The runs that failed or diverged, and so are in no mean. */
  lost: StoredRun[];
  /** How it differs from what the same request would train today; empty if it does not. */
  vintage: string;
}

const isFinished = (run: StoredRun): run is FinishedRun => run.status === 'done' && run.result !== null;

/** A run that is given twice counts once. */
export function groupRuns(stored: StoredRun[]): Configuration[] {
  const ended = stored.filter((run) => isFinished(run) || ['failed', 'diverged'].includes(run.status));
  const ordered = sortBy(ended, (run) => [run.configId, run.spec.seed, isFinished(run) ? 0 : 1]);
  const distinct = uniqueBy(ordered, (run) => run.runId);
  return groupBy(distinct, (run) => run.configId).map((runs) => {
    const [{ configId, spec, dataset, resultsVersion }] = runs;
    return {
      vintage: vintageOf(runs[0]),
      ...slotOf(runs[0]),
      configId,
      profile: spec.profile,
      dataset,
      resultsVersion,
      runs: runs.filter(isFinished),
      lost: runs.filter((run) => !isFinished(run)),
    };
  });
}

/** Of configurations that compete for a cell, the one that it shows comes first. */
export function byPrecedence(configurations: Configuration[]): Configuration[] {
  return sortBy(configurations, ({ runs, vintage, resultsVersion, configId }) => [
    runs.length > 0 ? 0 : 1,
    vintage === '' ? 0 : 1,
    -resultsVersion,
    -runs.length,
    configId,
  ]);
}

export function runCount(configurations: Configuration[]): number {
  return configurations.reduce((sum, { runs }) => sum + runs.length, 0);
}
