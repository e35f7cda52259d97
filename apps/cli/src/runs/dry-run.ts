import { resolveSpec } from '@birte/ablations';
import type { ResolvedSpec } from '@birte/config';
import { encoderLabel } from '@birte/core';
import { catalogName } from '@birte/datasets';
import { describeBytes } from '@birte/platform';
import type { ResultStore } from '@birte/results';
import {
  type Configuration,
  countOfRuns,
  describeDuration,
  estimateTime,
  missingRuns,
  type Planned,
  spaceFree,
  spaceNeeded,
} from '@birte/runs';
import type { RunFlags } from '../commands/run-flags.ts';
import { printResult } from '../output.ts';
import { runTable } from './summaries.ts';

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

export async function dryRun(
  store: ResultStore,
  configurations: Configuration[],
  planned: Planned,
  flags: RunFlags,
): Promise<void> {
  const statuses = new Map(store.summaries().map(({ runId, status }) => [runId, status]));
  const all = [...planned.plans, ...runsWithoutData(configurations, planned)];
  const runs = all.map(({ runId, spec, overrides }) => {
    const { model, variant, dataset, profile, seed } = spec;
    const status = runId === null ? 'no-data' : (statuses.get(runId) ?? 'missing');
    return { runId, model, variant, dataset, profile, encoder: encoderLabel(spec), seed, overrides, status };
  });
  const toTrain = runs.filter(({ status }) => !['done', 'diverged'].includes(status));
  const withData = missingRuns(store, planned.plans);
  const time = estimateTime(store, toTrain);
  const disk = {
    neededBytes: await spaceNeeded(store.home, withData, { keepWeights: !flags.discardWeights }),
    freeBytes: spaceFree(store.home),
  };
  const lacking = [...planned.lacking].map(([dataset, { message }]) => ({ dataset, reason: message }));

  printResult(flags, { runs, lacking, disk, time }, () =>
    [
      runTable(runs),
      '',
      `${countOfRuns(runs.length)}, with ${toTrain.length} to train. Nothing was queued.`,
      `Disk: about ${describeBytes(disk.neededBytes)} needed${lacking.length > 0 ? ` for the ${withData.length} that have their data` : ''}, ${describeBytes(disk.freeBytes)} free here.`,
      time.timedRuns > 0
        ? `Time: about ${describeDuration(time.seconds)} in one slot for ${time.timedRuns} of them, going by similar runs.`
        : 'Time: no similar run has been timed.',
      ...lacking.map(({ dataset, reason }) => `Lacking ${dataset}: ${reason}`),
    ].join('\n'),
  );
}
