import { Readable } from 'node:stream';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeText, readLines } from './index.ts';
import { fileWith } from './testing/files.ts';

async function collect(lines, into = []) {
  for await (const line of lines) into.push(line);
  return into;
}

test('lines survive any line end, a byte order mark and any cut into chunks', async () => {
  const lines = fc.array(fc.string({ unit: fc.constantFrom(...'a é白🎉') }), { minLength: 1 });
  const property = fc.property(
    lines,
    fc.constantFrom('\n', '\r\n', '\r'),
    fc.constantFrom('', '\ufeff'),
    fc.integer({ min: 1, max: 9 }),
    async (wanted, end, mark, size) => {
      const bytes = Buffer.from(mark + wanted.map((line) => line + end).join(''));
      const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, index) =>
        bytes.subarray(index * size, (index + 1) * size),
      );
      expect(await collect(readLines('stdin', { stream: Readable.from(chunks) }))).toEqual(wanted);
    },
  );
  await fc.assert(property, { seed: 1 });
});

test('the last line needs no end', async () => {
  expect(await collect(readLines(fileWith('a\n\nb')))).toEqual(['a', '', 'b']);
});

test('invalid UTF-8 is named by its line, after the lines before it', async () => {
  const before = [];
  const file = fileWith(Buffer.from('one\ntwo\nBelém\nfour\n', 'latin1'));
  await expect(collect(readLines(file), before)).rejects.toThrow(`${file}, line 3: this is not UTF-8`);
  expect(before).toEqual(['one', 'two']);
  await expect(collect(readLines(fileWith(Buffer.from('one', 'utf16le'))))).rejects.toThrow(
    'line 1: this is not UTF-8',
  );
});

test('an overlong line and a missing file are refused', async () => {
  const stream = Readable.from(['a\nbbbb', 'bbbb'].map((text) => Buffer.from(text)));
  await expect(collect(readLines('stdin', { stream, maxLineBytes: 6 }))).rejects.toThrow(
    'stdin, line 2: a line may have',
  );
  await expect(collect(readLines('nowhere.txt'))).rejects.toThrow(
    'Cannot read nowhere.txt: there is no such file',
  );
});

test('the limit on a line holds for each line of a file with CR line ends', async () => {
  const stream = Readable.from(['aaa\rbb', 'b\r', 'ccc\r'].map((text) => Buffer.from(text)));
  expect(await collect(readLines('stdin', { stream, maxLineBytes: 6 }))).toEqual(['aaa', 'bbb', 'ccc']);
});

test('a whole file keeps its line ends, loses its mark, and is refused if it ends inside a character', () => {
  for (const encoding of ['utf8', 'utf16le'])
    expect(decodeText('a.md', Buffer.from('\ufeffa\r\nb\r🎉', encoding))).toBe('a\r\nb\r🎉');
  expect(() => decodeText('a.md', Buffer.from('a\né').subarray(0, 3))).toThrow(
    'a.md, line 2: this is not UTF-8',
  );
});
