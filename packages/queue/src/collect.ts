import { join } from 'node:path';
import { isPending, type ResultStore, withLock } from '@birte/results';
import { jobIdOf, type RunQueue, unpackOutcome } from './run-queue.ts';
import { dropDatasets } from './shipped-datasets.ts';

export interface QueueState {
  /** The runs that had a job before the outcomes were collected. */
  live: Set<string>;
  /** The runs that were queued and have neither a job nor an outcome: Redis has lost them. */
  lost: string[];
}

/** An outcome leaves Redis only after the database has it, so a collector may die at any point. */
async function recordOutcomes(queue: RunQueue, store: ResultStore): Promise<void> {
  for (const jobId of await queue.outcomes.getRanges(['waiting'], 0, -1, true)) {
    const job = await queue.outcomes.getJob(jobId);
    // A command on a worker's host must not take the results of runs that another database queued.
    if (!job || store.summaries([job.name]).length === 0) continue;
    const outcome = unpackOutcome(job.data);
    store.record(outcome);
    // If its worker died just after posting this, the job is still there and must not train again.
    if (outcome.status === 'done') await queue.redis.sadd(queue.key('cancelled'), outcome.plan.runId);
    await job.remove();
  }
}

/**
 * A worker posts an outcome before its job goes. So with the jobs listed first and the outcomes
 * read second, a run that shows in neither is really missing, and is not just finishing.
 */
async function reconcile(queue: RunQueue, store: ResultStore): Promise<QueueState> {
  const [live, active] = await Promise.all([queue.liveRuns(), queue.activeRuns()]);
  await recordOutcomes(queue, store);
  const runs = store.runsInQueue();
  const idsOf = (test: (run: (typeof runs)[number]) => boolean): string[] =>
    runs.filter(test).map(({ runId }) => runId);

  store.setStatus(
    idsOf(({ runId, status }) => status === 'queued' && active.has(runId)),
    'running',
  );
  store.setStatus(
    idsOf(({ runId, status }) => status === 'running' && !active.has(runId)),
    'queued',
  );
  const settled = idsOf(({ runId, status }) => !isPending(status) && !live.has(runId));
  store.setInQueue(settled, false);
  // These were imported, or trained outside the queue, while their jobs waited.
  for (const runId of idsOf(({ runId, status }) => status === 'done' && live.has(runId)))
    await queue.runs.remove(jobIdOf(runId));
  if (live.size === 0 && settled.length > 0)
    await Promise.all([dropDatasets(queue), queue.redis.del(queue.key('cancelled'))]);
  return { live, lost: idsOf(({ runId, status }) => isPending(status) && !live.has(runId)) };
}

/** Collects, and then makes a change while no other command of this project can. */
export function collectAnd<Value>(
  queue: RunQueue,
  store: ResultStore,
  change: (state: QueueState) => Promise<Value>,
): Promise<Value> {
  return withLock(join(store.home, 'queue.lock'), async () => change(await reconcile(queue, store)));
}

/** Moves the outcomes that wait in Redis into the database, and brings each run's status up to date. */
export function collect(queue: RunQueue, store: ResultStore): Promise<QueueState> {
  return collectAnd(queue, store, async (state) => state);
}
