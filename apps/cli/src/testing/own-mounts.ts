import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { commandPath } from '@birte/platform';

/** Runs a shell script that may mount, with `birte` defined. Gives a reader of the files that it wrote. */
export function runWithOwnMounts(context, { folder, home, env }, script, args = []) {
  mkdirSync(home, { recursive: true });
  const run = (...command) =>
    spawnSync('unshare', ['--map-root-user', '--mount', ...command], {
      cwd: folder,
      env: { ...process.env, ...env, NODE: process.execPath, BIRTE: commandPath },
    });
  context.skip(run('mount', '-t', 'tmpfs', 'tmpfs', home).status !== 0, 'This user cannot mount a disk.');
  run('sh', '-c', `birte() { "$NODE" "$BIRTE" "$@"; }\n${script}`, 'sh', ...args);
  return (file) => readFileSync(join(folder, file), 'utf8');
}
