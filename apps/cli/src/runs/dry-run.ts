import { encoderLabel, type ResolvedSpec, resolveSpec } from '@birte/ablations';
import { catalogName } from '@birte/datasets';
import { meanAndDeviation } from '@birte/metrics';
import type { ResultStore, RunSummary } from '@birte/results';
import { describeBytes, describeDuration, spaceFree, spaceNeeded } from '@birte/worker';
import type { RunFlags } from '../commands/run-flags';
import { printResult } from '../output';
import type { Configuration } from './grid';
import type { Planned } from './planning';
import { runTable } from './summaries';

type Likeness = Pick<RunSummary, 'model' | 'variant' | 'dataset' | 'profile' | 'encoder' | 'overrides'>;

/** Times a run by those of its own variant, or else by those of its model's other variants. */
function timer(store: ResultStore): (run: Likeness) => number | undefined {
  const keysOf = ({ model, variant, dataset, profile, encoder, overrides }: Likeness): string[] =>
    [variant, null].map((name) => JSON.stringify([model, name, dataset, profile, encoder, overrides]));
  const times = new Map<string, number[]>();
  for (const run of store.summariesWith('done'))
    for (const key of keysOf(run)) {
      const seconds = times.get(key) ?? [];
      seconds.push(run.seconds ?? 0);
      times.set(key, seconds);
    }
  const means = new Map([...times].map(([key, seconds]) => [key, meanAndDeviation(seconds).mean]));
  return (run) =>
    keysOf(run)
      .map((key) => means.get(key))
      .find((mean) => mean !== undefined);
}

/** A run's id depends on its data, so these runs have none yet. */
function runsWithoutData(
  configurations: Configuration[],
  { lacking }: Planned,
): (ResolvedSpec & { runId: null })[] {
  const runs = configurations.flatMap(({ dataset, request, seeds }) => {
    if (dataset === null || !lacking.has(dataset)) return [];
    const { spec, overrides } = resolveSpec(request, catalogName(dataset) ?? dataset);
    return seeds.map((seed) => ({ runId: null, spec: { ...spec, seed }, overrides }));
  });
  return [...new Map(runs.map((run) => [JSON.stringify(run.spec), run])).values()];
}

export function dryRun(
  store: ResultStore,
  configurations: Configuration[],
  planned: Planned,
  flags: RunFlags,
): void {
  const statuses = new Map(store.summaries().map(({ runId, status }) => [runId, status]));
  const all = [...planned.plans, ...runsWithoutData(configurations, planned)];
  const runs = all.map(({ runId, spec, overrides }) => {
    const { model, variant, dataset, profile, seed } = spec;
    const status = runId === null ? 'no-data' : (statuses.get(runId) ?? 'missing');
    return { runId, model, variant, dataset, profile, encoder: encoderLabel(spec), seed, overrides, status };
  });
  const needsTraining = (_: unknown, index: number): boolean =>
    !['done', 'diverged'].includes(runs[index].status);
  const toTrain = runs.filter(needsTraining);
  const times = toTrain.map(timer(store)).filter((seconds) => seconds !== undefined);
  const seconds = times.reduce((sum, time) => sum + time, 0);
  const disk = {
    neededBytes: spaceNeeded(
      all.filter(needsTraining).map(({ spec }) => spec),
      !flags.discardWeights,
    ),
    freeBytes: spaceFree(store.home),
  };
  const lacking = [...planned.lacking].map(([dataset, { message }]) => ({ dataset, reason: message }));

  printResult(flags, { runs, lacking, disk, time: { timedRuns: times.length, seconds } }, () =>
    [
      runTable(runs),
      '',
      `${runs.length} runs, of which ${toTrain.length} need training. Nothing was queued.`,
      `Disk: about ${describeBytes(disk.neededBytes)} needed, ${describeBytes(disk.freeBytes)} free here.`,
      times.length > 0
        ? `Time: about ${describeDuration(seconds)} in one slot for ${times.length} of them, going by like runs.`
        : 'Time: no like run has been timed.',
      ...lacking.map(({ dataset, reason }) => `Lacking ${dataset}: ${reason}`),
    ].join('\n'),
  );
}
