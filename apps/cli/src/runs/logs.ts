import { setTimeout } from 'node:timers/promises';
import { notice } from '@birte/platform';
import type { RunQueue } from '@birte/queue';
import { isPending, type ResultStore } from '@birte/results';
import { logOf, mayHaveQueue, withQueue, withResults } from '@birte/runs';
import { interruption } from '../interruption.ts';
import { printResult } from '../output.ts';

interface LogFlags {
  follow?: boolean;
  json?: boolean;
}

/** A worker's final log may begin elsewhere than its live one did, so the last line shown is looked for. */
function unseenPart(log: string, seen: string): string {
  if (log.startsWith(seen)) return log.slice(seen.length);
  const lastLine = seen.slice(seen.lastIndexOf('\n', seen.length - 2) + 1);
  return log.includes(lastLine) ? log.slice(log.lastIndexOf(lastLine) + lastLine.length) : log;
}

async function printLog(
  store: ResultStore,
  queue: RunQueue | null,
  runId: string,
  flags: LogFlags,
): Promise<void> {
  const signal = flags.follow ? interruption() : null;
  let seen = '';
  for (;;) {
    const [{ status }] = store.summaries([runId]);
    const log = (await logOf(store, queue, runId)) || seen;
    if (!flags.json) process.stdout.write(unseenPart(log, seen).replace(/(?![\n\t])\p{Cc}/gu, ' '));
    seen = log;
    if (signal && !signal.aborted && isPending(status)) await setTimeout(500);
    else if (flags.json) return printResult(flags, { runId, status, log }, () => log);
    else return log ? undefined : notice(`Run ${runId} is ${status}, and has no log here.`);
  }
}

export function logs(run: string, flags: LogFlags): Promise<void> {
  return withResults(async (store) => {
    const { runId } = store.findRun(run);
    const isInQueue = mayHaveQueue(store) && store.runsInQueue().some((queued) => queued.runId === runId);
    return isInQueue
      ? withQueue(store, { patient: flags.follow }, (queue) => printLog(store, queue, runId, flags))
      : printLog(store, null, runId, flags);
  });
}
