export type { EpochRecord, RunEvent, RunProgress, RunResult } from './run-result.ts';
export { requireWritable } from './database.ts';
export { formatExport, readExport } from './export-file.ts';
export { tryLock, withLock } from './file-lock.ts';
export { openResults, type ResultStore } from './store.ts';
export {
  isPending,
  planOf,
  type RunOutcome,
  type RunStatus,
  runStatuses,
  type RunSummary,
  type StoredRun,
} from './stored-run.ts';
export { type RunFiles, runFiles, runsFolder } from './run-folder.ts';
