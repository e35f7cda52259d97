import type { WorkerState } from '@birte/queue';
import { type ResultStore, runStatuses } from '@birte/results';
import {
  countOfRuns,
  describeProgress,
  describeRun,
  describeTimeLeft,
  mayHaveQueue,
  statusOf,
  withQueue,
  withStore,
} from '@birte/runs';
import { columns, printResult } from '../output.ts';
import { NO_WORKER, reasons } from './summaries.ts';

function deviceTable(store: ResultStore, workers: WorkerState[]): string {
  const rows = workers.flatMap(({ host, pid, slots }) =>
    slots.map(({ device, runId, progress }) => {
      const [run] = store.runsById(runId ? [runId] : []);
      const activity = progress ? describeProgress(progress) : 'starting';
      return [
        `${host} (pid ${pid})`,
        device,
        ...(runId ? [run ? describeRun(run) : runId, activity] : ['idle']),
      ];
    }),
  );
  return columns([['worker', 'device', 'run', 'progress'], ...rows]);
}

export function status(flags: { json?: boolean }): Promise<void> {
  return withStore(async (store) => {
    const state = await (mayHaveQueue(store)
      ? withQueue(store, {}, (queue) => statusOf(store, queue))
      : statusOf(store, null));
    const { counts, workers, timeLeft, failed, lost, outsideQueue } = state;
    printResult(flags, state, () =>
      [
        runStatuses.map((name) => `${counts[name]} ${name}`).join(', '),
        workers.length > 0 ? deviceTable(store, workers) : `At present ${NO_WORKER}`,
        timeLeft && describeTimeLeft(timeLeft),
        outsideQueue.length > 0 && `Training outside the queue:\n${reasons(outsideQueue)}`,
        lost.length > 0 &&
          `This Redis lacks ${countOfRuns(lost.length)} of those queued. Check REDIS_URL; if Redis lost them, \`birte retry\` queues them again.`,
        failed.length > 0 &&
          `${reasons(failed)}\n\`birte logs RUN\` tells more, and \`birte retry\` queues failed runs again.`,
      ]
        .filter(Boolean)
        .join('\n\n'),
    );
  });
}
