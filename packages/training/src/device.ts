import type { RunSpec } from '@birte/config';
import { FULL_DISK, isFullDisk, messageOf, UserError } from '@birte/platform';
import { runtime } from '@birte/tensorflow';

/** Left alone, TensorFlow would drop to the CPU without a word, and it has no bf16 on older hardware. */
export function checkDevice({ train }: RunSpec, wanted: 'cpu' | 'gpu'): void {
  if (wanted === 'gpu' && runtime.device !== 'gpu') {
    throw new UserError(
      'This run was given a GPU, but TensorFlow cannot use it. Run "birte doctor --gpu" to see why.',
    );
  }
  if (train.precision === 'bf16' && runtime.precision !== 'bf16') {
    throw new UserError(`${runtime.deviceName} has no bf16 arithmetic. Use train.precision=auto.`);
  }
}

/** Turns running out of memory or disk into an error that says what to change. */
export function explained(error: unknown, { train }: RunSpec): unknown {
  if (/OOM when allocating|RESOURCE_EXHAUSTED|out of memory|failed to allocate/i.test(messageOf(error))) {
    return new UserError(
      `Out of memory on ${runtime.deviceName}. Lower train.batchSize (now ${train.batchSize}), or give the device fewer --slots.`,
    );
  }
  return isFullDisk(error) ? new UserError(FULL_DISK) : error;
}
