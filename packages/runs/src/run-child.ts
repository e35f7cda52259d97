import { fork } from 'node:child_process';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { setTimeout } from 'node:timers/promises';
import { entryPath } from '@birte/platform';
import type { Slot } from './slots.ts';
import type { ChildEnding, ChildMessage, ChildTask } from './training-messages.ts';

export interface ChildOptions {
  slot: Slot;
  /** Kills the child, which loses only the work since its last checkpoint. */
  signal: AbortSignal;
  /** A child that says nothing for this long is taken as hung. */
  hungAfterMs: number;
  /** The module that calls `serveOneRun`. */
  program?: string;
}

export interface ChildListener {
  onMessage(message: ChildMessage): void;
  /** A line of the child's stdout or stderr. */
  onOutput(line: string): void;
}

const SILENCE_CHECK_MS = 500;
/** A driver or XLA holds the child's thread while it compiles, so that much more silence is allowed then. */
const COMPILING_MS = 2 * 3600_000;
const OUR_TURN_MS = 3000;

function environmentFor({ gpu, threads }: Slot): NodeJS.ProcessEnv {
  // The child has no use for Redis, and so cannot log its password.
  return {
    BIRTE_THREADS: String(threads),
    ...process.env,
    CUDA_VISIBLE_DEVICES: gpu ?? '-1',
    REDIS_URL: undefined,
  };
}

/** Runs one child to its end. The promise settles only when the process is gone. */
export function runChild(
  task: Omit<ChildTask, 'device'>,
  { slot, signal, hungAfterMs, program = entryPath(import.meta, 'train-child') }: ChildOptions,
  listener: ChildListener,
): Promise<ChildEnding> {
  // The id is there for people who look at `ps`.
  const child = fork(program, [task.plan.runId], {
    env: environmentFor(slot),
    execArgv: [],
    stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
    signal,
    killSignal: 'SIGKILL',
  });
  let ending: ChildEnding | undefined;
  let lastOutput = '';

  // Ticks are counted, and not the clock, so a machine that slept does not wake to a hung child.
  let [silentMs, limitMs] = [0, hungAfterMs];
  const watch = setInterval(() => {
    if ((silentMs += SILENCE_CHECK_MS) < limitMs) return;
    ending ??= { type: 'crashed', error: `It hung: there was no sign of life for ${limitMs / 1000} s.` };
    child.kill('SIGKILL');
  }, SILENCE_CHECK_MS);

  for (const input of [child.stdout, child.stderr] as Readable[])
    createInterface({ input }).on('line', (line) => {
      lastOutput = line.trim() || lastOutput;
      listener.onOutput(line);
    });
  child.on('message', (message: ChildMessage) => {
    silentMs = 0;
    if (message.type === 'compiling') limitMs = hungAfterMs + COMPILING_MS;
    if (message.type === 'progress') limitMs = hungAfterMs;
    if (message.type === 'ended') ending = message.ending;
    else listener.onMessage(message);
  });
  child.on('error', (error) => (lastOutput = error.message));
  child.send({ ...task, device: slot.gpu ? 'gpu' : 'cpu' } satisfies ChildTask);

  return new Promise((resolve) =>
    child.on('close', async (status, killedBy) => {
      clearInterval(watch);
      // Nx stops a command from the leaves up, and signals us only once we have no child.
      if (killedBy === 'SIGTERM') await setTimeout(OUR_TURN_MS, null, { signal }).catch(() => undefined);
      const error =
        killedBy === 'SIGKILL'
          ? 'It was killed. If the machine ran out of memory, lower --slots or train.batchSize.'
          : `It ended with ${killedBy ?? `status ${status}`}. ${lastOutput}`.trim();
      resolve(ending ?? { type: 'crashed', error });
    }),
  );
}
