import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { basename, join } from 'node:path';
import { publicData } from '@birte/platform/testing/public-data';
import { scratchFolder } from '@birte/platform/testing/scratch';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import {
  catalog,
  catalogName,
  DatasetUnavailable,
  fetchFiles,
  findDataset,
  readCatalogSplit,
  readDataset,
} from './index.ts';
import { folderWith, records } from './testing/files.ts';

afterEach(() => vi.unstubAllEnvs());

/** Points downloads at a local server and an empty cache. */
async function mirror(bodyOf, data = '') {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request.url);
    response.end(bodyOf(basename(request.url)));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  const cache = scratchFolder();
  vi.stubEnv('BIRTE_DATA_MIRROR', `http://127.0.0.1:${server.address().port}`);
  vi.stubEnv('BIRTE_CACHE', cache);
  vi.stubEnv('BIRTE_DATA', data);
  return { server, requests, cache };
}

async function unavailable(name) {
  const error = await findDataset(name).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(DatasetUnavailable);
  return error.message;
}

test('names ignore case and spelling', () => {
  const given = ['WebNLG*', 'webnlg_star', 'NYT', 'Wiki-KBP', 'ace04-5', 'Sample', './nyt', 'other'];
  expect(given.map(catalogName)).toEqual([
    'webnlg-star',
    'webnlg-star',
    'nyt',
    'wiki-kbp',
    'ace04-5',
    'sample',
    undefined,
    undefined,
  ]);
});

test('a dataset is downloaded once, and is the same as in BIRTE_DATA', async (context) => {
  const benchmarks = publicData(context, 'benchmarks');
  const { requests } = await mirror((file) => readFileSync(join(benchmarks, 'webnlg-star', file)));
  const ref = await findDataset('WebNLG*');
  expect(ref).toMatchObject({
    name: 'webnlg-star',
    label: 'WebNLG*',
    origin: 'catalog',
    path: null,
    match: 'exact',
  });
  expect(await findDataset('webnlg-star')).toEqual(ref);
  expect(requests).toEqual(['train', 'dev', 'test'].map((split) => `/WebNLG_star/${split}.json`));
  vi.stubEnv('BIRTE_DATA', benchmarks);
  expect(await findDataset('webnlg-star')).toEqual(ref);
});

test('fetching completes a partial copy without writing to BIRTE_DATA', async (context) => {
  const bodyOf = (file) => readFileSync(publicData(context, 'benchmarks', 'webnlg', file));
  const data = folderWith({ 'webnlg/dev.json': bodyOf('dev.json'), 'webnlg/test.json': bodyOf('test.json') });
  const { requests } = await mirror(bodyOf, data);
  expect(await unavailable('webnlg')).toContain(join(data, 'webnlg', 'train.json'));
  expect(await readCatalogSplit('webnlg', 'train')).toBeNull();
  expect(await readCatalogSplit('webnlg', 'dev')).toHaveLength(500);
  expect(requests).toEqual([]);
  await fetchFiles(catalog.find(({ name }) => name === 'webnlg'));
  expect(requests).toEqual(['/WebNLG/train.json']);
  expect((await readDataset('webnlg')).splits.train).toHaveLength(5019);
  expect(readdirSync(join(data, 'webnlg'))).toEqual(['dev.json', 'test.json']);
});

test('other bytes are never taken for a benchmark', async () => {
  const { cache } = await mirror(() => '[]', folderWith({ 'nyt10/test.json': records(1) }));
  expect(await unavailable('nyt11')).toContain('does not have its expected checksum');
  expect(readdirSync(join(cache, 'datasets', 'nyt11'))).toEqual([]);
  expect(await unavailable('nyt10')).toContain('is not the published test split of NYT10');
});

test('a source that cannot be reached is named', async () => {
  const { server } = await mirror(() => '');
  await once(server.close(), 'close');
  expect(await unavailable('nyt')).toMatch(/NYT lacks train.json. Cannot reach http:\/\/127.0.0.1/);
});

test('the user supplies Wiki-KBP and the folds of ACE04', async () => {
  await mirror(
    () => '',
    folderWith({ 'ace04-2/train.json': records(10), 'ace04-2/test.json': records(2, 10) }),
  );
  expect(await readDataset('ace04-2')).toMatchObject({
    label: 'ACE04 fold 2',
    origin: 'catalog',
    match: 'partial',
  });
  expect(await unavailable('wiki-kbp')).toContain('in a folder named wiki-kbp');
});

test('the typed benchmarks come from their own source, with their rules and types', async (context) => {
  const { requests } = await mirror((file) =>
    readFileSync(publicData(context, 'benchmarks', 'conll04', file.replace('_triples', ''))),
  );
  expect(await readDataset('CoNLL04')).toMatchObject({
    match: 'strict',
    entityTypes: ['Loc', 'Org', 'Other', 'Peop'],
  });
  expect(requests[0]).toBe('/CONLL04/train_triples.json');
  vi.stubEnv('BIRTE_DATA', publicData(context, 'benchmarks'));
  expect(await findDataset('scierc')).toMatchObject({ label: 'SciERC', match: 'boundary' });
});
