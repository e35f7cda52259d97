import type { Overrides, RunPlan } from '@birte/config';
import type { Counts } from '@birte/metrics';
import type { RunResult } from './run-result.ts';

export const runStatuses = ['queued', 'running', 'done', 'failed', 'diverged', 'cancelled'] as const;
export type RunStatus = (typeof runStatuses)[number];

/** A stored spec is as its version wrote it: it lacks any setting that was added later. */
export interface StoredRun extends RunPlan {
  status: RunStatus;
  error: string | null;
  /** Its `modelDir` is empty once the weights are gone, and its host too in an imported run. */
  result: Omit<RunResult, 'predictions'> | null;
}

/** A run as lists show it, read without parsing its plan or its result. */
export interface RunSummary {
  runId: string;
  configId: string;
  model: string;
  variant: string;
  dataset: string;
  profile: string;
  encoder: string;
  seed: number;
  overrides: Overrides;
  status: RunStatus;
  error: string | null;
  /** Under the dataset's own match rule. */
  test: Counts | null;
  seconds: number | null;
  host: string | null;
  modelDir: string | null;
}

/** How a run ended, as it travels from where it trained to the database. Plain JSON. */
export type RunOutcome = { plan: RunPlan; log: string } & (
  { status: 'done'; result: RunResult } | { status: 'failed' | 'diverged' | 'cancelled'; error: string }
);

export function isPending(status: RunStatus): boolean {
  return status === 'queued' || status === 'running';
}

export function planOf(run: RunPlan): RunPlan {
  const { runId, configId, spec, overrides, variantSettings, dataset, encoderRevision, resultsVersion } = run;
  return {
    runId,
    configId,
    spec,
    overrides,
    ...(variantSettings && { variantSettings }),
    dataset,
    encoderRevision,
    resultsVersion,
  };
}
