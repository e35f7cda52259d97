import { setTimeout } from 'node:timers/promises';
import type { RunPlan } from '@birte/config';
import { notice } from '@birte/platform';
import { attachedWorkers, collect, type RunQueue, submit } from '@birte/queue';
import { isPending, type ResultStore } from '@birte/results';
import {
  checkDatasets,
  claimSpace,
  countOfRuns,
  describeRun,
  missingRuns,
  ProgressDisplay,
  withQueue,
} from '@birte/runs';
import { interruption } from '../interruption.ts';
import { NO_WORKER } from './summaries.ts';

const POLL_MS = 500;

export interface QueueingOptions {
  wait: boolean;
  keepWeights: boolean;
}

/** Follows the runs to their ends, and queues again any that Redis loses meanwhile. */
async function follow(
  queue: RunQueue,
  store: ResultStore,
  plans: RunPlan[],
  keepWeights: boolean,
): Promise<void> {
  const signal = interruption();
  const display = new ProgressDisplay();
  const pending = new Map(plans.map((plan) => [plan.runId, plan]));
  let shown: string[] = [];
  let hadWorkers = true;
  try {
    while (!signal.aborted) {
      const { lost } = await collect(queue, store);
      if (lost.some((runId) => pending.has(runId))) {
        const added = await submit(queue, store, [...pending.values()], { keepWeights, onlyLost: true });
        if (added.length > 0) display.say(`Redis had lost ${countOfRuns(added.length)}, now queued again.`);
      }
      for (const { runId, status, error } of store.summaries([...pending.keys()])) {
        const plan = pending.get(runId);
        if (!plan || isPending(status)) continue;
        pending.delete(runId);
        display.say(
          `[${plans.length - pending.size}/${plans.length}] ${describeRun(plan)}  ${status}${error ? `: ${error}` : ''}`,
        );
      }
      if (pending.size === 0) return;

      const workers = await attachedWorkers(queue);
      if (hadWorkers && workers.length === 0) display.say(`Waiting, but ${NO_WORKER}`);
      hadWorkers = workers.length > 0;
      const labels = workers.flatMap(({ host, slots }) =>
        slots.flatMap(({ device, runId, progress }) => {
          const plan = runId && pending.get(runId);
          if (!plan || !progress) return [];
          const label = `${host} ${device}: ${describeRun(plan)}`;
          display.show(label, progress);
          return label;
        }),
      );
      for (const label of shown) if (!labels.includes(label)) display.remove(label);
      shown = labels;
      await setTimeout(POLL_MS);
    }
    display.say(
      `No longer waiting. The queue keeps ${countOfRuns(pending.size)}; \`birte cancel\` takes runs out.`,
    );
  } finally {
    display.close();
  }
}

/** Queues the runs that are missing, and gives the ids of those that were not in the queue yet. */
export function queueRuns(
  store: ResultStore,
  plans: RunPlan[],
  { wait, keepWeights }: QueueingOptions,
): Promise<string[]> {
  return withQueue(store, { toSubmit: true, patient: wait }, async (queue) => {
    const { live } = await collect(queue, store);
    const missing = missingRuns(store, plans);
    await checkDatasets(missing.filter(({ runId }) => !live.has(runId)));
    // With REDIS_URL the weights may land on any host, and each worker checks its own disk.
    if (queue.connection.isPrivate) await claimSpace(store.home, missing, { keepWeights });
    const added = await submit(queue, store, missing, { keepWeights });
    if (wait) notice(`Queued ${added.length} of ${countOfRuns(plans.length)}.`);
    if (wait) await follow(queue, store, missing, keepWeights);
    else if (missing.length > 0 && (await attachedWorkers(queue)).length === 0) notice(`So far ${NO_WORKER}`);
    return added;
  });
}
