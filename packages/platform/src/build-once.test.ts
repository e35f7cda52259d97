import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { buildOnce } from './build-once.ts';
import { scratchFolder } from './testing/scratch.ts';

test('a doubled build runs once', async () => {
  const folder = join(scratchFolder(), 'built');
  let builds = 0;
  const fill = async (draft) => writeFileSync(join(draft, await setTimeout(50, `build-${++builds}`)), '');
  await Promise.all([buildOnce(folder, fill), buildOnce(folder, fill)]);
  expect([builds, readdirSync(folder)]).toEqual([1, ['build-1']]);
});

test('a build that failed or was killed leaves nothing that looks finished', async () => {
  const parent = scratchFolder();
  mkdirSync(join(parent, 'built.draft-killed'));
  await expect(
    buildOnce(join(parent, 'built'), () => Promise.reject(new Error('no network'))),
  ).rejects.toThrow('no network');
  expect(readdirSync(parent)).toEqual([]);
});
