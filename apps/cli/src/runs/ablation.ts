import { resolveSpec, variantNames } from '@birte/ablations';
import type { RunPlan } from '@birte/config';
import { meanAndDeviation, scoresOf, type Summary } from '@birte/metrics';
import { notice, UserError } from '@birte/platform';
import type { ResultStore, RunSummary } from '@birte/results';
import {
  compareSystems,
  describeSettings,
  expandGrid,
  planAll,
  type SystemComparison,
  systemOfRuns,
  withResults,
} from '@birte/runs';
import type { TrainingFlags } from '../commands/run-flags.ts';
import { columns, percent, printResult, signedPercent } from '../output.ts';
import { describeInterval } from './compare.ts';
import { completeRuns } from './completion.ts';
import { gridOfFlags, requireSingle } from './flag-grid.ts';
import { requireDone } from './summaries.ts';

const measures = ['precision', 'recall', 'f1'] as const;

/** One configuration over the seeds that have finished. With none, its figures are null. */
interface Row
  extends
    Pick<RunSummary, 'variant' | 'dataset' | 'profile' | 'overrides'>,
    Record<(typeof measures)[number], Summary | null> {
  n: number;
  /** Of mean F1, from the full model's. */
  difference: number | null;
  interval: SystemComparison['interval'];
  p: number | null;
  runIds: string[];
}

/** The plans are of one dataset, and the full model comes first. */
async function compare(store: ResultStore, plans: RunPlan[], runs: RunSummary[]): Promise<Row[]> {
  const configurations = new Map(plans.map((plan) => [plan.configId, plan]));
  const rows = [...configurations.values()].map(
    ({ configId, spec: { variant, dataset, profile }, overrides }) => {
      const done = runs
        .filter((run) => run.configId === configId && run.status === 'done')
        .sort((a, b) => a.seed - b.seed);
      const scores = done.flatMap(({ test }) => (test ? scoresOf(test) : []));
      const [precision, recall, f1] = measures.map((measure) =>
        scores.length > 0 ? meanAndDeviation(scores.map((score) => score[measure])) : null,
      );
      return {
        variant,
        dataset,
        profile,
        overrides,
        n: done.length,
        precision,
        recall,
        f1,
        runIds: done.map(({ runId }) => runId),
      };
    },
  );
  const full = systemOfRuns(store, rows[0].runIds);
  return Array.fromAsync(rows, async (row, index) => {
    if (index === 0 || rows[0].n === 0 || row.n === 0)
      return { ...row, difference: null, interval: null, p: null };
    const { difference, interval, p } = await compareSystems([systemOfRuns(store, row.runIds), full], {
      onNote: notice,
    });
    return { ...row, difference, interval, p };
  });
}

function table(full: RunPlan, rows: Row[]): string {
  const figure = (summary: Summary | null): string =>
    summary ? `${percent(summary.mean)}${summary.sd === null ? '' : ` ± ${percent(summary.sd)}`}` : '-';
  const { spec, dataset } = full;
  return [
    `${spec.model} on ${dataset.label}${dataset.origin === 'sample' ? ' (synthetic)' : ''}: test scores by ${dataset.match} match, mean ± deviation over n seeds`,
    describeSettings(full),
    '',
    columns([
      ['variant', 'n', 'precision', 'recall', 'F1', 'F1 - full', '95% interval'],
      ...rows.map((row) => [
        row.variant,
        row.n,
        ...measures.map((measure) => figure(row[measure])),
        row.difference === null ? '' : signedPercent(row.difference),
        describeInterval(row),
      ]),
    ]),
    '',
  ].join('\n');
}

function whatNext(variant: string): string {
  return `What to try next:\n${columns([
    [`  npx birte ablation --variant=${variant}`, 'the same comparison on WebNLG*, which is real data'],
    ['  npx birte ablation --variant=all --dataset=sample', 'every variant'],
    ['  npx birte report --out report', 'tables, curves and errors, in report/index.html'],
    ['  npx birte train --dataset=PATH', 'a model of your own data'],
  ])}`;
}

export async function ablation(flags: TrainingFlags): Promise<void> {
  const grid = gridOfFlags(flags);
  requireSingle(grid, 'ablation', ['model', 'profile', 'encoder']);
  if (!grid.variant) {
    const [, ...names] = variantNames(resolveSpec({ model: grid.model?.[0] }, '').spec.model);
    throw new UserError(
      `Name what to compare with the full model: --variant=all, or some of ${names.join(', ')}.`,
    );
  }
  const plans = await planAll(expandGrid({ ...grid, variant: ['full', ...grid.variant] }));
  const { runs, blocks } = await withResults(async (store) => {
    const runs = await completeRuns(store, plans, flags);
    const byDataset = Map.groupBy(plans, ({ dataset }) => `${dataset.name} ${dataset.checksum}`).values();
    return {
      runs,
      blocks: await Array.fromAsync(byDataset, async (block) => ({
        full: block[0],
        rows: await compare(store, block, runs),
      })),
    };
  });
  const [{ spec, dataset }] = plans;
  const rows = blocks.flatMap((block) => block.rows);
  printResult(flags, { model: spec.model, profile: spec.profile, rows }, () =>
    [
      ...blocks.map((block) => table(block.full, block.rows)),
      spec.profile === 'paper' ? '' : 'These are not the paper’s settings. For those, use --profile=paper.',
    ]
      .join('\n')
      .trimEnd(),
  );
  if (requireDone(runs, plans.length) && dataset.origin === 'sample' && spec.model === 'birte' && !flags.json)
    notice(`\n${whatNext(rows.at(-1)?.variant ?? 'BIO')}`);
}
