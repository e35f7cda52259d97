import { notice } from '@birte/platform';
import type { RunProgress } from '@birte/results';
import { MultiBar, Presets, type SingleBar } from 'cli-progress';
import { describeProgress } from './describe.ts';
import type { RunListener } from './supervise.ts';

/** Without a terminal, a run gets its first line after this long, and waits twice as long for each next one, up to the longest. */
const FIRST_WAIT_MS = 30_000;
const LONGEST_WAIT_MS = 30 * 60_000;

/** A bar for each run in a terminal, and a few plain lines elsewhere. Each epoch's line is in the run's log. All of it goes to stderr. */
export class ProgressDisplay {
  readonly #terminal = process.stderr.isTTY
    ? new MultiBar(
        {
          format: '{bar} {text}',
          barsize: 16,
          fps: 5,
          linewrap: true,
          forceRedraw: true,
          clearOnComplete: true,
          gracefulExit: false,
        },
        Presets.shades_classic,
      )
    : null;
  readonly #runs = new Map<string, { bar?: SingleBar; saidAt: number; waitMs: number }>();

  say(line: string): void {
    const text = line.replace(/(?!\n)\p{Cc}/gu, ' ');
    if (!this.#terminal?.isActive) return notice(text);
    // The bars are drawn from the cursor down, so wiping from there leaves nothing of them behind.
    this.#terminal.log(`\x1b[J${text}\n`);
    this.#terminal.update();
  }

  show(label: string, progress: RunProgress): void {
    const run = this.#runs.get(label) ?? { saidAt: Date.now(), waitMs: FIRST_WAIT_MS };
    this.#runs.set(label, run);
    const text = `${describeProgress(progress)}  ${label}`;
    if (this.#terminal) {
      run.bar ??= this.#terminal.create(progress.steps, progress.step, { text });
      run.bar.update(progress.step, { text });
    } else if (Date.now() - run.saidAt >= run.waitMs) {
      run.waitMs = Math.min(2 * run.waitMs, LONGEST_WAIT_MS);
      run.saidAt = Date.now();
      this.say(`${label}  ${describeProgress(progress)}`);
    }
  }

  remove(label: string): void {
    const bar = this.#runs.get(label)?.bar;
    if (bar) this.#terminal?.remove(bar);
    this.#runs.delete(label);
  }

  /** A worker's output is a service's log, and so has every epoch. A command's does not. */
  listenerFor(label: string, { everyEpoch } = { everyEpoch: true }): RunListener {
    return {
      onProgress: (progress) => this.show(label, progress),
      onLine: (line, kind) => {
        if (kind === 'notice' || (kind === 'epoch' && everyEpoch && !this.#terminal))
          this.say(`${label}  ${line}`);
      },
    };
  }

  close(): void {
    if (this.#terminal?.isActive) this.#terminal.stop();
  }
}
