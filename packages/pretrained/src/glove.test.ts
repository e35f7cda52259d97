import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '@birte/platform/testing/scratch';
import { expect, test } from 'vitest';
import { gloveRevision, readGlove } from './glove.ts';

const words = ['The', 'Orlo', '.', 'absent'];
const expected = new Map([
  ['The', [1, 2]],
  ['Orlo', [5, 6]],
  ['.', [7, 8]],
]);
const clean = 'the 1 2\n. . . 0 0\norlo 3 4\nOrlo 5 6\n. 7 8\n';

function saved(content, name = 'vectors.txt', folder = scratchFolder()) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

test.each([
  ['as published', clean],
  ['from Windows', `\uFEFF${clean.replaceAll('\n', '\r\n')}\r\n`],
  ['with tabs', clean.replaceAll(' ', '\t')],
  ["under word2vec's line of counts", `5 2\n${clean}`],
])('reads vectors %s', async (_, content) => {
  expect(await readGlove(saved(content), words, 2)).toEqual(expected);
});

test('takes the right width from an archive', async () => {
  const folder = scratchFolder();
  const files = [saved('the 1\n', 'glove.6B.1d.txt', folder), saved(clean, 'glove.6B.2d.txt', folder)];
  execFileSync('python3', ['-m', 'zipfile', '-c', join(folder, 'glove.zip'), ...files]);
  expect(await readGlove(join(folder, 'glove.zip'), words, 2)).toEqual(expected);
});

test('names the line of another width, and a file that is not there', async () => {
  await expect(readGlove(saved(clean), words, 3)).rejects.toThrow(
    'line 1: expected 3 numbers after "the", not 2',
  );
  await expect(gloveRevision('glove.840B.300d.txt')).rejects.toThrow('there is no file');
});
