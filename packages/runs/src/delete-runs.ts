import { existsSync, rmSync } from 'node:fs';
import { UserError } from '@birte/platform';
import { isPending, type ResultStore, runFiles, tryLock } from '@birte/results';
import { bytesIn } from './weights.ts';

/** Redis would otherwise keep a job or an outcome that no database claims. */
function refuseQueued(store: ResultStore, runIds: string[]): void {
  const queued = store.runsInQueue().find(({ runId }) => runIds.includes(runId));
  if (!queued) return;
  const { runId, status } = queued;
  throw new UserError(
    isPending(status)
      ? `Run ${runId} is ${status}, so nothing was deleted. \`birte cancel ${runId}\` takes it out of the queue.`
      : `Run ${runId} has not left the queue yet, so nothing was deleted. Try again once its worker has stopped it.`,
  );
}

/** Removes the runs' records and folders, or none if any is queued or training. Gives the bytes freed. */
export function deleteRuns(store: ResultStore, runIds: string[], { dryRun = false } = {}): number {
  refuseQueued(store, runIds);
  using locks = new DisposableStack();
  const folders = [];
  for (const runId of runIds) {
    const { folder, lock } = runFiles(store.home, runId);
    if (!existsSync(folder)) continue;
    if (!locks.use(tryLock(lock)))
      throw new UserError(`Run ${runId} is training, so nothing was deleted. Stop its command with Ctrl-C.`);
    folders.push(folder);
  }
  const bytes = bytesIn(folders);
  if (dryRun) return bytes;
  // The folders go first: one that outlived its record would bring the result back at the next request.
  for (const folder of folders) rmSync(folder, { recursive: true, force: true });
  store.deleteRuns(runIds);
  return bytes;
}
