import { differingKeys, encoderLabel, resolveSpec, valueAt } from '@birte/ablations';
import { RESULTS_VERSION } from '@birte/config';
import type { DatasetRef } from '@birte/datasets';
import { UserError } from '@birte/platform';
import type { StoredRun } from '@birte/results';
import { groupBy, sortBy, uniqueBy } from './grouping.ts';
import { type Slot, slotOf } from './setup.ts';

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

/** The settings in which a run differs from its profile as that is now, overrides aside. */
function drift({ spec, overrides }: StoredRun): string[] {
  const { model, variant, profile, dataset } = spec;
  // An override can hide which encoder was asked for, so the nearest one counts.
  const candidates = [encoderLabel(spec), 'bert', 'bilstm', 'random'].map((encoder) => {
    const today = resolveSpec({ model, variant, profile, encoder }, dataset).spec;
    if (today.model !== model || today.variant !== variant || today.profile !== profile)
      throw new UserError(`This one spells its names ${today.model}, ${today.variant} and ${today.profile}.`);
    return differingKeys(spec, today).filter((key) => !(key in overrides));
  });
  return sortBy(candidates, (keys) => [keys.length])[0].map(
    (key) => `${key} was ${JSON.stringify(valueAt(spec, key)) ?? 'unset'}`,
  );
}

function vintageOf(run: StoredRun): string {
  const version = run.resultsVersion === RESULTS_VERSION ? [] : [`results version ${run.resultsVersion}`];
  try {
    return [...version, ...drift(run)].join(', ');
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    throw new UserError(`Run ${run.runId} was edited, or is from another version of birte. ${error.message}`);
  }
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
