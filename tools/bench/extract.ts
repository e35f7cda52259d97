// Measures extraction with one model: the time to the first answer, sentences a second through the command,
// the library and HTTP, and the command's peak memory on a short and a long input. Run it with
// `node tools/bench/extract.ts --model DIR --texts FILE [--lines 10000] [--memory 10000,100000|none] [--json]`.
// The file's lines are repeated to make up each number.
import { type ChildProcessByStdio, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { parseArgs } from 'node:util';
import { loadExtractor } from '@birte/library';
import { commandPath } from '@birte/platform';
import { birteIn, scratchRoot } from '../scratch-project.ts';
import { timed } from './timed.ts';

const { values: flags } = parseArgs({
  options: {
    model: { type: 'string' },
    texts: { type: 'string' },
    lines: { type: 'string', default: '10000' },
    memory: { type: 'string', default: '10000,100000' },
    json: { type: 'boolean' },
  },
});
if (!flags.model || !flags.texts) throw new Error('Give --model DIR and --texts FILE.');
const model = flags.model;
const CLIENTS = 32;
const TEXTS_A_REQUEST = 64;
const WARM_UP_TEXTS = 64;

const root = scratchRoot();
const distinct = readFileSync(flags.texts, 'utf8').split(/\r?\n/).filter(Boolean);
const repeated = (count: number): string[] =>
  Array.from({ length: count }, (_, index) => distinct[index % distinct.length]);
const texts = repeated(Number(flags.lines));
const secondsSince = (started: number): number => (performance.now() - started) / 1000;

function start(...args: string[]): ChildProcessByStdio<null, Readable, null> {
  return spawn(process.execPath, [commandPath, ...args, '--model', model], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
}

/** The peaks of a process and of its children, added up. */
function peakMegabytes(pid: number): number {
  const own = Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]) / 1000;
  const children = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').match(/\d+/g) ?? [];
  return (
    own +
    children
      .map(Number)
      .map(peakMegabytes)
      .reduce((sum, each) => sum + each, 0)
  );
}

/** Its times run from the start of the process, and so include loading the model. */
async function command(
  lines: string[],
): Promise<Record<'lines' | 'firstAnswerSeconds' | 'perSecond' | 'megabytes', number>> {
  const file = join(root, 'texts.txt');
  writeFileSync(file, `${lines.join('\n')}\n`);
  const started = performance.now();
  const child = start('extract', file);
  const closed = once(child, 'close');
  let [answers, firstAnswerSeconds, megabytes] = [0, 0, 0];
  const watch = setInterval(() => {
    try {
      megabytes = Math.max(megabytes, peakMegabytes(child.pid!) || 0);
    } catch {
      // It has just ended.
    }
  }, 100);
  createInterface(child.stdout).on(
    'line',
    () => answers++ === 0 && (firstAnswerSeconds = secondsSince(started)),
  );
  await closed;
  clearInterval(watch);
  if (answers !== lines.length) throw new Error(`${lines.length} lines got ${answers} answers.`);
  return { lines: answers, firstAnswerSeconds, perSecond: answers / secondsSince(started), megabytes };
}

/** With the model loaded and warm. */
async function rateOf(extract: (texts: string[]) => Promise<unknown>): Promise<number> {
  await extract(texts.slice(0, WARM_UP_TEXTS));
  const [seconds] = await timed(() => extract(texts));
  return texts.length / seconds;
}

async function library(): Promise<{ perSecond: number }> {
  const extractor = await loadExtractor(model);
  return { perSecond: await rateOf(extractor.extract).finally(extractor.dispose) };
}

async function http(): Promise<{ singlePerSecond: number; batchedPerSecond: number }> {
  const server = start('serve', '--port=0');
  const [url] = (await once(createInterface(server.stdout), 'line')) as [string];
  const inRequestsOf = (size: number) => (all: string[]) => {
    const waiting = [...all];
    const client = async (): Promise<void> => {
      while (waiting.length > 0) {
        const body = JSON.stringify({ texts: waiting.splice(-size) });
        const response = await fetch(`${url}/extract`, { method: 'POST', body });
        const answer = await response.text();
        if (!response.ok) throw new Error(answer);
      }
    };
    return Promise.all(Array.from({ length: CLIENTS }, client));
  };
  try {
    return {
      singlePerSecond: await rateOf(inRequestsOf(1)),
      batchedPerSecond: await rateOf(inRequestsOf(TEXTS_A_REQUEST)),
    };
  } finally {
    server.kill();
    await once(server, 'close');
  }
}

// Fills Node's compile cache, which is then not timed.
await birteIn(root, ['--version']);
const figures = { command: await command(texts), library: await library(), http: await http() };
const memory = [];
for (const count of (flags.memory.match(/\d+/g) ?? []).map(Number)) {
  const { lines, megabytes } = count === texts.length ? figures.command : await command(repeated(count));
  memory.push({ lines, megabytes });
}

const rate = (perSecond: number): string => `${perSecond.toFixed(0)} sentences a second`;
const report = [
  `first answer of the command: ${figures.command.firstAnswerSeconds.toFixed(2)} s`,
  `command, ${texts.length} lines, start-up included: ${rate(figures.command.perSecond)}`,
  `library, one call: ${rate(figures.library.perSecond)}`,
  `HTTP, ${CLIENTS} clients, 1 text a request: ${rate(figures.http.singlePerSecond)}`,
  `HTTP, ${CLIENTS} clients, ${TEXTS_A_REQUEST} texts a request: ${rate(figures.http.batchedPerSecond)}`,
  ...memory.map(
    ({ lines, megabytes }) => `peak memory, ${lines} lines, both processes: ${megabytes.toFixed(0)} MB`,
  ),
];
console.log(flags.json ? JSON.stringify({ ...figures, memory }, null, 2) : report.join('\n'));
