import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { countOverlap, findDataset, loadDataset } from '@birte/datasets';
import { commandPath, packageRoot } from '@birte/platform';
import { publicData } from '@birte/platform/testing/public-data';
import { scratchFolder } from '@birte/platform/testing/scratch';
import { datasetRef, seedsScoring } from '@birte/report/testing/made-up-runs';
import { openResults } from '@birte/results';
import { describe, expect, it } from 'vitest';
import { birte } from './testing/birte.ts';

function project(runs = [], settings = {}) {
  const cwd = scratchFolder();
  const env = { BIRTE_HOME: join(cwd, 'home'), BIRTE_CACHE: join(cwd, 'cache'), BIRTE_DATA: '', ...settings };
  const store = openResults(env.BIRTE_HOME);
  store.importRuns(runs);
  store.close();
  return {
    cwd,
    run: (...args) => birte(args, { cwd, env }),
    read: (path) => readFileSync(join(cwd, path), 'utf8'),
  };
}

describe('birte report', () => {
  it('writes every table before any run has finished', async () => {
    const { cwd, run } = project();
    expect(await run('report')).toMatchObject({
      status: 0,
      stderr: expect.stringContaining('No run has finished'),
    });
    const names = [1, 2, 3, 4, 5, 6, 7].flatMap((id) =>
      ['md', 'tex', 'csv'].map((kind) => `table-${id}.${kind}`),
    );
    expect(readdirSync(join(cwd, 'report'))).toEqual(expect.arrayContaining([...names, 'index.html']));
  });

  it("rebuilds the database's tables from an export, and removes only its own outdated files", async () => {
    const sample = await findDataset('sample');
    const { cwd, run, read } = project([
      ...seedsScoring({}, datasetRef('webnlg'), [80, 82]),
      ...seedsScoring({}, sample, [50]),
    ]);
    const { editions } = JSON.parse((await run('report', '--json')).stdout);
    expect(editions).toEqual([
      { folder: 'report', profile: 'quick', dataset: null, runs: 2 },
      { folder: 'report/quick-sample', profile: 'quick', dataset: 'sample', runs: 1 },
    ]);
    const { train, test } = (await loadDataset(sample)).splits;
    expect(read('report/quick-sample/table-1.md')).toContain(
      `| SEO | counted | ${countOverlap(train).seo} | ${countOverlap(test).seo} |`,
    );
    const table = read('report/table-2.md');
    expect(table).toContain('81.0 ±1.4');

    mkdirSync(join(cwd, 'recorded'));
    await run('runs', 'export', '--dataset=webnlg', '--out', 'recorded/webnlg.jsonl');
    writeFileSync(join(cwd, 'report/notes.md'), 'mine');
    expect((await run('report', '--from', 'recorded')).status).toBe(0);
    expect([read('report/table-2.md'), read('report/notes.md')]).toEqual([table, 'mine']);
    expect(existsSync(join(cwd, 'report/quick-sample'))).toBe(false);
  });

  it('keeps a file whole if its successor cannot be written', async () => {
    const { cwd, run, read } = project();
    await run('report');
    const page = read('report/index.html');
    // In blocks of 512 bytes: every table fits, and the page does not.
    const script = `ulimit -f ${Math.floor(page.length / 1024)}; exec "$@"`;
    const { signal } = spawnSync(
      'sh',
      [
        '-c',
        script,
        'sh',
        process.execPath,
        commandPath,
        'report',
        '--from',
        join(packageRoot, 'packages/results/src/fixtures/export-1.jsonl'),
      ],
      { cwd, encoding: 'utf8' },
    );
    expect(signal).toBe('SIGXFSZ');
    expect(read('report/index.html')).toBe(page);
    expect(read('report/.report-files')).toContain('configurations.md');
  });

  it('counts Table 1 from the benchmarks at hand', async (context) => {
    const { run, read } = project([], { BIRTE_DATA: publicData(context, 'benchmarks') });
    await run('report');
    expect(read('report/table-1.md')).toMatch(
      /\| SEO \| counted \| \d* \| 1297 \| 3402 \| 457 \| \d* \| 742 \| \d* \| 1 \|/,
    );
  });

  it.each([
    [['--from', 'absent.jsonl'], 'Cannot read absent.jsonl'],
    [['--from', 'home'], 'home has no .jsonl file'],
    [['--out', 'home/results.db'], 'Cannot write the report to home/results.db'],
  ])('refuses %j', async (flags, message) => {
    expect(await project().run('report', ...flags)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message),
    });
  });
});
