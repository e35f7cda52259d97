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
  makeSlots,
  modelSizes,
  pickGpus,
  timeOnDevices,
  timer,
  tryRuns,
  missingRuns,
  type Planned,
  spaceFree,
  spaceNeeded,
} from '@birte/runs';
import type { RunFlags } from '../commands/run-flags.ts';
import { printResult } from '../output.ts';
import { runTable } from './summaries.ts';

export interface DryRunFlags extends RunFlags {
  trial?: boolean;
  gpuCount?: number;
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

interface Time {
  timedRuns: number;
  triedRuns: number;
  devices: number;
  device: string;
  secondsOnDevices: number;
}

function describeTime(
  { timedRuns, triedRuns, devices, device, secondsOnDevices }: Time,
  runs: number,
): string {
  if (timedRuns === 0) return 'Time: no similar run has been timed.';
  const where =
    device === 'gpu'
      ? `${devices} GPU${devices > 1 ? 's' : ''}`
      : devices > 1
        ? `${devices} processors like this one, as there is no GPU here to time`
        : 'this processor';
  const grounds = [
    ...(triedRuns < timedRuns ? ['similar runs'] : []),
    ...(triedRuns > 0 ? ['trial steps'] : []),
  ];
  return `Time: about ${describeDuration(secondsOnDevices)}${timedRuns < runs ? ` for ${timedRuns} of them` : ''} on ${where}, going by ${grounds.join(' and ')}.`;
}

export async function dryRun(
  store: ResultStore,
  configurations: Configuration[],
  planned: Planned,
  flags: DryRunFlags,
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
  const sizes = await modelSizes(withData);
  const [gpus, timed] = [pickGpus(), timer(store)];
  const [slot] = makeSlots(gpus, 1);
  const similar = new Map(toTrain.map((run) => [run.runId ?? run, timed(run)]));
  const isUntimed = withData.map(({ runId }) => flags.trial && similar.get(runId) === undefined);
  const untimed = withData.filter((_, index) => isUntimed[index]);
  const costs = await tryRuns(
    untimed,
    sizes.filter((_, index) => isUntimed[index]),
    slot,
  );
  const tried = new Map<unknown, number | undefined>(
    untimed.map(({ runId }, index) => [runId, costs[index].seconds]),
  );
  const times = [...similar].flatMap(([run, seconds]) => seconds ?? tried.get(run) ?? []);
  const devices = flags.gpuCount ?? Math.max(1, gpus.length);
  const time = {
    timedRuns: times.length,
    triedRuns: costs.filter(({ seconds }) => seconds).length,
    seconds: timeOnDevices(times, 1),
    devices,
    device: gpus.length > 0 ? 'gpu' : 'cpu',
    secondsOnDevices: timeOnDevices(times, devices),
  };
  const most = (key: 'memoryBytes' | 'gpuBytes'): number =>
    costs.reduce((bytes, cost) => Math.max(bytes, cost[key]), 0);
  const memory = costs.length > 0 ? { hostBytes: most('memoryBytes'), gpuBytes: most('gpuBytes') } : null;
  const disk = {
    neededBytes: await spaceNeeded(store.home, withData, {
      keepWeights: !flags.discardWeights,
      measure: async () => [...sizes],
    }),
    freeBytes: spaceFree(store.home),
  };
  const lacking = [...planned.lacking].map(([dataset, { message }]) => ({ dataset, reason: message }));

  printResult(flags, { runs, lacking, disk, time, memory }, () =>
    [
      runTable(runs),
      '',
      `${countOfRuns(runs.length)}, with ${toTrain.length} to train. Nothing was queued.`,
      `Disk: about ${describeBytes(disk.neededBytes)} needed${lacking.length > 0 ? ` for the ${withData.length} that have their data` : ''}, ${describeBytes(disk.freeBytes)} free here.`,
      describeTime(time, toTrain.length),
      ...(memory
        ? [
            `Memory: about ${describeBytes(memory.hostBytes)} for the largest run${memory.gpuBytes > 0 ? `, and ${describeBytes(memory.gpuBytes)} on its GPU` : ''}.`,
          ]
        : []),
      ...lacking.map(({ dataset, reason }) => `Lacking ${dataset}: ${reason}`),
    ].join('\n'),
  );
}
