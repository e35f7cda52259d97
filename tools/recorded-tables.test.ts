import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { scoresOf } from '@birte/metrics';
import { packageRoot } from '@birte/platform';
import { readExport } from '@birte/results';
import { expect, test } from 'vitest';
import { recordedTables } from './recorded-tables.ts';

const read = (path) => readFileSync(join(packageRoot, path), 'utf8');
const recorded = join(packageRoot, 'experiments', 'results');

test('the committed tables are those of the recorded runs; `npm run tables` rebuilds them', async () => {
  for (const [path, text] of await recordedTables()) expect(read(path), path).toBe(text);
});

test("the tables have five seeds of today's profile, and lack only the NYT family", () => {
  expect(read('docs/tables/paper.md')).not.toMatch(/[†‡§]/);
  const rows = read('docs/tables/unseen-triples.md').match(/^.*\| measured \|.*$/gm);
  expect(rows).toHaveLength(19);
  for (const row of rows) expect(row.match(/ 5 \|/g), row).toHaveLength(2);
});

test("the README's ablations are rows of Table 4", () => {
  const tables = read('docs/tables/paper.md').replaceAll(/[ *]/g, '');
  const rows = [
    ...read('README.md')
      .replaceAll(' ', '')
      .matchAll(/^\|`\w+`(\|.*±.*)$/gm),
  ];
  expect(rows.length).toBeGreaterThan(0);
  for (const [, figures] of rows) expect(tables).toContain(figures);
});

test.for(readdirSync(recorded).filter((name) => !name.startsWith('quick-webnlg')))(
  'docs/results.md has every run of %s, with its test F1',
  async (name) => {
    const lines = read('docs/results.md').split('\n');
    const runs = await readExport(join(recorded, name));
    expect(runs.length).toBeGreaterThan(0);
    for (const { runId, result } of runs) {
      const { f1 } = scoresOf(result.test.byMatch[result.test.match]);
      expect(lines.find((line) => line.includes(runId))).toContain(`**${(100 * f1).toFixed(1)}**`);
    }
  },
);
