// From configurations to the plans of their runs, with every fault found before anything trains.
import { identify, planRun, resolveSpec } from '@birte/ablations';
import type { RunPlan } from '@birte/config';
import {
  type DatasetRef,
  DatasetUnavailable,
  findDataset,
  loadDataset,
  summariseForTraining,
} from '@birte/datasets';
import { notice } from '@birte/platform';
import type { ResultStore } from '@birte/results';
import { withEarlierModel } from './from-model.ts';
import { checkRunCount, type Configuration } from './grid.ts';

export interface Planned {
  /** Each run once, seed by seed, so that whole tables appear early. */
  plans: RunPlan[];
  /** Why each dataset that cannot be had is lacking, by the name that it was asked for under. */
  lacking: Map<string, DatasetUnavailable>;
}

async function defaultDataset(): Promise<DatasetRef> {
  try {
    return await findDataset('webnlg-star');
  } catch (error) {
    if (!(error instanceof DatasetUnavailable)) throw error;
    notice(`${error.message}\nWebNLG* cannot be had, so this uses the synthetic dataset "sample".`);
    return findDataset('sample');
  }
}

export async function planWhatCanBe(configurations: Configuration[]): Promise<Planned> {
  checkRunCount(configurations.reduce((sum, { seeds }) => sum + seeds.length, 0));
  const names = [...new Set(configurations.map(({ dataset }) => dataset))];
  // A slip in a flag is reported before anything is downloaded.
  for (const { request } of configurations.slice(0, 100))
    resolveSpec(await withEarlierModel(request, ''), '');

  const found = new Map<string | null, DatasetRef>();
  const lacking: Planned['lacking'] = new Map();
  for (const name of names) {
    try {
      found.set(name, await (name === null ? defaultDataset() : findDataset(name)));
    } catch (error) {
      if (name === null || !(error instanceof DatasetUnavailable)) throw error;
      lacking.set(name, error);
    }
  }

  const rounds: RunPlan[][] = [];
  for (const { dataset, request, seeds } of configurations) {
    const ref = found.get(dataset);
    if (!ref) continue;
    const first = await planRun(await withEarlierModel(request, ref.name), ref);
    seeds.forEach((seed, round) => {
      const spec = { ...first.spec, seed };
      (rounds[round] ??= []).push({ ...first, spec, ...identify(spec, ref.checksum, first.encoderRevision) });
    });
  }
  return { plans: [...new Map(rounds.flat().map((plan) => [plan.runId, plan])).values()], lacking };
}

/** A dataset that was asked for by name is never swapped or skipped. */
export async function planAll(configurations: Configuration[]): Promise<RunPlan[]> {
  const { plans, lacking } = await planWhatCanBe(configurations);
  for (const error of lacking.values()) throw error;
  return plans;
}

/** The runs that still need training. A diverged run would only diverge again. */
export function missingRuns(store: ResultStore, plans: RunPlan[]): RunPlan[] {
  const ended = new Set(store.summariesWith('done', 'diverged').map(({ runId }) => runId));
  return plans.filter(({ runId }) => !ended.has(runId));
}

/** Says what is in each dataset, and throws for one that nothing could be learnt from. */
export async function checkDatasets(plans: RunPlan[]): Promise<void> {
  for (const { dataset, spec } of new Map(plans.map((plan) => [plan.dataset.checksum, plan])).values())
    summariseForTraining(await loadDataset(dataset), spec.network.decoder).forEach(notice);
}
