import type { RunPlan } from '@birte/config';
import type { DownloadProgress } from '@birte/platform';
import type { RunEvent } from '@birte/results';

/** The one message that a training child is sent. */
export interface ChildTask {
  plan: RunPlan;
  home: string;
  device: 'cpu' | 'gpu';
  /** The dataset as gzipped JSON, when it came through Redis. */
  datasetFile?: string;
  /** Trains from the start even if the run's folder has a result. */
  again?: boolean;
  /** On a worker, a run that this host lacks room for is refused, and so goes to another. */
  isQueued?: boolean;
}

/**
 * How a child ends of its own accord. `refused`: this host would compute something else than the
 * plan names. `invalid`: the user must change something. `crashed`: worth another try.
 */
export type ChildEnding =
  { type: 'done' } | { type: 'refused' | 'invalid' | 'diverged' | 'crashed'; error: string };

export type ChildMessage =
  | RunEvent
  | { type: 'started' }
  | { type: 'download'; progress: DownloadProgress }
  | { type: 'ended'; ending: ChildEnding };
