import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  chmodSync,
  lstatSync,
  openSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from './testing/scratch.ts';
import { writeOutput } from './write-output.ts';

function earlierFile() {
  const folder = scratchFolder();
  const file = join(folder, 'out.txt');
  writeFileSync(file, 'earlier');
  return { folder, file, state: () => [readdirSync(folder), readFileSync(file, 'utf8')] };
}

const program = (body) => [
  '--input-type=module',
  '--eval',
  `import { writeOutput } from ${JSON.stringify(join(import.meta.dirname, 'write-output.ts'))}; ${body}`,
];

test('writes a string or chunks, into a folder that it makes', async () => {
  const file = join(scratchFolder(), 'new', 'out.txt');
  for (const content of ['né', ['n', Buffer.from('é')], ReadableStream.from(['n', 'é'])]) {
    await writeOutput(file, content);
    expect(readFileSync(file, 'utf8')).toBe('né');
  }
});

test('content that fails half way leaves the earlier file, and its own error', async () => {
  const { file, state } = earlierFile();
  const failure = new RangeError('record 2');
  function* content() {
    yield 'half';
    throw failure;
  }
  await expect(writeOutput(file, content())).rejects.toBe(failure);
  expect(state()).toEqual([['out.txt'], 'earlier']);
});

test('a write that is cut short leaves the earlier file', () => {
  const { file, state } = earlierFile();
  const body = `process.on('SIGXFSZ', () => {}); await writeOutput(process.argv[1], 'x'.repeat(1e5)).catch((error) => console.log(error.message))`;
  const printed = execFileSync('sh', [
    '-c',
    'ulimit -f 8; exec "$@"',
    'sh',
    process.execPath,
    ...program(body),
    file,
  ]);
  expect(String(printed)).toContain(`Cannot write ${file}: EFBIG`);
  expect(state()).toEqual([['out.txt'], 'earlier']);
});

test('Ctrl-C leaves the earlier file and no draft', async () => {
  const { folder, file, state } = earlierFile();
  const child = spawn(process.execPath, [
    ...program('await writeOutput(process.argv[1], process.stdin)'),
    file,
  ]);
  await expect.poll(() => readdirSync(folder).length, { timeout: 30_000 }).toBe(2);
  child.kill('SIGINT');
  expect(await once(child, 'exit')).toEqual([null, 'SIGINT']);
  expect(state()).toEqual([['out.txt'], 'earlier']);
});

test('follows a symlink, even to nothing, and keeps the mode', async () => {
  const { folder, file } = earlierFile();
  chmodSync(file, 0o660);
  for (const target of ['out.txt', 'absent.txt']) {
    const link = join(folder, `to-${target}`);
    symlinkSync(target, link);
    await writeOutput(link, 'new');
    expect([lstatSync(link).isSymbolicLink(), readFileSync(join(folder, target), 'utf8')]).toEqual([
      true,
      'new',
    ]);
  }
  expect(statSync(file).mode & 0o777).toBe(0o660);
});

test('writes into a FIFO', async () => {
  const fifo = join(scratchFolder(), 'fifo');
  execFileSync('mkfifo', [fifo]);
  const [read] = await Promise.all([readFile(fifo, 'utf8'), writeOutput(fifo, ['a', 'b'])]);
  expect([read, statSync(fifo).isFIFO()]).toEqual(['ab', true]);
});

test('/dev/stdout is standard output, whether a socket or a file that is appended to', () => {
  const args = program(`await writeOutput('/dev/stdout', ['a', 'b']); console.log('c')`);
  expect(String(execFileSync(process.execPath, args))).toBe('abc\n');
  const { file, state } = earlierFile();
  execFileSync(process.execPath, args, { stdio: ['ignore', openSync(file, 'a'), 'inherit'] });
  expect(state()).toEqual([['out.txt'], 'earlierabc\n']);
});

test('a folder or a full device is named with the cause', async () => {
  const folder = scratchFolder();
  await expect(writeOutput(folder, 'a')).rejects.toThrow(`Cannot write ${folder}: EISDIR`);
  await expect(writeOutput('/dev/full', 'a')).rejects.toThrow('Cannot write /dev/full: the disk is full.');
});
