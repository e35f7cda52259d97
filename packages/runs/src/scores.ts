import { type Scores, scoresOf } from '@birte/metrics';
import type { ResultStore, RunSummary } from '@birte/results';

export function withScores(run: RunSummary): Omit<RunSummary, 'test'> & { test: Scores | null } {
  return { ...run, test: run.test && scoresOf(run.test) };
}

/** Also with the dev F1 by which each run's epoch was chosen. */
export function withDevScores(
  store: ResultStore,
  runs: RunSummary[],
): (ReturnType<typeof withScores> & { devF1: number | null })[] {
  const scores = store.devScores(runs.map(({ runId }) => runId));
  return runs.map((run) => ({ ...withScores(run), devF1: scores.get(run.runId) ?? null }));
}
