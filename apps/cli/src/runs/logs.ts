import { existsSync, readFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { notice } from '@birte/platform';
import { isPending, type ResultStore, runFiles } from '@birte/results';
import { noteInterruptions, withQueue, withResults } from '@birte/runs';
import { interruption } from '../interruption.ts';
import { printResult } from '../output.ts';

interface LogFlags {
  follow?: boolean;
  json?: boolean;
}

/** The log of a run that no worker is training. The file has it as it grows, the database once it ends. */
function restingLog(store: ResultStore, runId: string): string {
  noteInterruptions(store);
  const file = runFiles(store.home, runId).log;
  const stored =
    store.summaries([runId])[0].status === 'done' || !existsSync(file) ? store.logOf(runId) : null;
  return stored ?? (existsSync(file) ? readFileSync(file, 'utf8') : '');
}

/** A worker's final log may begin elsewhere than its live one did, so the last line shown is looked for. */
function unseenPart(log: string, seen: string): string {
  if (log.startsWith(seen)) return log.slice(seen.length);
  const lastLine = seen.slice(seen.lastIndexOf('\n', seen.length - 2) + 1);
  return log.includes(lastLine) ? log.slice(log.lastIndexOf(lastLine) + lastLine.length) : log;
}

async function printLog(
  store: ResultStore,
  runId: string,
  flags: LogFlags,
  read: () => Promise<string>,
): Promise<void> {
  const signal = flags.follow ? interruption() : null;
  let seen = '';
  for (;;) {
    const [{ status }] = store.summaries([runId]);
    const log = (await read()) || seen;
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
    if (!store.runsInQueue().some((queued) => queued.runId === runId))
      return printLog(store, runId, flags, async () => restingLog(store, runId));
    const { collect } = await import('@birte/queue');
    return withQueue(store, { patient: flags.follow }, (queue) =>
      printLog(store, runId, flags, async () => {
        const live = await queue.liveLog(runId);
        await collect(queue, store);
        return live || restingLog(store, runId);
      }),
    );
  });
}
