import { appendFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { checksumOfBytes } from './checksum.ts';
import { findDataset, loadDataset, readDataset, summariseForTraining } from './index.ts';
import { findSplitFiles } from './split-files.ts';
import { fileWith, folderWith, record, records } from './testing/files.ts';

const sizes = ({ splits }) => Object.values(splits).map((examples) => examples.length);
const texts = (examples) => [...new Set(examples.map(({ text }) => text))].sort();

test('a folder is read by the split in each name, without the files kept beside them', async () => {
  const folder = folderWith({
    'train_triples.json': records(5),
    'val_triples.json': records(2, 5),
    'test_triples.json': [record('a b', ['a', 'new', 'b'])],
    'test_triples_epo.json': records(1),
    'train_dev.json': records(7),
    'rel2id.json': [{ joined: 0 }],
  });
  const dataset = await readDataset(folder);
  expect(dataset).toMatchObject({ origin: 'user', path: folder, relations: ['joined'] });
  expect(sizes(dataset)).toEqual([5, 2, 1]);
  expect(dataset.notes).toEqual([expect.stringContaining('test_triples_epo.json, train_dev.json')]);
  expect(summariseForTraining(dataset, 'nearest').at(-1)).toContain('train lacks their relation: 1 ("new")');
});

test('a split may be a folder of parts, but two files for one split are ambiguous', async () => {
  const parts = { 'train/a.json': records(10), 'train/b.json': records(10, 10), 'Test.JSON': records(3, 20) };
  const [train, dev, test] = sizes(await readDataset(folderWith(parts)));
  expect([train + dev, test]).toEqual([20, 3]);
  await expect(findDataset(folderWith({ 'train.json': [], 'train.csv': '' }))).rejects.toThrow(
    'more than one train file',
  );
  await expect(findDataset(folderWith({ 'dev.json': [] }))).rejects.toThrow('has no training file');
  await expect(findDataset('webnlgg')).rejects.toThrow(/no file, folder or dataset "webnlgg".*webnlg-star/);
});

test('missing splits are made by text, whatever the order of the records', async () => {
  const all = [...records(50), ...records(50)];
  const [one, other] = await Promise.all([all, all.toReversed()].map((each) => readDataset(fileWith(each))));
  expect(sizes(one)).toEqual([80, 16, 4]);
  expect(Object.values(one.splits).flatMap(texts)).toHaveLength(50);
  expect(Object.values(other.splits).map(texts)).toEqual(Object.values(one.splits).map(texts));
  expect(one.notes).toEqual([
    expect.stringContaining('no dev split'),
    expect.stringContaining('no test split'),
  ]);
});

test('texts without triples stay as negatives, and each made split gets triples', async () => {
  const dataset = await readDataset(
    fileWith([...records(3), ...records(40, 3).map(({ text }) => record(text))]),
  );
  expect(Object.values(dataset.splits).flat()).toHaveLength(43);
  expect(
    Object.values(dataset.splits).map((examples) => examples.flatMap(({ triples }) => triples).length),
  ).toEqual([1, 1, 1]);
  await expect(readDataset(fileWith(records(2)))).rejects.toThrow('too few texts with triples (2)');
});

test('the checksum follows the content and its split, not its place', async () => {
  const [a, b] = [records(5), records(5, 5)];
  const paths = [
    fileWith(a),
    folderWith({ 'train.jsonl': a }),
    fileWith(b),
    folderWith({ 'train.json': a, 'dev.json': b }),
    folderWith({ 'train.json': a, 'test.json': b }),
  ];
  const refs = await Promise.all(paths.map(findDataset));
  expect(refs[0].checksum).toBe(refs[1].checksum);
  expect(new Set(refs.map(({ checksum }) => checksum)).size).toBe(4);
  appendFileSync(paths[0], JSON.stringify(b));
  await expect(loadDataset(refs[0])).rejects.toThrow('has changed since the run was planned');
});

test.for([
  [[record('a')], records(1), 'its training split has no triples'],
  [[record('a', ['a', 'r', 'Tesk Ltd'])], records(1), 'the object "Tesk Ltd" is not in the text'],
  [records(1), [record('a')], 'has no triples, so no epoch could be chosen'],
])('training refuses data on which F1 would stay at zero (%#)', async ([train, dev, message]) => {
  const dataset = await readDataset(
    folderWith({ 'train.json': train, 'dev.json': dev, 'test.json': records(1) }),
  );
  expect(() => summariseForTraining(dataset, 'nearest')).toThrow(message);
});

test('labelling more moves no earlier text to another split', async () => {
  const [before, after] = await Promise.all([200, 230].map((count) => readDataset(fileWith(records(count)))));
  for (const split of ['train', 'dev', 'test']) {
    expect(before.splits[split].length).toBeGreaterThan(10);
    expect(texts(after.splits[split])).toEqual(expect.arrayContaining(texts(before.splits[split])));
  }
});

test('among few texts every split has triples, and no text that was trained on is later held out', async () => {
  const trained = new Set();
  for (let count = 3; count < 25; count++) {
    const { train, dev, test } = (await readDataset(fileWith(records(count, 100)))).splits;
    expect(Math.min(train.length, dev.length, test.length)).toBeGreaterThan(0);
    expect(texts([...dev, ...test]).filter((text) => trained.has(text))).toEqual([]);
    for (const text of texts(train)) trained.add(text);
  }
});

test('the bytes alone pin data that is taken as it stands, and otherwise the examples count too', async () => {
  const isByBytes = async (train) => {
    const folder = folderWith({ 'train.csv': train, 'dev.json': records(1), 'test.json': records(1) });
    return (await findDataset(folder)).checksum === (await checksumOfBytes(findSplitFiles(folder).files));
  };
  const table = 'text,subject,relation,object\na b,a,r,b\n';
  for (const plain of [records(2), table, `${table}a b,b,None,a\ntext,subject,relation,object`])
    expect(await isByBytes(plain)).toBe(true);
  const shaped = [
    [record('a b', ['a', 'r', 'b'], ['a', 'r', 'absent'])],
    [record('a b', ['a', 'r', 'b'], ['b', 'None', 'a'])],
    { text: 'a b', triples: [[{ text: 'a', type: 'A' }, 'r', 'b']] },
    `${table}text,object,relation,subject\nc d,c,r,d`,
    `${table}---,---,---,---`,
  ];
  for (const train of shaped) expect(await isByBytes(train)).toBe(false);
  const file = fileWith(records(5));
  expect((await findDataset(file)).checksum).not.toBe(await checksumOfBytes({ all: [file] }));
});

test('the summary says so when the labels allow no recall', async () => {
  const cut = [record('Idas Pavos', ['Ida', 'runs', 'Pavo'])];
  const dataset = await readDataset(folderWith({ 'train.json': cut, 'dev.json': cut, 'test.json': cut }));
  expect(summariseForTraining(dataset, 'nearest').join()).toMatch(/expect F1 to stay at 0.* 1 cut a word/);
});
