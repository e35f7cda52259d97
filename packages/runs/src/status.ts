import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { RunQueue, WorkerState } from '@birte/queue';
import { type ResultStore, type RunStatus, runStatuses, type RunSummary } from '@birte/results';
import { type TimeLeft, timeLeft } from './time-estimate.ts';
import { noteInterruptions } from './with-results.ts';

export interface ProjectStatus {
  counts: Record<RunStatus, number>;
  workers: WorkerState[];
  timeLeft: TimeLeft | null;
  failed: RunSummary[];
  /** The ids of the queued runs that Redis lacks. */
  lost: string[];
  outsideQueue: RunSummary[];
}

/** A project that has never used the queue has no need of Redis to say so. A read-only one cannot use it. */
export function mayHaveQueue(store: ResultStore): boolean {
  if (store.isReadOnly) return false;
  return (
    Boolean(process.env.REDIS_URL) || existsSync(join(store.home, 'redis')) || store.runsInQueue().length > 0
  );
}

async function lookAtQueue(
  store: ResultStore,
  queue: RunQueue,
): Promise<Pick<ProjectStatus, 'workers' | 'lost'>> {
  const { attachedWorkers, collect } = await import('@birte/queue');
  return { lost: (await collect(queue, store)).lost, workers: await attachedWorkers(queue) };
}

/** Collects the results that wait in the queue, if there is one, and says where the runs stand. */
export async function statusOf(store: ResultStore, queue: RunQueue | null): Promise<ProjectStatus> {
  const { workers, lost } = queue ? await lookAtQueue(store, queue) : { workers: [], lost: [] };
  noteInterruptions(store);
  const stored = store.countByStatus();
  return {
    counts: Object.fromEntries(
      runStatuses.map((name) => [name, stored[name] ?? 0]),
    ) as ProjectStatus['counts'],
    workers,
    timeLeft: timeLeft(store, workers),
    failed: store.summariesWith('failed', 'diverged'),
    lost,
    outsideQueue: store.runningOutsideQueue(),
  };
}
