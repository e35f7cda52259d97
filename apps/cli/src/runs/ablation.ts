import { resolveSpec, variantNames } from '@birte/ablations';
import type { RunPlan } from '@birte/config';
import { meanAndDeviation, scoresOf, type Summary } from '@birte/metrics';
import { notice, UserError } from '@birte/platform';
import type { RunSummary } from '@birte/results';
import { describeSettings, expandGrid, planAll, withResults } from '@birte/runs';
import type { TrainingFlags } from '../commands/run-flags.ts';
import { columns, percent, printResult } from '../output.ts';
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
  runIds: string[];
}

/** The plans are of one dataset, and the full model comes first. */
function compare(plans: RunPlan[], runs: RunSummary[]): Row[] {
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
  const full = rows[0].f1;
  return rows.map((row, index) => ({
    ...row,
    difference: index > 0 && full && row.f1 ? row.f1.mean - full.mean : null,
  }));
}

function table(full: RunPlan, rows: Row[]): string {
  const figure = (summary: Summary | null): string =>
    summary ? `${percent(summary.mean)}${summary.sd === null ? '' : ` ± ${percent(summary.sd)}`}` : '-';
  const signed = (difference: number | null): string =>
    difference === null ? '' : `${difference < 0 ? '-' : '+'}${percent(Math.abs(difference))}`;
  const { spec, dataset } = full;
  return [
    `${spec.model} on ${dataset.label}${dataset.origin === 'sample' ? ' (synthetic)' : ''}: test scores by ${dataset.match} match, mean ± deviation over n seeds`,
    describeSettings(full),
    '',
    columns([
      ['variant', 'n', 'precision', 'recall', 'F1', 'F1 - full'],
      ...rows.map((row) => [
        row.variant,
        row.n,
        ...measures.map((measure) => figure(row[measure])),
        signed(row.difference),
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
  const runs = await withResults((store) => completeRuns(store, plans, flags));

  const keyOf = ({ dataset }: RunPlan): string => `${dataset.name} ${dataset.checksum}`;
  const blocks = [...new Set(plans.map(keyOf))].map((key) => {
    const block = plans.filter((plan) => keyOf(plan) === key);
    return { full: block[0], rows: compare(block, runs) };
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
