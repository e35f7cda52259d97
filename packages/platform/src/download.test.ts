import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { download } from './download.ts';
import { eventually } from './testing/eventually.ts';
import { listen } from './testing/listen.ts';
import { scratchFolder } from './testing/scratch.ts';

const CONTENT = 'abcdefghij';

function begin(response, start) {
  const range = start > 0 && { 'content-range': `bytes ${start}-9/10` };
  return response.writeHead(range ? 206 : 200, { 'content-length': 10 - start, ...range });
}
const whole = (response, start) =>
  start < 10 ? begin(response, start).end(CONTENT.slice(start)) : response.writeHead(416).end();
const stalls = (response, start) => begin(response, start).write(CONTENT.slice(start, start + 1));
const closes = (response, start) => {
  stalls(response, start);
  setTimeout(() => response.destroy(), 50);
};
const busy = (response) => response.writeHead(503).end();

/** Answers each request with the next of `answers`, and with the last from then on. */
async function serve(...answers) {
  const starts = [];
  const url = await listen(({ headers }, response) => {
    const answer = answers[starts.length] ?? answers.at(-1);
    starts.push(Number(/\d+/.exec(headers.range) ?? 0));
    answer(response, starts.at(-1));
  });
  const folder = scratchFolder();
  const file = join(folder, 'file');
  const verify = async (draft) => readFileSync(draft, 'utf8') === CONTENT;
  return {
    url,
    file,
    starts,
    get: (options) => download(url, file, { verify, pauseMs: 1, ...options }),
    files: () =>
      Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'utf8')])),
  };
}

test('goes on for as long as each broken connection gets further', async () => {
  const { get, starts, files } = await serve(closes);
  await get();
  expect([starts, files()]).toEqual([[0, 1, 2, 3, 4, 5, 6, 7, 8, 9], { file: CONTENT }]);
});

test('resumes after a stall before or after the headers, and after a busy server', async () => {
  const { get, starts, files } = await serve(() => {}, stalls, busy, whole);
  await get({ stallMs: 400 });
  expect([starts, files()]).toEqual([[0, 0, 1, 1], { file: CONTENT }]);
});

test('gives up when it gets no further, and the next call resumes', async () => {
  const { get, starts, files } = await serve(closes, ...Array(6).fill(busy), whole);
  await expect(get()).rejects.toThrow('broke off (HTTP 503). The same command resumes it.');
  expect(files()).toEqual({ 'file.incomplete': 'a' });
  await get();
  expect([starts.at(-1), files()]).toEqual([1, { file: CONTENT }]);
});

test('starts again with a server that ignores the range, but not for ever', async () => {
  const recovers = await serve(closes, (response) => whole(response, 0));
  await recovers.get();
  expect(recovers.files()).toEqual({ file: CONTENT });
  const never = await serve((response) => closes(response, 0));
  await expect(never.get()).rejects.toThrow('broke off (the connection closed)');
});

test.each([
  ['whole', CONTENT, [10]],
  ['damaged', '\0\0\0', [3, 0]],
  ['too long', CONTENT + CONTENT, [20, 0]],
])('an earlier draft that is %s ends as the right file', async (_, draft, expected) => {
  const { get, file, starts, files } = await serve(whole);
  writeFileSync(`${file}.incomplete`, draft);
  await get();
  expect([starts, files()]).toEqual([expected, { file: CONTENT }]);
});

test('a missing file is asked for once, and leaves nothing', async () => {
  const { get, starts, files } = await serve((response) => response.writeHead(404).end());
  await expect(get()).rejects.toThrow('HTTP 404');
  expect([starts, files()]).toEqual([[0], {}]);
});

test('one process downloads while another waits, and takes over after Ctrl-C', async () => {
  const { url, file, starts, files } = await serve(stalls, whole);
  const code = `import { download } from ${JSON.stringify(join(import.meta.dirname, 'download.ts'))};
    await download(process.argv[1], process.argv[2], { label: 'letters', bytes: 10 });`;
  const start = () => spawn(process.execPath, ['--input-type=module', '--eval', code, url, file]);
  const first = start();
  await eventually(() => expect(readFileSync(`${file}.incomplete`, 'utf8')).toBe('a'));
  const second = start();
  await once(second.stderr, 'readable');
  expect(starts).toEqual([0]);
  first.kill('SIGINT');
  expect(await text(second.stderr)).toBe('Downloading letters: 1 kB of 1 kB.\n');
  expect([starts, files()]).toEqual([[0, 1], { file: CONTENT }]);
});
