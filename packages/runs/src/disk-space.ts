import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, rmSync, statfsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { RunSpec } from '@birte/config';
import type { BirteSpec } from '@birte/core';
import { UserError } from '@birte/platform';
import { describeBytes } from './describe.ts';

// Sizes are estimated before any model is built: a checkpoint is taken for BERT-base, and a
// vocabulary for the size of NYT's.
const CHECKPOINT_WEIGHTS = 115e6;
const VOCABULARY = 50_000;
/** The weights, two moments of Adam and the best weights so far, twice while a checkpoint is replaced. */
const COPIES_IN_TRAINING = 8;
const RESERVE_BYTES = 4 << 20;

function modelBytes(spec: RunSpec): number {
  const { encoder, network } = spec as BirteSpec;
  const encoders = { all: 1, byStage: 2, none: 2 * network.routes.length + 1 }[network.sharing];
  const embedding = encoder.kind === 'bert' ? encoder.width : encoder.embedding;
  const ownWeights = VOCABULARY * embedding + 12 * encoder.layers * encoder.width ** 2;
  return 4 * encoders * (encoder.name === null ? ownWeights : CHECKPOINT_WEIGHTS);
}

/** Roughly what the runs leave behind, and the checkpoints of the largest while it trains. */
export function spaceNeeded(specs: RunSpec[], keepWeights = true): number {
  const sizes = specs.map(modelBytes);
  const largest = sizes.reduce((most, size) => Math.max(most, size), 0);
  return COPIES_IN_TRAINING * largest + (keepWeights ? sizes.reduce((sum, size) => sum + size, 0) : 0);
}

export function spaceFree(home: string): number {
  mkdirSync(home, { recursive: true });
  const { bavail, bsize } = statfsSync(home);
  return bavail * bsize;
}

/** Even to be read, the database needs room for its log. So that `prune` works on a full disk, training sets some aside. */
const reserveFile = (home: string): string => join(home, 'reserve');

export function freeReserve(home: string): void {
  rmSync(reserveFile(home), { force: true });
}

/** Refuses runs that would not fit, and otherwise sets the reserve aside. */
export function claimSpace(home: string, specs: RunSpec[], keepWeights = true): void {
  const [needed, free] = [spaceNeeded(specs, keepWeights), spaceFree(home)];
  if (needed <= free) {
    // Random, as a file system that compresses would store zeros in no room.
    if (!existsSync(reserveFile(home))) writeFileSync(reserveFile(home), randomBytes(RESERVE_BYTES));
    return;
  }
  const discard = keepWeights && specs.length > 1 ? ', keep only the scores with --discard-weights' : '';
  throw new UserError(
    `This needs about ${describeBytes(needed)} of disk, and ${home} has ${describeBytes(free)} free. ` +
      `Free some with \`birte prune\`${discard}, or set BIRTE_HOME to a larger disk.`,
  );
}
