// Times `birte report` on a database of the paper's 400 runs, each with 100 epochs and a test set of NYT's size.
// The runs are made up. With a folder as its argument, it keeps the database and the report there, and reuses them.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pickTables, tableRuns } from '@birte/experiments';
import { evaluate } from '@birte/metrics';
import { commandPath, seededRandom } from '@birte/platform';
import { datasetRef, madeUpPredictions, madeUpRun } from '@birte/report/testing/made-up-runs';
import { openResults } from '@birte/results';
import { timed } from './timed.ts';

const SENTENCES = 5000;
const SEEDS = [1, 2, 3, 4, 5];

function fill(home: string): void {
  const outcomes = Array.from({ length: 12 }, (_, seed) => {
    const predictions = madeUpPredictions(SENTENCES, 24, ['s2o', 'o2s'], seed);
    return { predictions, test: evaluate(predictions, 'exact', []) };
  });
  const random = seededRandom('outcomes');
  const store = openResults(home);
  for (const { dataset, request } of tableRuns(pickTables('2-7'), { profile: 'paper' }))
    for (const seed of SEEDS) {
      const { predictions, test } = random.pick(outcomes);
      const { result, ...plan } = madeUpRun({ ...request, seed }, datasetRef(dataset), test, 100);
      store.record({ plan, log: '', status: 'done', result: { ...result, predictions } });
    }
  store.close();
}

const kept = process.argv[2];
const home = kept ?? mkdtempSync(join(tmpdir(), 'birte-bench-'));
try {
  if (!existsSync(join(home, 'results.db'))) fill(home);
  const birte = (...args: string[]): string =>
    execFileSync(process.execPath, [commandPath, ...args], {
      env: { ...process.env, BIRTE_HOME: home },
      encoding: 'utf8',
    });
  // Fills Node's compile cache, which is not what is timed.
  birte('--version');
  for (const errors of ['some', 'some', 'some', 'all', 'none']) {
    const [seconds, output] = await timed(() =>
      birte('report', '--json', '--errors', errors, '--out', join(home, `report-${errors}`)),
    );
    const { page, editions } = JSON.parse(output) as { page: string; editions: { runs: number }[] };
    const megabytes = statSync(page).size / 1e6;
    console.log(
      `${editions[0].runs} runs of ${SENTENCES} sentences, --errors ${errors}: ${seconds.toFixed(2)} s, page ${megabytes.toFixed(1)} MB`,
    );
  }
} finally {
  if (!kept) rmSync(home, { recursive: true, force: true });
}
