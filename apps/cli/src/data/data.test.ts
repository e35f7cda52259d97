import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileWith, folderWith, record, records } from '@birte/datasets/testing/files';
import { doccano } from '@birte/datasets/testing/tools';
import { commandPath } from '@birte/platform';
import { expect, test } from 'vitest';
import { birte } from '../testing/birte.ts';

const json = async (args, options = {}) => JSON.parse((await birte([...args, '--json'], options)).stdout);
const refusal = (message) => ({ status: 2, stdout: '', stderr: expect.stringContaining(message) });

test('data list shows what is at hand, and data fetch knows the names', async () => {
  const env = { BIRTE_DATA: folderWith({ 'nyt/dev.json': '' }), BIRTE_CACHE: folderWith({}) };
  const splits = Object.fromEntries(
    (await json(['data', 'list'], { env })).map((row) => [row.name, row.splits]),
  );
  expect(splits).toMatchObject({ sample: ['train', 'dev', 'test'], nyt: ['dev'], webnlg: [] });
  expect(await birte(['data', 'fetch', 'nyt12'])).toEqual(refusal('Choose from: sample, nyt'));
});

test('data check reports as text and as JSON, and keeps control characters off the terminal', async () => {
  const file = fileWith([...records(1), record('Mira runs Orlo', ['Mira', 'runs\u001b[2J', 'Tesk Ltd'])]);
  const counts = { sentences: 2, triples: 2, relations: 2, normal: 2, seo: 0, epo: 0, unaligned: 1 };
  expect(await json(['data', 'check', file])).toMatchObject(counts);
  const { stdout } = await birte(['data', 'check', file]);
  expect(stdout).toContain(`${file}, record 2 (line 1): the object "Tesk Ltd" is not in the text`);
  expect(stdout).not.toContain('\u001b');
});

test('data convert writes a file to standard output and a folder split by split', async () => {
  const cwd = folderWith({ 'in/train.json': records(20), 'in/test.json': records(1) });
  const line =
    '{"text":"Mira joined Orlo0.","triples":[{"subject":{"text":"Mira","start":0,"end":4},"relation":"joined","object":{"text":"Orlo0","start":12,"end":17}}]}\n';
  expect((await birte(['data', 'convert', 'in/test.json'], { cwd })).stdout).toBe(line);
  expect(await birte(['data', 'convert', 'in'], { cwd })).toEqual(refusal('Choose one with --split'));
  await birte(['data', 'convert', 'in', '--out', 'out'], { cwd });
  expect(readdirSync(join(cwd, 'out'))).toEqual(['test.jsonl', 'train.jsonl']);
  expect(readFileSync(join(cwd, 'out', 'test.jsonl'), 'utf8')).toBe(line);
  const made = await birte(['data', 'convert', 'in', '--split', 'DEV', '--texts'], { cwd });
  expect(made.stdout).toMatch(/^(Mira joined Orlo\d+\.\n){4}$/);
});

test('data convert never writes over its input', async () => {
  const file = fileWith(records(1));
  expect(await birte(['data', 'convert', file, '--out', file])).toEqual(
    refusal('holds the data to be converted'),
  );
  expect(JSON.parse(readFileSync(file, 'utf8'))).toEqual(records(1));
});

test('score pairs texts in any order, and refuses texts that differ', async () => {
  const gold = fileWith([
    record('Mira\nTesk runs Orlo\r\n', ['Mira\nTesk', 'runs', 'Orlo'], ['Orlo', 'owns', 'Tesk Ltd']),
    ...records(1),
  ]);
  const answer = {
    text: 'Mira Tesk runs Orlo',
    triples: [
      {
        subject: { text: 'Mira Tesk', start: 0, end: 9 },
        relation: 'runs',
        object: { text: 'Orlo', start: 15, end: 19 },
        score: 0.9,
      },
    ],
  };
  const pred = fileWith([record('Mira joined Orlo0.'), { text: '', triples: [] }, answer]);
  expect(await json(['score', '--pred', pred, '--gold', gold])).toMatchObject({
    correct: 1,
    predicted: 1,
    gold: 3,
    f1: 0.5,
  });
  expect(await birte(['score', '--pred', fileWith([answer]), '--gold', gold])).toEqual(
    refusal(`${gold}, record 2`),
  );
  expect(await birte(['score', '--pred', pred, '--gold', fileWith(records(1))])).toEqual(
    refusal(`${pred}, record 3`),
  );
  expect(await birte(['score', '--pred', pred])).toEqual(refusal('--gold'));
});

test('score reads files that hold their own gold triples', async () => {
  const pred = fileWith([
    {
      text: 'Mira Tesk runs Orlo',
      predict: [['Mira', 'runs', 'Orlo']],
      truth: [['Mira Tesk', 'runs', 'Orlo']],
    },
    { text: 'a b', triple_list_pred: [], triple_list_gold: [{ subject: 'a', relation: 'r', object: 'b' }] },
  ]);
  expect((await birte(['score', '--pred', pred, '--match', 'Partial'])).stdout).toMatch(
    /partial +1 +1 +2 +100.0 +50.0 +66.7/,
  );
});

test('score shows entities and each relation where asked', async () => {
  const [gold, pred] = ['Firm', 'Town'].map((type) =>
    fileWith(doccano('Ida joined Pavo', [0, 3], [11, 15, type])),
  );
  const { stdout } = await birte([
    'score',
    '--pred',
    pred,
    '--gold',
    gold,
    '--match',
    'boundary',
    '--by-relation',
  ]);
  expect(stdout).toMatch(/boundary +1 +1 +1 .*\nentities +1 +2 +2 .*\n\nrelation .*\nworks_for +1 +1 +1/);
});

test('a data convert that fails while writing leaves the earlier file', async () => {
  const cwd = folderWith({ 'in.json': records(2000), 'out.jsonl': 'earlier' });
  const command = ['-c', 'ulimit -f 64; exec "$@"', 'sh', process.execPath, commandPath];
  const { status } = spawnSync('sh', [...command, 'data', 'convert', 'in.json', '--out', 'out.jsonl'], {
    cwd,
    encoding: 'utf8',
  });
  expect(status).not.toBe(0);
  expect(readdirSync(cwd)).toEqual(['in.json', 'out.jsonl']);
  expect(readFileSync(join(cwd, 'out.jsonl'), 'utf8')).toBe('earlier');
});
