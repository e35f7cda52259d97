import { notice, UserError } from '@birte/platform';
import { attachedWorkers, cancel, collect, submit } from '@birte/queue';
import { planOf } from '@birte/results';
import { countOfRuns, withQueue, withStore } from '@birte/runs';
import { printResult } from '../output.ts';
import { NO_WORKER } from './summaries.ts';

interface Flags {
  all?: boolean;
  json?: boolean;
}

export function cancelRuns(given: string[], flags: Flags): Promise<void> {
  if (given.length > 0 === Boolean(flags.all)) throw new UserError('Name the runs to cancel, or give --all.');
  return withStore(async (store) => {
    const named = given.map((run) => store.findRun(run).runId);
    const cancelled =
      store.runsInQueue().length > 0
        ? await withQueue(store, {}, (queue) => cancel(queue, store, flags.all ? undefined : named))
        : [];
    for (const { runId, status } of store
      .summaries(named)
      .filter(({ runId }) => !cancelled.includes(runId))) {
      notice(
        status === 'running'
          ? `${runId} is training outside the queue. Stop its command with Ctrl-C.`
          : `${runId} is ${status} already.`,
      );
      if (status === 'running') process.exitCode = 2;
    }
    printResult(flags, { cancelled }, () => `Cancelled ${countOfRuns(cancelled.length)}.`);
  });
}

export function retryRuns(given: string[], flags: Flags & { discardWeights?: boolean }): Promise<void> {
  return withStore(async (store) => {
    const named = given.map((run) => store.findRun(run).runId);
    const unfinished = (): string[] =>
      (flags.all
        ? store.summariesWith('failed', 'diverged', 'cancelled')
        : store.summariesWith('failed')
      ).map(({ runId }) => runId);
    const hasWork = named.length + unfinished().length + store.runsInQueue().length > 0;
    const queued = !hasWork
      ? []
      : await withQueue(store, { toSubmit: true }, async (queue) => {
          const { lost } = await collect(queue, store);
          const runs = store.runsById(named.length > 0 ? named : [...unfinished(), ...lost]);
          for (const { runId, status } of runs) if (status === 'done') notice(`${runId} is done already.`);
          const plans = runs.filter(({ status }) => status !== 'done').map(planOf);
          await submit(queue, store, plans, { keepWeights: !flags.discardWeights });
          if (plans.length > 0 && (await attachedWorkers(queue)).length === 0) notice(`So far ${NO_WORKER}`);
          return plans.map(({ runId }) => runId);
        });
    printResult(flags, { queued }, () => `Queued ${countOfRuns(queued.length)} again.`);
  });
}
