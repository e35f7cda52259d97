import { existsSync, readFileSync } from 'node:fs';
import type { RunQueue } from '@birte/queue';
import { type ResultStore, runFiles } from '@birte/results';
import { noteInterruptions } from './with-results.ts';

/** The log of a run that no worker is training. The file has it as it grows, the database once it ends. */
function storedLog(store: ResultStore, runId: string): string {
  noteInterruptions(store);
  const file = runFiles(store.home, runId).log;
  const stored =
    store.summaries([runId])[0].status === 'done' || !existsSync(file) ? store.logOf(runId) : null;
  return stored ?? (existsSync(file) ? readFileSync(file, 'utf8') : '');
}

/** A run's log so far, wherever it trains. Null if there is no such run. */
export async function logOf(
  store: ResultStore,
  queue: RunQueue | null,
  runId: string,
): Promise<string | null> {
  if (store.summaries([runId]).length === 0) return null;
  if (!queue) return storedLog(store, runId);
  const live = await queue.liveLog(runId);
  await (await import('@birte/queue')).collect(queue, store);
  return live || storedLog(store, runId);
}
