import { ProgressBars } from '@birte/platform/progress-bars';
import type { RunProgress } from '@birte/results';
import { describeProgress } from './describe.ts';
import type { RunListener } from './supervise.ts';

/**
 * Without a terminal, a run gets its first line after this long, and waits twice as long for each next one, up to the
 * longest. It gets none when it has less than this left.
 */
const FIRST_WAIT_MS = 30_000;
const LONGEST_WAIT_MS = 30 * 60_000;

/** A bar for each run in a terminal, and a few plain lines elsewhere. Each epoch's line is in the run's log. All of it goes to stderr. */
export class ProgressDisplay extends ProgressBars {
  readonly #runs = new Map<string, { saidAt: number; waitMs: number }>();

  show(label: string, progress: RunProgress): void {
    if (this.isTerminal)
      return this.showBar(label, progress.step, progress.steps, `${describeProgress(progress)}  ${label}`);
    const run = this.#runs.getOrInsert(label, { saidAt: Date.now(), waitMs: FIRST_WAIT_MS });
    if (Date.now() - run.saidAt < run.waitMs || 1000 * progress.secondsLeft < FIRST_WAIT_MS) return;
    run.waitMs = Math.min(2 * run.waitMs, LONGEST_WAIT_MS);
    run.saidAt = Date.now();
    this.say(`${label}  ${describeProgress(progress)}`);
  }

  remove(label: string): void {
    this.removeBar(label);
    this.#runs.delete(label);
  }

  /** A worker's output is a service's log, and so has every epoch. A command's does not. */
  listenerFor(label: string, { everyEpoch } = { everyEpoch: true }): RunListener {
    return {
      onProgress: (progress) => this.show(label, progress),
      onDownload: (progress) => this.showDownload(progress),
      onLine: (line, kind) => {
        if (kind === 'notice' || (kind === 'epoch' && everyEpoch && !this.isTerminal))
          this.say(`${label}  ${line}`);
      },
    };
  }
}
