import { spawn } from 'node:child_process';
import { commandPath } from '@birte/platform';

/** Starts the built command as a user would. `done` settles with its exit status and output. */
export function startBirte(args, { env = {}, cwd = undefined, input = '' } = {}) {
  const child = spawn(process.execPath, [commandPath, ...args], {
    cwd,
    env: { ...process.env, ...env },
  });
  const output = { stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (text) => (output.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (output.stderr += text));
  child.stdin.on('error', () => {}).end(input);
  const done = new Promise((resolve) => child.on('close', (status) => resolve({ status, ...output })));
  return { child, output, done };
}

export const birte = (args, options = {}) => startBirte(args, options).done;
