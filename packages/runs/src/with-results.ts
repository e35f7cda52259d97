import { notice, UserError } from '@birte/platform';
import type { OpenOptions, RunQueue } from '@birte/queue';
import { openResults, requireWritable, type ResultStore, runFiles, tryLock } from '@birte/results';

/** A command that is killed cannot say so, but the lock on its run's folder goes with it. */
export function noteInterruptions(store: ResultStore): void {
  if (store.isReadOnly) return;
  for (const { runId } of store.runningOutsideQueue()) {
    using lock = tryLock(runFiles(store.home, runId).lock);
    if (lock) store.setStatus([runId], 'cancelled', 'It was interrupted. The same command resumes it.');
  }
}

/** Opens the database as it is, for a command that will collect from Redis itself. */
export async function withStore<Value>(work: (store: ResultStore) => Value | Promise<Value>): Promise<Value> {
  using store = openResults();
  noteInterruptions(store);
  return await work(store);
}

export async function withQueue<Value>(
  store: ResultStore,
  options: OpenOptions,
  work: (queue: RunQueue) => Promise<Value>,
): Promise<Value> {
  requireWritable(store.home);
  const queue = await (await import('@birte/queue')).openQueue(store.home, options);
  try {
    return await work(queue);
  } catch (error) {
    if (!['MaxRetriesPerRequestError', 'ReplyError'].includes((error as Error).name)) throw error;
    const cause =
      (error as Error).name === 'ReplyError' ? (error as Error).message : 'the connection was lost';
    throw new UserError(`Redis failed: ${cause}. Nothing is lost by running the command again.`);
  } finally {
    await queue.close();
  }
}

/** Opens the database with the results that wait in Redis collected. Redis is left alone if none can. */
export function withResults<Value>(work: (store: ResultStore) => Value | Promise<Value>): Promise<Value> {
  return withStore(async (store) => {
    const awaited = store.runsInQueue().length;
    try {
      if (awaited > 0)
        await withQueue(store, {}, async (queue) => (await import('@birte/queue')).collect(queue, store));
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      notice(`${error.message}\nGoing on without the results of ${awaited} of your runs.`);
    }
    return work(store);
  });
}
