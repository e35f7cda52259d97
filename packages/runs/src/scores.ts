import { type Scores, scoresOf } from '@birte/metrics';
import type { RunSummary } from '@birte/results';

export function withScores(run: RunSummary): Omit<RunSummary, 'test'> & { test: Scores | null } {
  return { ...run, test: run.test && scoresOf(run.test) };
}
