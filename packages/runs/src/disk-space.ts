import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, rmSync, statfsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { RunPlan } from '@birte/config';
import { describeBytes, UserError } from '@birte/platform';
import { modelSizes } from './model-sizes.ts';
import { bytesIn, weightFiles } from './weights.ts';

/** The weights, two moments of Adam and the best weights so far, twice while a checkpoint is replaced. */
const COPIES_IN_TRAINING = 8;
const RESERVE_BYTES = 4 << 20;

export interface SpaceOptions {
  keepWeights: boolean;
  /** How many of the runs train at a time. */
  slots?: number;
  /** Gives the bytes of each run's weights. */
  measure?: (plans: RunPlan[]) => Promise<number[]>;
}

/** What the runs leave behind, and the checkpoints of the largest while they train, less what they hold now. */
export async function spaceNeeded(
  home: string,
  plans: RunPlan[],
  { keepWeights, slots = 1, measure = modelSizes }: SpaceOptions,
): Promise<number> {
  const sizes = (await measure(plans)).sort((a, b) => b - a);
  const peak = sizes.reduce(
    (sum, size, rank) => sum + size * (rank < slots ? COPIES_IN_TRAINING : Number(keepWeights)),
    0,
  );
  const held = bytesIn(plans.flatMap(({ runId }) => weightFiles(home, runId)));
  return Math.max(0, peak - held);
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
export async function claimSpace(home: string, plans: RunPlan[], options: SpaceOptions): Promise<void> {
  const [needed, free] = [RESERVE_BYTES + (await spaceNeeded(home, plans, options)), spaceFree(home)];
  if (needed <= free) {
    // Random, as a file system that compresses would store zeros in no room.
    if (!existsSync(reserveFile(home))) writeFileSync(reserveFile(home), randomBytes(RESERVE_BYTES));
    return;
  }
  const discard =
    options.keepWeights && plans.length > 1 ? ', keep only the scores with --discard-weights' : '';
  throw new UserError(
    `This needs about ${describeBytes(needed)} of disk, and ${home} has ${describeBytes(free)} free. ` +
      `Free some with \`birte prune\`${discard}, or set BIRTE_HOME to a larger disk.`,
  );
}
