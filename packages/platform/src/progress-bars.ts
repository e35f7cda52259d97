import { MultiBar, Presets, type SingleBar } from 'cli-progress';
import { describeBytes } from './bytes.ts';
import type { DownloadProgress } from './download-progress.ts';
import { notice } from './notice.ts';

/** Without a terminal, a download gets a line after this long, and then at intervals that double. */
const FIRST_LINE_MS = 15_000;
const LONGEST_SILENCE_MS = 600_000;

function describeDownload({ label, received, total }: DownloadProgress): string {
  const sizes = [received, total].flatMap((bytes) => (bytes ? describeBytes(bytes) : []));
  return `Downloading ${label}${sizes.length > 0 ? `: ${sizes.join(' of ')}` : ''}`;
}

/** Bars on stderr if it is a terminal, and lines of text above them. */
export class ProgressBars {
  readonly isTerminal: boolean = process.stderr.isTTY === true;
  readonly #terminal = this.isTerminal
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
  readonly #bars = new Map<string, SingleBar>();
  readonly #downloads = new Map<string, { startedAt: number; nextLineAt: number }>();

  say(line: string): void {
    const text = line.replace(/(?!\n)\p{Cc}/gu, ' ');
    if (!this.#terminal?.isActive) return notice(text);
    // The bars are drawn from the cursor down, so wiping from there leaves nothing of them behind.
    this.#terminal.log(`\x1b[J${text}\n`);
    this.#terminal.update();
  }

  showBar(key: string, value: number, total: number, text: string): void {
    const terminal = this.#terminal;
    if (!terminal) return;
    const bar = this.#bars.getOrInsertComputed(key, () => terminal.create(total, value, { text }));
    bar.setTotal(total);
    bar.update(value, { text });
  }

  removeBar(key: string): void {
    const bar = this.#bars.get(key);
    if (bar) this.#terminal?.remove(bar);
    this.#bars.delete(key);
  }

  /** A download is shown once, however many processes report on it. */
  showDownload(progress: DownloadProgress): void {
    const { label, received, total, hasEnded } = progress;
    if (hasEnded) return this.removeBar(label);
    if (this.isTerminal) return this.showBar(label, received, total ?? Infinity, describeDownload(progress));
    const now = Date.now();
    const download = this.#downloads.getOrInsert(label, { startedAt: now, nextLineAt: now });
    if (now < download.nextLineAt) return;
    download.nextLineAt = now + Math.min(FIRST_LINE_MS + now - download.startedAt, LONGEST_SILENCE_MS);
    this.say(`${describeDownload(progress)}.`);
  }

  close(): void {
    if (this.#terminal?.isActive) this.#terminal.stop();
  }
}
