import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import type { RunRequest } from '@birte/ablations';
import type { RunPlan } from '@birte/config';
import { entryPath } from '@birte/platform';
import type { StepTimes, TrialLength } from '@birte/training';

export interface Trial extends TrialLength {
  /** A run as it is planned, or as it is asked for with its dataset's name. */
  run: RunPlan | { request: RunRequest; dataset: string };
  /** Positions in the training split, if not all of it. */
  sentences?: number[];
  device: 'cpu' | 'gpu';
}

/** Fails with all that TensorFlow said. */
export async function runTrial(trial: Trial, settings: NodeJS.ProcessEnv = {}): Promise<StepTimes> {
  const env = { ...process.env, ...settings, ...(trial.device === 'cpu' && { CUDA_VISIBLE_DEVICES: '-1' }) };
  try {
    const { stdout } = await promisify(execFile)(
      process.execPath,
      [entryPath(import.meta, 'time-steps'), JSON.stringify(trial)],
      { env },
    );
    return JSON.parse(stdout);
  } catch (error) {
    const { stderr, signal } = error as { stderr?: string; signal?: string };
    throw new Error(stderr?.trim() || `TensorFlow ended with ${signal}.`, { cause: error });
  }
}
