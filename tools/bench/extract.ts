// Measures extraction with one model: the time to the first answer, sentences a second through the command,
// the library and HTTP, the time of a lone request, and the command's peak memory on a short and a long input.
//   node tools/bench/extract.ts --model DIR --texts FILE [--lines 10000] [--memory 10000,100000|none]
//     [--only command,library,http,http1,lone] [--out FILE] [--json]
// The file's lines are repeated to make up each number. --out keeps the command's answers.
import { type ChildProcessByStdio, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createWriteStream, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { parseArgs } from 'node:util';
import { loadExtractor } from '@birte/library';
import { commandPath, pickName } from '@birte/platform';
import { birteIn, scratchRoot } from '../scratch-project.ts';
import { timed } from './timed.ts';

const { values: flags } = parseArgs({
  options: {
    model: { type: 'string' },
    texts: { type: 'string' },
    lines: { type: 'string', default: '10000' },
    memory: { type: 'string', default: '10000,100000' },
    only: { type: 'string' },
    out: { type: 'string' },
    json: { type: 'boolean' },
  },
});
if (!flags.model || !flags.texts) throw new Error('Give --model DIR and --texts FILE.');
const model = flags.model;
const CLIENTS = 32;
const TEXTS_A_REQUEST = 64;
const WARM_UP_CHARACTERS = 8000;
const LONE_REQUESTS = 100;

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
  if (flags.out && lines === texts) child.stdout.pipe(createWriteStream(flags.out));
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

type Extract = (texts: string[]) => Promise<unknown>;

/** Texts a second, with the model loaded and warm. */
async function rateOf(extract: Extract, timedTexts = texts): Promise<number> {
  await extract(texts.slice(0, Math.ceil((WARM_UP_CHARACTERS * distinct.length) / distinct.join('').length)));
  const [seconds] = await timed(() => extract(timedTexts));
  return timedTexts.length / seconds;
}

async function library(): Promise<number> {
  const extractor = await loadExtractor(model);
  return rateOf(extractor.extract).finally(extractor.dispose);
}

async function http(clients: number, textsARequest: number, timedTexts = texts): Promise<number> {
  const server = start('serve', '--port=0');
  const [url] = (await once(createInterface(server.stdout), 'line')) as [string];
  const extract: Extract = (all) => {
    const waiting = [...all];
    const client = async (): Promise<void> => {
      while (waiting.length > 0) {
        const body = JSON.stringify({ texts: waiting.splice(-textsARequest) });
        const response = await fetch(`${url}/extract`, { method: 'POST', body });
        const answer = await response.text();
        if (!response.ok) throw new Error(answer);
      }
    };
    return Promise.all(Array.from({ length: clients }, client));
  };
  try {
    return await rateOf(extract, timedTexts);
  } finally {
    server.kill();
    await once(server, 'close');
  }
}

const report: string[] = [];
const memory: { lines: number; megabytes: number }[] = [];
let firstAnswerSeconds: number | undefined;

const ways: Record<string, [label: string, measure: () => Promise<number>]> = {
  command: [
    `command, ${texts.length} lines, start-up included`,
    async () => {
      const figures = await command(texts);
      firstAnswerSeconds = figures.firstAnswerSeconds;
      report.push(`first answer of the command: ${firstAnswerSeconds.toFixed(2)} s`);
      memory.push(figures);
      return figures.perSecond;
    },
  ],
  library: ['library, one call', library],
  http: [
    `HTTP, ${CLIENTS} clients, ${TEXTS_A_REQUEST} texts a request`,
    () => http(CLIENTS, TEXTS_A_REQUEST),
  ],
  http1: [`HTTP, ${CLIENTS} clients, 1 text a request`, () => http(CLIENTS, 1)],
  lone: ['HTTP, 1 client, 1 text a request', () => http(1, 1, texts.slice(0, LONE_REQUESTS))],
};

// Fills Node's compile cache, which is then not timed.
await birteIn(root, ['--version']);
const perSecond: Record<string, number> = {};
for (const way of flags.only?.split(',') ?? Object.keys(ways)) {
  const [label, measure] = ways[pickName('way', way, Object.keys(ways))];
  const rate = (perSecond[way] = await measure());
  report.push(`${label}: ${rate.toPrecision(4)} texts a second, ${(1000 / rate).toPrecision(3)} ms each`);
}
for (const count of (flags.memory.match(/\d+/g) ?? []).map(Number))
  if (!memory.some(({ lines }) => lines === count)) memory.push(await command(repeated(count)));
for (const { lines, megabytes } of memory)
  report.push(`peak memory, ${lines} lines: ${megabytes.toFixed(0)} MB`);
console.log(
  flags.json ? JSON.stringify({ perSecond, firstAnswerSeconds, memory }, null, 2) : report.join('\n'),
);
