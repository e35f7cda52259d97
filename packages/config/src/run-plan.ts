import type { DatasetRef } from '@birte/datasets';
import type { RunSpec } from './spec.ts';

/** Raise this whenever a change to the code, or to a default of the spec, changes what a run computes. */
export const RESULTS_VERSION = 1;

/** Settings by dotted key, such as `train.batchSize`. */
export type Overrides = Record<string, unknown>;

/** Everything that decides a run's result. Plain JSON. */
export interface RunPlan {
  runId: string;
  /** Shared by the runs that differ only in their seed. */
  configId: string;
  spec: RunSpec;
  /** Only the settings that differ from the profile and variant, under their proper keys. */
  overrides: Overrides;
  /** What the variant changes, where it is the user's own. */
  variantSettings?: Overrides;
  dataset: DatasetRef;
  /** Pins the checkpoint, the word vectors or the model of `train.from`; null for an encoder that needs no file. */
  encoderRevision: string | null;
  resultsVersion: number;
}

/** What a request resolves to, before any data or checkpoint is looked at. */
export type ResolvedSpec = Pick<RunPlan, 'spec' | 'overrides' | 'variantSettings'>;
