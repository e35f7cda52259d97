// Builds the report's page for `serve`, which takes too long for the thread that answers requests.
import { createHash } from 'node:crypto';
import { parentPort, workerData } from 'node:worker_threads';
import { UserError } from '@birte/platform';
import { withResults } from '@birte/runs';

export interface ReportPage {
  /** Changes when a run ends. */
  version: string;
  html: string;
}

/** Null if the version in `workerData` still holds. */
export type ReportAnswer = ReportPage | { error: string } | null;

const answer: ReportAnswer = await withResults(async (store) => {
  const ended = store.summariesWith('done', 'failed', 'diverged');
  const version = createHash('sha1').update(JSON.stringify(ended)).digest('hex');
  if (version === workerData) return null;
  const { files } = await (await import('../report.ts')).reportOfStore(store);
  return { version, html: files.get('index.html')! };
}).catch((error: unknown) => {
  if (error instanceof UserError) return { error: error.message };
  throw error;
});
parentPort?.postMessage(answer);
