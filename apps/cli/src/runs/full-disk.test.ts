import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { commandPath } from '@birte/platform';
import { expect, test } from 'vitest';
import { newProject } from '../testing/project.ts';

const SCRIPT = `
  mount -t tmpfs -o size=64m tmpfs "$BIRTE_HOME" || exit
  birte() { "$NODE" "$BIRTE" "$@"; }
  birte train --epochs=1 "$@" && birte runs export > before.jsonl
  cat /dev/zero > "$BIRTE_HOME/filler"
  birte train --epochs=2 "$@" 2> refused.txt
  birte prune --all > pruned.txt
  birte runs export > after.jsonl
`;

test('a full disk is named as such, can be pruned, and loses no result', (context) => {
  const { folder, home, env, tiny } = newProject();
  mkdirSync(home);
  const programs = { NODE: process.execPath, BIRTE: commandPath };
  const inOwnMounts = (...command) =>
    spawnSync('unshare', ['--map-root-user', '--mount', ...command], {
      cwd: folder,
      env: { ...process.env, ...env, ...programs },
    });
  if (inOwnMounts('mount', '-t', 'tmpfs', 'tmpfs', home).status !== 0)
    context.skip('This user cannot mount a small disk.');

  inOwnMounts('sh', '-c', SCRIPT, 'sh', ...tiny);
  const read = (file) => readFileSync(join(folder, file), 'utf8');
  expect(read('refused.txt')).toMatch(/^error: The disk is full[^\n]*\n$/);
  expect(read('pruned.txt')).toContain('from 1 run.');
  expect(read('before.jsonl')).toContain('"birteRun"');
  expect(read('after.jsonl')).toBe(read('before.jsonl'));
});
