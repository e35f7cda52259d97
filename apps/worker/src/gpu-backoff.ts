import type { RunStatus } from '@birte/results';
import type { Slot } from '@birte/runs';

const FAILURES_BEFORE_BACKOFF = 3;
const FIRST_BACKOFF_SECONDS = 15;
const LONGEST_BACKOFF_SECONDS = 3600;

/**
 * A broken card, or one that another program has filled, fails a run in seconds. It would empty the
 * queue while the good cards train one run each, so the worker backs off for longer after each failure.
 */
export class GpuBackoff {
  readonly #devices = new Map<string, { failures: number; until: number }>();

  /** Notes how a run ended, and gives the seconds of backoff that follow. */
  after({ gpu }: Slot, status: RunStatus): number {
    if (gpu === null) return 0;
    const failures = status === 'failed' ? (this.#devices.get(gpu)?.failures ?? 0) + 1 : 0;
    const excess = failures - FAILURES_BEFORE_BACKOFF;
    const seconds = excess < 0 ? 0 : Math.min(LONGEST_BACKOFF_SECONDS, FIRST_BACKOFF_SECONDS * 4 ** excess);
    this.#devices.set(gpu, { failures, until: Date.now() + 1000 * seconds });
    return seconds;
  }

  isBackingOff({ gpu }: Slot): boolean {
    return gpu !== null && Date.now() < (this.#devices.get(gpu)?.until ?? 0);
  }
}
