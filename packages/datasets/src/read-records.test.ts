import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { checkData, readDataset, readExamples, visitExamples } from './index.ts';
import { brief, fileWith, folderWith, record, records } from './testing/files.ts';
import { doccano, jsonLines, read, studioResult, studioTask } from './testing/tools.ts';

const [ida, ulf] = ['Ida joined Pavo.', 'Ulf joined Lorm.'];
const spans = [
  [0, 3],
  [11, 15],
];
const values = spans.map(([start, end]) => ({ start, end }));
const ann = 'T1\tName 0 3\tIda\nT2\tName 11 15\tPavo\nR1\tworks_for Arg1:T1 Arg2:T2\n';

test.for([
  ['NA', (label) => record(ida, ['Ida', label, 'Pavo'])],
  ['no relation', (label) => ({ text: ida, triples: [['Ida', label, 'Pavo']] })],
  ['NO_RELATION', (label) => ({ sentences: [['Ida', 'Pavo']], relations: [[[0, 0, 1, 1, label]]] })],
  ['None', (label) => ({ ...doccano(ida, ...spans), relations: [{ from_id: 0, to_id: 1, type: label }] })],
  ['N/A', (label) => `text,subject,relation,object\n${ida},Ida,${label},Pavo`],
])('the label %s is no triple', async ([label, write]) => {
  expect(await read(write(label))).toMatchObject({
    triples: [[]],
    notes: expect.stringContaining(`"${label}", which are no triples: 1`),
  });
  expect((await read(write('Nation'))).triples[0]).toHaveLength(1);
});

test.for([
  ['doccano', { 'a.jsonl': jsonLines(doccano(ida, ...spans), doccano(ulf)) }],
  ['brat', { 'a.txt': ida, 'a.ann': ann, 'b.txt': ulf, 'b.ann': '' }],
  [
    'Prodigy',
    {
      'a.jsonl': jsonLines(
        ...[
          [ida, 'accept'],
          [ulf, 'ignore'],
        ].map(([text, answer]) => ({
          text,
          answer,
          spans: [],
          relations: [{ label: 'r', head_span: values[0], child_span: values[1] }],
        })),
      ),
    },
  ],
  [
    'Label Studio',
    {
      'a.json': [
        studioTask(ida, ...values),
        { data: { text: ulf }, annotations: [], predictions: [{ result: studioResult(values) }] },
      ],
    },
  ],
])('a text that nobody has labelled in %s is left out and named', async ([, files]) => {
  expect(await checkData(folderWith(files))).toMatchObject({
    sentences: 1,
    triples: 1,
    notes: [expect.stringContaining('no annotation: 1')],
    faults: [{ kind: 'reading' }],
  });
});

test("a model's predictions read back, but are never trained on", async () => {
  const file = fileWith([
    {
      data: { text: ida, origin: { source: 'a.md', id: 3 } },
      predictions: [{ result: studioResult(values) }],
    },
  ]);
  const [example] = await readExamples(file);
  expect([example.source, example.id, brief(example)]).toEqual(['a.md', 3, ['Ida@0 works_for Pavo@11']]);
  await expect(readDataset(file)).rejects.toThrow('has no labelled texts');
});

test("each annotator's copy of a text makes one example with the others", async () => {
  const copies = {
    admin: [doccano(ida), doccano(ulf)],
    one: [doccano(ida, ...spans), doccano(ulf, ...spans)],
    two: [doccano(ida, ...spans), doccano(ulf, ...spans.toReversed())],
  };
  const numbered = Object.values(copies).map((list) =>
    jsonLines(...list.map((each, id) => ({ id, ...each }))),
  );
  const apart = folderWith(Object.fromEntries(numbered.map((content, index) => [`${index}.jsonl`, content])));
  for (const path of [apart, fileWith(numbered.join(''))]) {
    const report = await checkData(path);
    expect(report).toMatchObject({ sentences: 2, triples: 3, withoutTriples: 0 });
    expect(report.notes.join()).toContain('disagree with an earlier one, read as the triples of both: 1');
  }
  const bratCopies = folderWith({ 'one/a.txt': ida, 'one/a.ann': ann, 'two/a.txt': ida, 'two/a.ann': ann });
  expect(await checkData(bratCopies)).toMatchObject({ sentences: 1, triples: 1 });
});

test('content decides which files of a folder are data, and the others are named', async () => {
  const folder = folderWith({
    'grid2.txt': ida,
    'grid2.ann': ann,
    'blood_types.json': records(1),
    'relation.csv': `text,subject,relation,object\n${ulf},Ulf,joined,Lorm`,
    'batch.txt': jsonLines(...records(1, 1)),
    'words.json': { text: 4, tokens: 5 },
    'schema.csv': 'head_type,tail_type,relation,index\nA,B,r,0',
    'unlabelled.txt': 'Some prose.',
    'more.jsonl.gz': gzipSync('{}'),
    'README.md': 'Labels.',
  });
  expect(await checkData(folder)).toMatchObject({
    sentences: 4,
    notes: [
      'Not read, as they are not files of labelled texts: more.jsonl.gz, schema.csv, unlabelled.txt, words.json.',
    ],
  });
  await expect(
    checkData(folderWith({ 'a.json': records(1), 'b.json': { text: 'a', label: [] } })),
  ).rejects.toThrow('b.json, record 1');
  await expect(checkData(folderWith({ 'train.json': records(9), 'dev.json': { a: 1 } }))).rejects.toThrow(
    'dev.json, record 1',
  );
});

test('JSON and brat are read as UTF-16 and with CR line ends', async () => {
  const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');
  for (const content of [utf16(jsonLines(...records(2))), utf16(jsonLines(...records(2))).swap16()])
    expect((await read(content)).triples).toEqual([['Mira@0 joined Orlo0@12'], ['Mira@0 joined Orlo1@12']]);
  await expect(read(`${jsonLines(...records(2))}{}`.replaceAll('\n', '\r'))).rejects.toThrow(
    'record 3 (line 3)',
  );
  const folder = folderWith({ 'a.txt': utf16(ida), 'a.ann': ann.replaceAll('\n', '\r') });
  expect((await readExamples(join(folder, 'a.ann'))).map(brief)).toEqual([['Ida@0 works_for Pavo@11']]);
});

test.for([
  Buffer.from('text,subject,relation,object\nCafé Lorm,Café,in,Lorm', 'latin1'),
  gzipSync(jsonLines(...records(3))),
  Buffer.from('PK\x03\x04\x14\0\0\0'),
])('what is no text is refused with what to do (%#)', async (content) => {
  await expect(read(content)).rejects.toThrow(/"CSV UTF-8" in Excel.*unpack it/);
});

test.for(['triples', 'triple_list', 'spo_list', 'relation_list'])(
  '%s is counted before it is validated',
  async (key) => {
    await expect(read({ text: 'a', [key]: Array(20_001).fill(1) })).rejects.toThrow(
      'record 1 (line 1): a text may have',
    );
    await expect(read({ text: 'a', [key]: Array(20_000).fill(1) })).rejects.toThrow(`${key}[0]: expected`);
  },
);

test('our own records are visited as they arrive', async () => {
  const seen = [];
  async function* chunks() {
    for (const each of records(3)) {
      yield Buffer.from(jsonLines({ text: each.text, triples: each.triple_list }));
      seen.push('chunk');
    }
  }
  await visitExamples('input', (example, { record }) => seen.push(record), { stream: chunks() });
  expect(seen).toEqual([1, 'chunk', 2, 'chunk', 3, 'chunk']);
});
