// What a run keeps on disk. While it trains: checkpoint.safetensors, and best-N.safetensors for its best
// epoch. Once it has finished: model/ alone.
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { ModelConfig } from '@birte/core';
import { WEIGHTS_FILE, writeModelConfig } from '@birte/extraction';
import type { Tensor } from '@birte/graph';
import { messageOf, writeOutput } from '@birte/platform';
import { Safetensors, type StoredTensor, writeSafetensors } from '@birte/pretrained';
import type { EpochRecord } from '@birte/results';
import { OPTIMISER_PREFIX } from '@birte/tensorflow';

export interface History {
  runId: string;
  epochs: EpochRecord[];
  bestEpoch: number;
  seconds: number;
  /** Dev texts that the best epoch gets right, where the dataset is public. */
  examples?: string[];
}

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

function stored(tensors: [string, Tensor][]): Map<string, StoredTensor> {
  return new Map(
    tensors.map(([name, tensor]) => [
      name,
      { shape: tensor.shape, values: () => tensor.dataSync<'float32'>() },
    ]),
  );
}

export function writeBest(runDir: string, epoch: number, state: Map<string, Tensor>): void {
  mkdirSync(runDir, { recursive: true });
  writeSafetensors(
    join(runDir, bestFile(epoch)),
    stored([...state].filter(([name]) => !name.startsWith(OPTIMISER_PREFIX))),
  );
}

/** The older best weights go only once no checkpoint names them. */
export function writeCheckpoint(runDir: string, history: History, state: Map<string, Tensor>): void {
  writeSafetensors(join(runDir, CHECKPOINT), stored([...state]), { history: JSON.stringify(history) });
  removeTrainingFiles(runDir, [CHECKPOINT, bestFile(history.bestEpoch)]);
}

/** Moving the weights in is the last step, and the one that marks the run as finished. */
export async function finish(runDir: string, config: ModelConfig, history: History): Promise<void> {
  const best = join(runDir, bestFile(history.bestEpoch));
  await writeModelConfig(modelFolderOf(runDir), config, best);
  await writeOutput(historyFile(runDir), JSON.stringify(history));
  renameSync(best, join(modelFolderOf(runDir), WEIGHTS_FILE));
  removeTrainingFiles(runDir, []);
}
