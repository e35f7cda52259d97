import { existsSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { type ResultStore, runFiles, type RunOutcome, tryLock } from '@birte/results';

/** The id that `given` starts. A worker's host also has folders that its database knows nothing of. */
export function findRunId(store: ResultStore, given: string): string {
  const hasFolder = /^[\da-f]{12}$/.test(given) && existsSync(runFiles(store.home, given).folder);
  return hasFolder ? given : store.findRun(given).runId;
}

/** All that is in a run's folder but its lock, log and result: the model, or checkpoints. */
export function weightFiles(home: string, runId: string): string[] {
  const { folder, lock, log, result } = runFiles(home, runId);
  const paths = existsSync(folder) ? readdirSync(folder).map((name) => join(folder, name)) : [];
  return paths.filter((path) => ![lock, log, result].includes(path));
}

export function bytesIn(paths: string[]): number {
  return paths.reduce((sum, path) => {
    const stats = statSync(path, { throwIfNoEntry: false });
    const inside = stats?.isDirectory() ? readdirSync(path).map((name) => join(path, name)) : null;
    return sum + (inside ? bytesIn(inside) : (stats?.size ?? 0));
  }, 0);
}

/** False if the run is training, and then nothing is removed. */
export function removeWeights(home: string, runId: string): boolean {
  using lock = tryLock(runFiles(home, runId).lock);
  if (!lock) return false;
  for (const path of weightFiles(home, runId)) rmSync(path, { recursive: true, force: true });
  return true;
}

export function withoutWeights(home: string, outcome: RunOutcome): RunOutcome {
  if (outcome.status !== 'done' || !removeWeights(home, outcome.plan.runId)) return outcome;
  return { ...outcome, result: { ...outcome.result, modelDir: '' } };
}
