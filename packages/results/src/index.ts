export type { EpochRecord, RunEnvironment, RunEvent, RunProgress, RunResult } from './run-result';
