import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '@birte/platform/testing/scratch';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatExport, readExport } from './export-file.ts';
import { openResults } from './store.ts';
import { madeUpPlan, madeUpResult } from './testing/made-up-runs.ts';

const fixture = (name) => join(import.meta.dirname, 'fixtures', name);
const line = readFileSync(fixture('export-1.jsonl'), 'utf8');

function finished(plan = madeUpPlan()) {
  const result = madeUpResult();
  delete result.predictions;
  return { ...plan, status: 'done', error: null, result };
}

function readText(text, folder = scratchFolder()) {
  writeFileSync(join(folder, 'runs.jsonl'), text);
  return readExport(join(folder, 'runs.jsonl'));
}

test('an export keeps the counts of any relation, and exports again as it was', async () => {
  const folder = scratchFolder();
  const name = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.constantFrom('__proto__', 'host', 'path', 'loss', '/a/b', '7'),
  );
  const counts = fc.record({ correct: fc.nat(), predicted: fc.nat(), gold: fc.nat() });
  const property = fc.property(fc.array(fc.tuple(name, counts)), async (relations) => {
    const run = finished();
    run.result.test.byRelation = Object.fromEntries(relations);
    const text = formatExport([run]);
    const read = await readText(text, folder);
    expect(Object.entries(read[0].result.test.byRelation)).toEqual(
      Object.entries(run.result.test.byRelation),
    );
    expect(formatExport(read)).toBe(text);
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test('an export names no host and no folder', () => {
  const plan = madeUpPlan({ overrides: { 'encoder.glove': '/home/someone/vectors.txt' } });
  const text = formatExport([finished(plan)]);
  expect(text).toContain('vectors.txt');
  expect(text).not.toMatch(/someone|private/);
});

test('the first versions of the export and of the database still open, and agree', async () => {
  const home = scratchFolder();
  copyFileSync(fixture('results-1.db'), join(home, 'results.db'));
  const store = openResults(home);
  const [exported] = await readExport(fixture('export-1.jsonl'));
  expect(store.findRun(exported.runId).result.test).toEqual(exported.result.test);
  expect(store.predictionsOf(exported.runId)).toHaveLength(1);
  expect(store.importRuns([exported])).toBe(0);
  store.close();
});

test('settings that this version lacks, a BOM, CRLF and empty lines do no harm', async () => {
  const runs = await readText(
    `\uFEFF${line.replace('"train":{', '"train":{"later":1,').trim()}\r\n\r\n${line}`,
  );
  expect(runs.map(({ spec }) => spec.train.later)).toEqual([1, undefined]);
});

test.for([
  [line.replace('"birteRun":1', '"birteRun":2'), /line 2: it has version 2, from a newer birte/],
  [line.replace('"bestEpoch":1', '"bestEpoch":"one"'), /line 2: result.bestEpoch/],
  ['{"text": "A sentence."}', /line 2: this is not a line from `birte runs export`/],
  [line.slice(0, 200), /runs.jsonl, line 2/],
])('a bad line is named with its cause (%#)', async ([bad, message]) => {
  await expect(readText(line + bad)).rejects.toThrow(message);
});
