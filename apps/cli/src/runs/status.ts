import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { WorkerState } from '@birte/queue';
import { type ResultStore, runStatuses } from '@birte/results';
import {
  countOfRuns,
  describeDuration,
  describeProgress,
  describeRun,
  type TimeLeft,
  timeLeft,
  withQueue,
  withStore,
} from '@birte/runs';
import { columns, printResult } from '../output.ts';
import { NO_WORKER, reasons } from './summaries.ts';

async function lookAtQueue(store: ResultStore): Promise<{ workers: WorkerState[]; lost: string[] }> {
  // A project that has never used the queue has no need of Redis to say so.
  const mayHaveQueue =
    process.env.REDIS_URL || existsSync(join(store.home, 'redis')) || store.runsInQueue().length > 0;
  if (!mayHaveQueue) return { workers: [], lost: [] };
  const { attachedWorkers, collect } = await import('@birte/queue');
  return withQueue(store, {}, async (queue) => ({
    lost: (await collect(queue, store)).lost,
    workers: await attachedWorkers(queue),
  }));
}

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

function describeTimeLeft({ seconds, untimedRuns }: TimeLeft): string {
  const untimed = untimedRuns > 0 ? `, and ${countOfRuns(untimedRuns)} unlike any finished one` : '';
  return `Left: about ${describeDuration(seconds)}${untimed}.`;
}

export function status(flags: { json?: boolean }): Promise<void> {
  return withStore(async (store) => {
    const { workers, lost } = await lookAtQueue(store);
    const stored = store.countByStatus();
    const counts = Object.fromEntries(runStatuses.map((name) => [name, stored[name] ?? 0]));
    const failed = store.summariesWith('failed', 'diverged');
    const inQueue = new Set(store.runsInQueue().map(({ runId }) => runId));
    const outsideQueue = store.summariesWith('running').filter(({ runId }) => !inQueue.has(runId));
    const left = timeLeft(store, workers);

    printResult(flags, { counts, workers, timeLeft: left, failed, lost, outsideQueue }, () =>
      [
        runStatuses.map((name) => `${counts[name]} ${name}`).join(', '),
        workers.length > 0 ? deviceTable(store, workers) : `At present ${NO_WORKER}`,
        left && describeTimeLeft(left),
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
