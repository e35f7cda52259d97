import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { entryPath, notice, UserError } from '@birte/platform';
import { findModel } from '@birte/runs/find-model';
import { checkExposure, startServer } from '@birte/server';
import { openExtractor } from '@birte/serving';
import type { ServeFlags } from '../commands/extract.ts';
import { interruption } from '../interruption.ts';
import type { ReportAnswer, ReportPage } from './report-thread.entry.ts';

/** The report as it stands. A thread builds it, again only when a run has ended, and for all who wait. */
function liveReport(): () => Promise<string> {
  let last: ReportPage | undefined;
  let building: Promise<string> | null = null;
  async function build(): Promise<string> {
    const thread = new Worker(entryPath(import.meta, 'report-thread'), { workerData: last?.version });
    const [answer] = (await once(thread, 'message')) as [ReportAnswer];
    if (answer && 'error' in answer) throw new UserError(answer.error);
    return (last = answer ?? last)!.html;
  }
  return () => (building ??= build().finally(() => (building = null)));
}

export async function serve({ model, host, port, ...reading }: ServeFlags): Promise<void> {
  const [flag] = Object.keys(reading);
  if (flag && model === undefined) throw new UserError(`--${flag} needs --model.`);
  const token = process.env.BIRTE_TOKEN?.trim() || undefined;
  checkExposure(host, token);
  const extractor = model === undefined ? undefined : await openExtractor(await findModel(model), reading);
  try {
    const server = await startServer({ host, port, token, extractor, report: liveReport() });
    const stopped = once(interruption(), 'abort');
    process.stdout.write(`${server.url}\n`);
    notice(`Serving ${extractor ? 'the page /, POST /extract, ' : ''}/report and /queue. Ctrl-C stops it.`);
    await stopped;
    await server.close();
  } finally {
    await extractor?.dispose();
  }
}
