import { notice } from '@birte/platform';
import type { RunProgress } from '@birte/results';
import { MultiBar, Presets, type SingleBar } from 'cli-progress';
import { describeDuration, describeProgress } from './describe.ts';
import type { RunListener } from './supervise.ts';

/** Without a terminal, a long epoch gets a line this often. */
const PLAIN_LINE_MS = 30_000;

/** A bar for each run in a terminal, and plain lines elsewhere. All of it goes to stderr. */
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
  readonly #runs = new Map<string, { bar?: SingleBar; saidAt: number; secondsLeft: number }>();

  say(line: string): void {
    const text = line.replace(/(?!\n)\p{Cc}/gu, ' ');
    if (!this.#terminal?.isActive) return notice(text);
    // The bars are drawn from the cursor down, so wiping from there leaves nothing of them behind.
    this.#terminal.log(`\x1b[J${text}\n`);
    this.#terminal.update();
  }

  show(label: string, progress: RunProgress): void {
    const run = this.#runs.get(label) ?? { saidAt: Date.now(), secondsLeft: 0 };
    this.#runs.set(label, run);
    run.secondsLeft = progress.secondsLeft;
    const text = `${describeProgress(progress)}  ${label}`;
    if (this.#terminal) {
      run.bar ??= this.#terminal.create(progress.steps, progress.step, { text });
      run.bar.update(progress.step, { text });
    } else if (Date.now() - run.saidAt >= PLAIN_LINE_MS) {
      run.saidAt = Date.now();
      this.say(`${label}  ${describeProgress(progress)}`);
    }
  }

  remove(label: string): void {
    const bar = this.#runs.get(label)?.bar;
    if (bar) this.#terminal?.remove(bar);
    this.#runs.delete(label);
  }

  listenerFor(label: string): RunListener {
    return {
      onProgress: (progress) => this.show(label, progress),
      onLine: (line, kind) => {
        if (kind === 'notice') this.say(`${label}  ${line}`);
        if (kind !== 'epoch' || this.#terminal) return;
        const run = this.#runs.get(label);
        if (run) run.saidAt = Date.now();
        this.say(`${label}  ${line}${run ? `  ${describeDuration(run.secondsLeft)} left` : ''}`);
      },
    };
  }

  close(): void {
    if (this.#terminal?.isActive) this.#terminal.stop();
  }
}
