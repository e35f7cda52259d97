// Gathers Table 1's input from the data that is at hand. It downloads nothing.
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { RESULTS_VERSION } from '@birte/config';
import { catalog, countOverlap, type DatasetRef, loadDataset, readCatalogSplit } from '@birte/datasets';
import { buildOnce, cacheFolder, notice, UserError } from '@birte/platform';
import type { StoredRun } from '@birte/results';
import { uniqueBy } from './grouping.ts';
import { type DatasetCounts, describedDatasets } from './tables/dataset-table.ts';

type Splits = DatasetCounts['splits'];

class NotAtHand extends Error {}

/** Reading NYT takes longer than the rest of a report, so counts are kept under their content's checksum. */
async function remembered(checksum: string, count: () => Promise<Splits>): Promise<Splits> {
  const folder = join(cacheFolder(), 'counts', `${RESULTS_VERSION}-${checksum.replace(/\W/g, '')}`);
  try {
    await buildOnce(folder, async (draft) =>
      writeFile(join(draft, 'counts.json'), JSON.stringify(await count())),
    );
    return JSON.parse(await readFile(join(folder, 'counts.json'), 'utf8')) as Splits;
  } catch (error) {
    if (error instanceof UserError) notice(`Table 1 leaves out a dataset: ${error.message}`);
    else if (!(error instanceof NotAtHand)) throw error;
    return {};
  }
}

async function countBenchmark(name: string): Promise<DatasetCounts> {
  const splits: Splits = {};
  const pins = catalog.find((entry) => entry.name === name)?.download?.gitBlobSha1;
  for (const split of ['train', 'test'] as const) {
    const count = async (): Promise<Splits> => {
      const examples = await readCatalogSplit(name, split);
      if (!examples) throw new NotAtHand();
      return { [split]: countOverlap(examples) };
    };
    if (pins) Object.assign(splits, await remembered(pins[split], count));
  }
  return { name, checksum: null, splits };
}

async function countOwn(dataset: DatasetRef): Promise<DatasetCounts> {
  const splits = await remembered(dataset.checksum, async () => {
    // An export does not say where a user's dataset lay.
    if (dataset.origin === 'user' && dataset.path === null) throw new NotAtHand();
    const { train, test } = (await loadDataset(dataset)).splits;
    return { train: countOverlap(train), test: countOverlap(test) };
  });
  return { name: dataset.name, checksum: dataset.checksum, splits };
}

/** Counts the benchmarks of the paper's Table 1, and the runs' other datasets. */
export async function countDatasets(runs: StoredRun[]): Promise<DatasetCounts[]> {
  const own = runs.filter(
    ({ status, dataset }) => status === 'done' && ['sample', 'user'].includes(dataset.origin),
  );
  const counts: DatasetCounts[] = [];
  for (const name of describedDatasets) counts.push(await countBenchmark(name));
  for (const { dataset } of uniqueBy(own, ({ dataset }) => `${dataset.checksum} ${dataset.name}`))
    counts.push(await countOwn(dataset));
  return counts;
}
