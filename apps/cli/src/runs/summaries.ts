// Stored runs as the commands print them.
import type { Scores } from '@birte/metrics';
import { notice } from '@birte/platform';
import type { RunSummary } from '@birte/results';
import { countOfRuns, describeOverrides } from '@birte/runs';
import { columns, percent } from '../output.ts';

export const NO_WORKER = 'no worker is attached. Start one with `birte worker`.';
const MOST_NAMED = 20;

type Listed = Pick<
  RunSummary,
  'model' | 'variant' | 'dataset' | 'profile' | 'encoder' | 'seed' | 'overrides'
> & {
  runId: string | null;
  status: string;
  devF1?: number | null;
  test?: Scores | null;
};

export function runTable(runs: Listed[]): string {
  return columns([
    [
      'run',
      'model',
      'variant',
      'dataset',
      'profile',
      'encoder',
      'seed',
      'status',
      'dev F1',
      'test F1',
      'overrides',
    ],
    ...runs.map((run) => [
      run.runId ?? '-',
      run.model,
      run.variant,
      run.dataset,
      run.profile,
      run.encoder,
      run.seed,
      run.status,
      typeof run.devF1 === 'number' ? percent(run.devF1) : '-',
      run.test ? percent(run.test.f1) : '-',
      describeOverrides(run.overrides),
    ]),
  ]);
}

/** A line for each run, with why it has no result. */
export function reasons(runs: RunSummary[]): string {
  const rows = runs
    .slice(0, MOST_NAMED)
    .map(({ runId, model, variant, dataset, seed, status, error }) => [
      runId,
      `${model} ${variant}, ${dataset}, seed ${seed}`,
      status,
      error ?? '',
    ]);
  return (
    columns(rows) +
    (runs.length > MOST_NAMED ? `\nand ${runs.length - MOST_NAMED} more; \`birte runs\` lists them.` : '')
  );
}

/** Names the runs that are not done, and makes the command fail if there are any. */
export function requireDone(runs: RunSummary[], wanted: number): boolean {
  const unfinished = runs.filter(({ status }) => status !== 'done');
  const short = wanted - (runs.length - unfinished.length);
  if (short === 0) return true;
  notice(
    `${short} of ${countOfRuns(wanted)} did not finish.${unfinished.length > 0 ? `\n${reasons(unfinished)}` : ''}`,
  );
  process.exitCode ||= 1;
  return false;
}
