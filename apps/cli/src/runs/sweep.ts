import { UserError } from '@birte/platform';
import { isPending } from '@birte/results';
import {
  bestOnDev,
  type Configuration,
  describeOverrides,
  countOfRuns,
  expandGrid,
  type Grid,
  gridOf,
  planWhatCanBe,
  splitList,
  withDevScores,
  withResults,
  withStore,
} from '@birte/runs';
import { percent, printResult } from '../output.ts';
import { dryRun, type DryRunFlags } from './dry-run.ts';
import { gridOfFlags, splitSetting } from './flag-grid.ts';
import { requireDone } from './summaries.ts';

interface SweepFlags extends DryRunFlags {
  tables?: string;
  grid?: string[];
  dryRun?: boolean;
  wait?: boolean;
}

/** One grid from the flags, or each of the files' grids with the flags laid over it. */
async function gridsOf(flags: SweepFlags): Promise<Grid[]> {
  const typed: Grid = {};
  const filed: Grid[] = [];
  for (const given of flags.grid ?? []) {
    if (!/^[\w.\s]+=/.test(given)) {
      filed.push(...(await (await import('@birte/runs/grid-file')).readGridFile(given)));
      continue;
    }
    const [typedKey, list] = splitSetting(given);
    for (const [key, values = []] of Object.entries(gridOf(typedKey, splitList(list))))
      typed[key] = [...(typed[key] ?? []), ...values];
  }
  return (filed.length > 0 ? filed : [{}]).map((grid) => ({ ...grid, ...gridOfFlags(flags), ...typed }));
}

async function configurationsOf(flags: SweepFlags): Promise<Configuration[]> {
  const grids = await gridsOf(flags);
  if (flags.tables === undefined) {
    if (grids.some((grid) => Object.keys(grid).length === 0))
      throw new UserError(
        'Say what to sweep, such as --tables=4, --variant=all or --grid train.batchSize=6,18.',
      );
    return grids.flatMap((grid) => expandGrid(grid));
  }
  if (grids.some(({ model, variant }) => model ?? variant))
    throw new UserError('--tables chooses the models and variants, so they cannot be given as well.');
  const { pickTables, tableRuns } = await import('@birte/experiments');
  const tables = pickTables(flags.tables);
  return grids.flatMap((grid) =>
    expandGrid(grid, ({ dataset }, profile = 'paper') => tableRuns(tables, { profile, datasets: dataset })),
  );
}

export async function sweep(flags: SweepFlags): Promise<void> {
  const configurations = await configurationsOf(flags);
  const planned = await planWhatCanBe(configurations);
  if (flags.dryRun) return withResults((store) => dryRun(store, configurations, planned, flags));

  const { plans, lacking } = planned;
  if (lacking.size > 0) {
    const atHand = [...new Set(plans.map(({ dataset }) => dataset.path ?? dataset.name))];
    const advice = atHand.length > 0 ? ` To sweep the others, use --dataset=${atHand.join(',')}.` : '';
    throw new UserError(
      `${[...lacking.values()].map(({ message }) => message).join('\n')}\nNothing was queued.${advice}`,
    );
  }
  await withStore(async (store) => {
    const { queueRuns } = await import('./queueing.ts');
    const added = await queueRuns(store, plans, {
      wait: flags.wait ?? false,
      keepWeights: !flags.discardWeights,
    });
    const runs = store.summaries(plans.map(({ runId }) => runId));
    const byStatus = Map.groupBy(runs, ({ status }) => status);
    const scored = withDevScores(store, runs);
    const best = runs.some(({ status }) => isPending(status)) ? [] : bestOnDev(plans, scored);
    printResult(flags, { added: added.length, runs: scored, best }, () =>
      [
        `${countOfRuns(runs.length)}: ${[...byStatus].map(([status, { length }]) => `${length} ${status}`).join(', ') || 'nothing to train'}. Added ${added.length} to the queue.`,
        ...best.map(({ model, variant, dataset, ranking }) => {
          const [first, second] = ranking.map(
            ({ settings, devF1, n }) => `${describeOverrides(settings)} (dev F1 ${percent(devF1)}, n = ${n})`,
          );
          return `Best on dev for ${model} ${variant} on ${dataset}: ${first}${second ? `, ahead of ${second}` : ''}.`;
        }),
      ].join('\n'),
    );
    if (flags.wait) requireDone(runs, plans.length);
  });
}
