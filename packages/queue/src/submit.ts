import type { RunPlan } from '@birte/config';
import { isPending, type ResultStore } from '@birte/results';
import { collectAnd } from './collect.ts';
import { PROJECTS_KEY } from './project.ts';
import { jobIdOf, type RunQueue } from './run-queue.ts';
import { shipDataset } from './shipped-datasets.ts';

const JOBS_AT_ONCE = 1000;

export interface SubmitOptions {
  keepWeights?: boolean;
  /** Queues only runs that are pending and that Redis has lost. */
  onlyLost?: boolean;
}

/** Queues, in order, the runs that are neither done nor in Redis. Gives the ids of those that it added. */
export function submit(
  queue: RunQueue,
  store: ResultStore,
  plans: RunPlan[],
  { keepWeights = true, onlyLost = false }: SubmitOptions = {},
): Promise<string[]> {
  return collectAnd(queue, store, async ({ live, lost }) => {
    const inHand = store
      .summariesWith('done', 'running')
      .filter(({ runId, status }) => status === 'done' || live.has(runId));
    const skipped = new Set(inHand.map(({ runId }) => runId));
    const lostIds = new Set(lost);
    const wanted = plans.filter(({ runId }) => (onlyLost ? lostIds.has(runId) : !skipped.has(runId)));
    if (wanted.length === 0) return [];
    const own = wanted.map(({ dataset }) => dataset).filter(({ origin }) => origin === 'user');
    for (const dataset of new Map(own.map((ref) => [ref.checksum, ref])).values())
      await shipDataset(queue, dataset);

    // The database goes first. If we die here, the runs show as lost and can be queued again.
    const runIds = wanted.map(({ runId }) => runId);
    store.queueRuns(wanted);
    await queue.redis.sadd(PROJECTS_KEY, queue.project);
    await queue.redis.srem(queue.key('cancelled'), runIds);
    const missing = wanted.filter(({ runId }) => !live.has(runId));
    for (let start = 0; start < missing.length; start += JOBS_AT_ONCE) {
      const jobs = missing.slice(start, start + JOBS_AT_ONCE).map((plan) => ({
        name: `${plan.spec.model} ${plan.spec.variant} on ${plan.spec.dataset}, seed ${plan.spec.seed}`,
        data: { plan, keepWeights },
        opts: { jobId: jobIdOf(plan.runId) },
      }));
      await queue.runs.addBulk(jobs);
    }
    return missing.map(({ runId }) => runId);
  });
}

/** Withdraws the given runs, or all. A worker stops an active one within a second or two. */
export function cancel(queue: RunQueue, store: ResultStore, runIds?: string[]): Promise<string[]> {
  return collectAnd(queue, store, async () => {
    const chosen = runIds && new Set(runIds);
    const pending = store
      .runsInQueue()
      .filter(({ runId, status }) => isPending(status) && (chosen?.has(runId) ?? true))
      .map(({ runId }) => runId);
    if (pending.length === 0) return [];
    await queue.redis.sadd(queue.key('cancelled'), pending);
    store.setStatus(pending, 'cancelled');
    // BullMQ leaves a job that a worker holds.
    await Promise.all(pending.map((runId) => queue.runs.remove(jobIdOf(runId))));
    return pending;
  });
}
