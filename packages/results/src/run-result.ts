import type { Counts, Evaluation, Prediction, Route, Scores } from '@birte/metrics';

export interface EpochRecord {
  /** From 1. */
  epoch: number;
  /** The mean training loss, and its parts by task. */
  loss: number;
  losses: Record<string, number>;
  dev: Scores;
  /** First-stage entities on dev, which show where a model with an F1 of zero is stuck. */
  devGround: Partial<Record<Route, Counts>>;
  seconds: number;
}

export interface RunEnvironment {
  commit: string | null;
  host: string;
  /** The processor's or the card's name. */
  device: string;
  precision: 'bf16' | 'fp32';
  libraries: Record<string, string>;
}

/** What a finished run hands to the database. Plain JSON. */
export interface RunResult {
  epochs: EpochRecord[];
  /** The epoch with the best dev F1, whose weights were kept and scored on test. */
  bestEpoch: number;
  test: Evaluation;
  predictions: Prediction[];
  /** Summed over interruptions. */
  seconds: number;
  /** On `environment.host`. */
  modelDir: string;
  environment: RunEnvironment;
}

export interface RunProgress {
  epoch: number;
  epochs: number;
  /** Steps done and in all, over the whole run. */
  step: number;
  steps: number;
  loss: number;
  /** Of the latest finished epoch. */
  devF1: number | null;
  secondsLeft: number;
}

/** What a run says as it goes. It is never silent for longer than a step or a batch takes. */
export type RunEvent =
  | { type: 'notice'; message: string }
  | { type: 'progress'; progress: RunProgress }
  | { type: 'epoch'; record: EpochRecord; epochs: number }
  /** A notice that nothing may be heard for long, until the next progress. */
  | { type: 'compiling'; message: string }
  /** Alive, in work that has no steps: loading, scoring, saving. */
  | { type: 'heartbeat' };
