// What a run keeps on disk. While it trains: checkpoint.safetensors, and best-N.safetensors for its best
// epoch. Once it has finished: model/ alone.
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { ModelConfig } from '@birte/core';
import { WEIGHTS_FILE, writeModelConfig } from '@birte/extraction';
import { messageOf, writeOutput } from '@birte/platform';
import { Safetensors, writeSafetensors } from '@birte/pretrained';
import type { EpochRecord } from '@birte/results';
import type { State } from '@birte/tensorflow';
import type { Trainer } from './trainer.ts';

export interface History {
  runId: string;
  epochs: EpochRecord[];
  bestEpoch: number;
  seconds: number;
  /** Dev texts that the best epoch gets right, where the dataset is public. */
  examples?: string[];
}

/** A checkpoint that is written this quickly follows every epoch. A slower one takes this share of the time at most. */
const QUICK_CHECKPOINT_MS = 1500;
const CHECKPOINT_SHARE = 0.05;

const CHECKPOINT = 'checkpoint.safetensors';
const bestFile = (epoch: number): string => `best-${epoch}.safetensors`;
export const modelFolderOf = (runDir: string): string => join(runDir, 'model');
const historyFile = (runDir: string): string => join(modelFolderOf(runDir), 'history.json');

function removeTrainingFiles(runDir: string, keep: string[]): void {
  const stale = readdirSync(runDir).filter(
    (file) => /^(checkpoint|best-\d+)\.safetensors/.test(file) && !keep.includes(file),
  );
  for (const file of stale) rmSync(join(runDir, file), { force: true });
}

/** The history of a run whose model is already whole. */
export function readFinished(runDir: string): History | undefined {
  if (!existsSync(join(modelFolderOf(runDir), WEIGHTS_FILE)) || !existsSync(historyFile(runDir)))
    return undefined;
  removeTrainingFiles(runDir, []);
  return JSON.parse(readFileSync(historyFile(runDir), 'utf8'));
}

/** The last checkpoint, if there is one to go on from. A damaged one costs only the training that it held. */
export function readCheckpoint(
  runDir: string,
  runId: string,
  notify: (message: string) => void,
): { history: History; state: Safetensors } | undefined {
  if (!existsSync(join(runDir, CHECKPOINT))) return undefined;
  let state: Safetensors | undefined;
  try {
    state = new Safetensors(join(runDir, CHECKPOINT));
    const history: History = JSON.parse(state.metadata.history);
    if (history.runId !== runId) throw new Error('It belongs to another run.');
    readBest(runDir, history)[Symbol.dispose]();
    return { history, state };
  } catch (error) {
    state?.[Symbol.dispose]();
    notify(`The checkpoint cannot be used, so the run starts again. ${messageOf(error)}`);
    return undefined;
  }
}

export function readBest(runDir: string, { bestEpoch }: History): Safetensors {
  return new Safetensors(join(runDir, bestFile(bestEpoch)));
}

export function writeBest(runDir: string, epoch: number, weights: State): void {
  mkdirSync(runDir, { recursive: true });
  writeSafetensors(join(runDir, bestFile(epoch)), weights);
}

/**
 * Gives a function to call after each epoch. On a GPU an epoch can be quicker than writing its checkpoint, so
 * a slow checkpoint is passed over until that is a small share of the time.
 */
export function checkpointWriter(
  runDir: string,
  trainer: Trainer,
  history: History,
): (weights: State) => void {
  let [dueAt, namedBest] = [0, history.bestEpoch];
  return (weights) => {
    const started = performance.now();
    if (started >= dueAt) {
      using optimiser = trainer.state('optimiser');
      writeSafetensors(join(runDir, CHECKPOINT), new Map([...weights, ...optimiser]), {
        history: JSON.stringify(history),
      });
      const took = performance.now() - started;
      [dueAt, namedBest] = [
        took < QUICK_CHECKPOINT_MS ? 0 : started + took / CHECKPOINT_SHARE,
        history.bestEpoch,
      ];
    }
    // The older best weights go only once no checkpoint names them.
    removeTrainingFiles(runDir, [CHECKPOINT, bestFile(namedBest), bestFile(history.bestEpoch)]);
  };
}

/** Moving the weights in is the last step, and the one that marks the run as finished. */
export async function finish(runDir: string, config: ModelConfig, history: History): Promise<void> {
  const best = join(runDir, bestFile(history.bestEpoch));
  await writeModelConfig(modelFolderOf(runDir), config, best);
  await writeOutput(historyFile(runDir), JSON.stringify(history));
  renameSync(best, join(modelFolderOf(runDir), WEIGHTS_FILE));
  removeTrainingFiles(runDir, []);
}
