// Sees one run through to its outcome. Runs in the queue and outside it both come through here.
import { appendFileSync, existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { hostname } from 'node:os';
import { gunzipSync } from 'node:zlib';
import type { DownloadProgress } from '@birte/platform';
import { type RunFiles, runFiles, type RunOutcome, type RunProgress, type RunResult } from '@birte/results';
import { describeEpoch, describeResult } from './describe.ts';
import { type ChildOptions, runChild } from './run-child.ts';
import type { ChildEnding, ChildMessage, ChildTask } from './training-messages.ts';

/** Crashes in a row, with no epoch finished between them, after which a run has failed. */
const MOST_CRASHES = 3;
const MOST_LOG_CHARACTERS = 200_000;

export interface RunListener {
  onStart?(): void;
  onProgress(progress: RunProgress): void;
  onDownload(progress: DownloadProgress): void;
  /** Each line of the run's log. TensorFlow's own chatter is `raw`, and is not for the screen. */
  onLine(line: string, kind: 'epoch' | 'notice' | 'raw'): void;
}

export interface Supervised {
  /** Null if the run was stopped by the signal. */
  outcome: RunOutcome | null;
  ending: ChildEnding['type'];
}

/** Null if the file is damaged. It is then removed, and the next child scores the saved model again. */
function readResult(files: RunFiles): RunResult | null {
  try {
    const result = JSON.parse(gunzipSync(readFileSync(files.result)).toString()) as RunResult;
    return { ...result, modelDir: existsSync(files.model) ? files.model : '' };
  } catch {
    rmSync(files.result, { force: true });
    return null;
  }
}

export async function superviseRun(
  task: Omit<ChildTask, 'device'>,
  options: ChildOptions,
  listener: RunListener,
): Promise<Supervised> {
  const { plan } = task;
  const files = runFiles(task.home, plan.runId);
  mkdirSync(files.folder, { recursive: true });
  let log = existsSync(files.log) ? readFileSync(files.log, 'utf8') : '';
  const write: RunListener['onLine'] = (line, kind) => {
    log = `${log}${line}\n`.slice(-MOST_LOG_CHARACTERS);
    listener.onLine(line, kind);
    try {
      appendFileSync(files.log, `${line}\n`);
    } catch {
      // On a full disk the child's own error is the one to report, and the outcome carries the log.
    }
  };

  let crashes = 0;
  const downloads = new Map<string, DownloadProgress>();
  const onMessage = (message: ChildMessage): void => {
    if (message.type === 'started') {
      write(`${new Date().toISOString()} Started on ${hostname()}, ${options.slot.device}.`, 'raw');
      listener.onStart?.();
    } else if (message.type === 'progress') {
      listener.onProgress(message.progress);
    } else if (message.type === 'download') {
      const { label } = message.progress;
      if (!downloads.has(label)) write(`Downloading ${label}.`, 'raw');
      downloads.set(label, message.progress);
      listener.onDownload(message.progress);
    } else if (message.type === 'notice' || message.type === 'compiling') {
      write(message.message, 'notice');
    } else if (message.type === 'epoch') {
      crashes = 0;
      write(describeEpoch(message.record, message.epochs), 'epoch');
    }
  };

  for (;;) {
    const ending = await runChild(task, options, { onMessage, onOutput: (line) => write(line, 'raw') });
    // A child that was killed could not say so.
    for (const progress of downloads.values()) listener.onDownload({ ...progress, hasEnded: true });
    const result = ending.type === 'done' ? readResult(files) : null;
    if (result) {
      write(describeResult(result), 'notice');
      return { outcome: { plan, log, status: 'done', result }, ending: 'done' };
    }
    if (options.signal.aborted) return { outcome: null, ending: 'crashed' };

    const { type, error } =
      ending.type === 'done' ? ({ type: 'crashed', error: 'Its result file was damaged.' } as const) : ending;
    if (type === 'crashed' && ++crashes < MOST_CRASHES) {
      write(`${error} Trying again from the last checkpoint.`, 'notice');
      continue;
    }
    const status = type === 'diverged' ? 'diverged' : 'failed';
    const reason = type === 'refused' ? `${hostname()} refused the run: ${error}.` : error;
    write(`${status}: ${reason}`, 'notice');
    return { outcome: { plan, log, status, error: reason }, ending: type };
  }
}
