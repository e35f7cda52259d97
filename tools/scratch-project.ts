// Runs the built command in a home of its own, for the chaos script and the queue's benchmark.
import { type ChildProcess, execFile } from 'node:child_process';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { commandPath } from '@birte/platform';

export type Command = Promise<{ stdout: string; stderr: string }> & { child: ChildProcess };

/** Removed when this process exits. */
export function scratchRoot(): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'birte-')));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  return folder;
}

/** Rejects if the command fails. */
export function birteIn(home: string, args: string[], env: NodeJS.ProcessEnv = {}): Command {
  return promisify(execFile)(process.execPath, [commandPath, ...args], {
    env: { ...process.env, BIRTE_HOME: home, BIRTE_THREADS: '1', REDIS_URL: '', BIRTE_PROJECT: '', ...env },
    maxBuffer: 2 ** 28,
  });
}
