export type { EpochRecord, RunEvent, RunProgress, RunResult } from './run-result';
export { formatExport, readExport } from './export-file';
export { tryLock, withLock } from './file-lock';
export { openResults, type ResultStore } from './store';
export {
  isPending,
  planOf,
  type RunOutcome,
  type RunStatus,
  runStatuses,
  type RunSummary,
  type StoredRun,
} from './stored-run';
export { type RunFiles, runFiles, runsFolder } from './run-folder';
