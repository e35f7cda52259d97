import { basename } from 'node:path';
import { publicData } from '@birte/platform/testing/public-data';
import { expect, onTestFinished, test, vi } from 'vitest';
import { checkData, countOverlap, readCatalogSplit, readDataset, summariseForTraining } from './index.ts';
import { fileWith, folderWith, record, records } from './testing/files.ts';

test('every triple that cannot be aligned is named with its record, entity and cause', async () => {
  const file = fileWith([
    record('Ana left Belem.', ['Ana', 'left', 'Belém'], ['Ana', 'left', 'Belém']),
    record(
      'Mira runs A.C. Orlo',
      ['Mira', 'runs', 'Tesk Ltd'],
      ['mira', 'runs', 'AC Orlo'],
      ['Mira', 'runs', 'Orlo'],
      ['Mir', 'runs', 'Orlo'],
    ),
    record('Nothing.'),
  ]);
  const report = await checkData(file);
  expect(report).toMatchObject({
    sentences: 3,
    triples: 5,
    relations: 2,
    unaligned: 2,
    accentDiffers: 1,
    insideWord: 1,
    withoutTriples: 1,
  });
  expect(report).toMatchObject({
    normal: 0,
    seo: 1,
    epo: 1,
    words: { median: 4, max: 7 },
    recallCeiling: { nearest: 0.2 },
  });
  expect(report.problems.map(({ record, entity, cause }) => `${record} ${entity} ${cause}`)).toEqual([
    '2 Tesk Ltd is not in the text',
    '2 mira is in the text only in another letter case',
    '2 AC Orlo is in the text only with other spaces or punctuation',
  ]);
});

test('nested entities lower the ceiling of the nearest decoder, and shared texts are counted', async () => {
  const nested = record(
    'Vell City Council met in Dorn.',
    ['Vell City Council', 'in', 'Dorn'],
    ['Vell City', 'in', 'Dorn'],
  );
  const folder = folderWith({ 'train.json': [nested], 'dev.json': records(1), 'test.json': [nested] });
  const report = await checkData(folder);
  expect(report.splits.train.recallCeiling).toEqual({ nearest: 0.5, nested: 1 });
  expect(report.sharedTexts).toEqual([{ splits: ['train', 'test'], texts: 1 }]);
  const dataset = await readDataset(folder);
  expect(summariseForTraining(dataset, 'nearest').join('\n')).toMatch(
    /train 50.0%.*\n.*decoder=nested raises it to 100.0%/,
  );
  expect(summariseForTraining(dataset, 'nested').join()).not.toContain('ceiling');
});

function useBenchmarks(context) {
  vi.stubEnv('BIRTE_DATA', publicData(context, 'benchmarks'));
  onTestFinished(() => vi.unstubAllEnvs());
}

test.for([
  ['webnlg-star', 703, 1581, 246, 26, 457],
  ['nyt-star', 5000, 8110, 3266, 978, 1297],
  ['nyt10', 4006, 5859, 2963, 715, 742],
  ['nyt11', 369, 370, 368, 0, 1],
  ['webnlg', 703, 1607, 254, 6, 448],
  ['nyt', 5000, 8120, 3136, 1168, 1273],
])(
  'the overlap classes of the %s test split',
  async ([name, sentences, triples, normal, epo, seo], context) => {
    useBenchmarks(context);
    expect(countOverlap(await readCatalogSplit(name, 'test'))).toEqual({
      sentences,
      triples,
      normal,
      epo,
      seo,
    });
  },
);

test('the known flaws of NYT and WebNLG are found', async (context) => {
  const nyt = await checkData(publicData(context, 'benchmarks', 'nyt', 'test.json'));
  expect(nyt).toMatchObject({ accentDiffers: 44, unaligned: 0 });
  const webnlg = await checkData(publicData(context, 'benchmarks', 'webnlg'));
  expect(webnlg.splits.test.recallCeiling.nearest).toBe((1607 - 13) / 1607);
  expect(webnlg.unseenRelations).toContainEqual(expect.objectContaining({ split: 'test', triples: 5 }));
});

test('every other count of a fault has its records named', async () => {
  const train = [
    record('Ida left Belem.', ['Ida', 'left', 'Belém']),
    record('Idas left Lorm.', ['Ida', 'left', 'Lorm']),
    record('Lorm Zoo Trust left Vik.', ['Lorm Zoo Trust', 'left', 'Vik'], ['Lorm Zoo', 'left', 'Vik']),
    {
      text: 'Ulf left Vik.',
      entities: [{ text: 'Bo', type: 'Name' }],
      triples: [[{ text: 'Ulf', start: 7 }, 'left', 'Vik']],
    },
  ];
  const { faults } = await checkData(
    folderWith({
      'train.json': train,
      'test.json': [record('a'), record('Ulf left Vik.', ['Ulf', 'fled', 'Vik'])],
    }),
  );
  expect(faults.map(({ file, record, kind }) => `${basename(file)} ${record} ${kind}`)).toEqual([
    'train.json 1 accentDiffers',
    'train.json 2 insideWord',
    'train.json 3 unreachable',
    'train.json 4 absentEntity',
    'train.json 4 reading',
    'test.json 2 sharedTexts',
    'test.json 2 unseenRelations',
  ]);
});
