// Times `birte data check`: on ten times the size of NYT (560,000 sentences of its length, indented as its files are),
// on one text with 2,000 and with 20,000 triples, and on oversized files that it must refuse.
// Run it with `node tools/bench/data-check.ts [sentences]`.
import { spawnSync } from 'node:child_process';
import { appendFileSync, mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { commandPath } from '@birte/platform';
import { generateSample } from '../sample/generate.ts';
import { measureCommand } from './measured-command.ts';

const sentences = Number(process.argv[2] ?? 560_000);
const BATCH = 10_000;
const FILLER = ' Officials would not say on Monday , or at any time since , what that might mean .';

function writeCorpus(file: string): void {
  const { train } = generateSample();
  for (let from = 0; from < sentences; from += BATCH) {
    const records = Array.from({ length: Math.min(BATCH, sentences - from) }, (_, index) => {
      const { text, triples } = train[(from + index) % train.length];
      const triple_list = triples.map(({ subject, relation, object }) => [
        subject.text,
        relation,
        object.text,
      ]);
      return { text: `${from + index} : ${text}${FILLER}`, triple_list };
    });
    appendFileSync(file, (from === 0 ? '[' : ',') + JSON.stringify(records, null, 4).slice(1, -1));
  }
  appendFileSync(file, ']');
}

/** One text, of whose triples every tenth has an object that is not in it. */
function oneText(triples: number): string {
  const parts = Array.from({ length: triples }, (_, index) => [`Person ${index}`, 'joined', `Firm ${index}`]);
  const text = parts.map((triple) => `${triple.join(' ')} in the spring of that year.`).join(' ');
  const triple_list = parts.map(([subject, relation, object], index) => [
    subject,
    relation,
    index % 10 ? object : `Other ${index}`,
  ]);
  return JSON.stringify({ text, triple_list });
}

const junk = (item: string, key: string, rest: string): string =>
  `{${rest},"${key}":[${`${item},`.repeat(2e6 / (item.length + 1))}${item}]}`;

async function report(name: string, file: string, expectedStatus = 0): Promise<void> {
  const figures = await measureCommand(['data', 'check', file, '--json'], expectedStatus);
  console.log(`${name}, ${(statSync(file).size / 1e6).toFixed(1)} MB: ${figures}`);
}

const folder = mkdtempSync(join(tmpdir(), 'birte-bench-'));
try {
  const file = join(folder, 'data.json');
  spawnSync(process.execPath, [commandPath, 'data', 'check', 'sample']);
  for (const [name, content, status] of [
    ['one triple', oneText(1), 0],
    ['one text, 2,000 triples', oneText(2000), 0],
    ['one text, 20,000 triples', oneText(20_000), 0],
    ['numbers for triples', junk('1', 'triples', '"text":"a"'), 2],
    ['empty objects for triples', junk('{}', 'triple_list', '"text":"a"'), 2],
    ['numbers for tokens', junk('1', 'tokens', '"entities":[],"relations":[]'), 2],
    ['rows of one text', `text,subject,relation,object\n${'a,a,r,a\n'.repeat(250_000)}`, 2],
  ] as const) {
    writeFileSync(file, content);
    await report(name, file, status);
  }
  rmSync(file);
  writeCorpus(file);
  await report(`${sentences} sentences`, file);
} finally {
  rmSync(folder, { recursive: true });
}
