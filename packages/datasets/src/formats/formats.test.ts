import { join } from 'node:path';
import { publicData } from '@birte/platform/testing/public-data';
import { describe, expect, test } from 'vitest';
import { checkData, countOverlap, readDataset, readExamples, toJsonLine } from '../index.ts';
import { brief, fileWith, folderWith, record } from '../testing/files.ts';

// The subject is at 3 in code points and at 5 in UTF-16 units. The second Orlo shows that offsets are kept.
const text = '🎉🎉 Mira Tesk joined Orlo , Orlo';
const tokens = text.split(' ');
const [searched, given] = [['Mira Tesk@5 joined Orlo@22'], ['Mira Tesk@5 joined Orlo@29']];
const labelled = (id, start, label) => ({
  id,
  type: 'labels',
  to_name: 'text',
  value: { start, end: start + label.length, text: label },
});
const task = (shift, relation = {}) => ({
  data: { source: 'news', text },
  annotations: [
    {
      result: [
        labelled('a', 3 + shift, 'Mira Tesk'),
        labelled('b', 27 + shift, 'Orlo'),
        { type: 'relation', from_id: 'a', to_id: 'b', labels: ['joined'], ...relation },
      ],
    },
  ],
});

test.for([
  ['triple_list', record(text, ['Mira Tesk', 'joined', 'Orlo']), searched],
  [
    'birte',
    {
      text,
      triples: [{ subject: 'Mira Tesk', relation: 'joined', object: { text: 'Orlo', start: 29, end: 33 } }],
    },
    given,
  ],
  [
    'CopyRE',
    {
      sentText: text,
      relationMentions: ['joined', 'None'].map((label) => ({ em1Text: 'Mira Tesk', em2Text: 'Orlo', label })),
    },
    searched,
  ],
  [
    'HRL',
    {
      sentext: text,
      entities: [],
      relations: ['joined', 'None'].map((rtext) => ({ em1: 'Mira Tesk', em2: 'Orlo', rtext })),
    },
    searched,
  ],
  [
    'TPLinker',
    {
      text,
      relation_list: [
        {
          subject: 'Mira Tesk',
          predicate: 'joined',
          object: 'Orlo',
          subj_char_span: [3, 12],
          obj_char_span: [27, 31],
        },
      ],
    },
    given,
  ],
  [
    'SpERT',
    {
      tokens,
      entities: [
        { start: 6, end: 7 },
        { start: 1, end: 3 },
      ],
      relations: [{ head: 1, tail: 0, type: 'joined' }],
    },
    given,
  ],
  ['DyGIE', { sentences: [['Hi', '.'], tokens], relations: [[], [[3, 4, 8, 8, 'joined']]] }, given],
  ['DuIE', { text, spo_list: [{ subject: 'Mira Tesk', predicate: 'joined', object: 'Orlo' }] }, searched],
  [
    'DuIE',
    { text, spo_list: [{ subject: 'Mira Tesk', predicate: 'joined', object: { '@value': 'Orlo' } }] },
    searched,
  ],
  [
    'doccano',
    {
      text,
      entities: [
        { id: 7, start_offset: 5, end_offset: 14 },
        { id: 8, start_offset: 29, end_offset: 33 },
      ],
      relations: [{ from_id: 7, to_id: 8, type: 'joined' }],
    },
    given,
  ],
  ['Label Studio', [task(0)], given],
  ['Label Studio', [task(2)], given],
  [
    'table',
    `sentence,relation,head,head_offset,tail,tail_offset\n"${text}",joined,Mira Tesk,3,Orlo,27`,
    given,
  ],
  ['table', `text\tsubject\trelation\tobject\n${text}\tMira Tesk\tjoined\tOrlo\n`, searched],
])('%s is recognised by its content (%#)', async ([name, content, expected]) => {
  const file = fileWith(content, 'data.txt');
  const example = (await readExamples(file)).at(-1);
  expect([example.text, brief(example)]).toEqual([text, expected]);
  const notes = ['CopyRE', 'HRL'].includes(name)
    ? [expect.stringContaining('"None", which are no triples: 1')]
    : [];
  expect(await checkData(file)).toMatchObject({ formats: [name], notes });
});

test('Label Studio has directions, several labels, and tasks that nobody labelled', async () => {
  const tasks = [
    task(0, { direction: 'left', labels: ['a', 'b'] }),
    task(0, { direction: 'bi' }),
    task(0, { labels: ['no_relation'] }),
  ];
  const file = fileWith([...tasks, { data: { text }, annotations: [{ result: [], was_cancelled: true }] }]);
  expect((await readExamples(file)).map(brief)).toEqual([
    ['Orlo@29 a Mira Tesk@5', 'Orlo@29 b Mira Tesk@5'],
    [...given, 'Orlo@29 joined Mira Tesk@5'],
    [],
  ]);
  expect((await checkData(file)).notes.join()).toContain('texts left out because they have no annotation: 1');
});

test.for(['\n', '\r\n'])('brat follows events to their triggers, in a text saved with %j', async (end) => {
  const annotations = [
    'T1\tPerson 5 14\tMira Tesk',
    'T2\tAct 15 21\tjoined',
    'E1\tAct:T2',
    'A1\tSure E1',
    'R1\tdid Arg1:T1 Arg2:E1\t',
  ];
  const folder = folderWith({ 'a.txt': `.${end}${text}`, 'a.ann': annotations.join(end) });
  for (const name of ['a.ann', 'a.txt'])
    expect((await readExamples(join(folder, name))).map(brief)).toEqual([['Mira Tesk@7 did joined@17']]);
});

describe('real files', () => {
  test.for([
    ['copyre/nyt_dev_sample.jsonl', 200, 307],
    ['copyre/nyt11_cotype_test.jsonl', 395, 396],
    ['tplinker/webnlg_valid_sample.json', 100, 256],
    ['tplinker/nyt_star_test_sample.json', 100, 300],
    ['prgc/val_triples.json', 100, 256],
    ['duie/duie1_dev_sample.jsonl', 200, 429],
    ['duie/duie2_train_sample.jsonl', 200, 336],
    ['deepke/valid_sample.csv', 200, 200],
    ['doccano/official_example.json', 1, 3],
    ['label-studio/export.json', 100, 141],
  ])('%s has its counts, and converts without loss', async ([name, sentences, triples], context) => {
    const file = publicData(context, 'formats', name);
    expect(await checkData(file)).toMatchObject({ sentences, triples, unaligned: 0 });
    const examples = await readExamples(file);
    expect(await readExamples(fileWith(examples.map(toJsonLine).join('')))).toEqual(examples);
  });

  test('brat gives a triple for each of its 552 relation lines and 144 event arguments', async (context) => {
    const { splits } = await readDataset(publicData(context, 'formats', 'brat'));
    const entities = Object.values(splits)
      .flat()
      .flatMap((example) => example.entities);
    expect(new Set(entities.map(({ type }) => type)).size).toBe(20);
    const found = Object.values(splits)
      .flat()
      .flatMap(({ text, triples }) =>
        triples.map(({ object }) => text.slice(object.start, object.end) === object.text),
      );
    expect(found).toEqual(Array(552 + 144).fill(true));
  });

  test('the SpERT and DyGIE copies of SciERC agree, the case of labels aside', async (context) => {
    const [spert, dygie] = await Promise.all(
      ['spert', 'dygie'].map((name) => readDataset(publicData(context, 'formats', name))),
    );
    const counts = Object.values(spert.splits).map((examples) => [
      countOverlap(examples).sentences,
      examples.flatMap(brief).length,
    ]);
    expect(counts).toEqual([
      [1861, 3219],
      [275, 455],
      [551, 974],
    ]);
    const lines = ({ splits }) =>
      Object.values(splits)
        .flat()
        .map(({ text, triples }) => [text, ...brief({ triples })].join().toUpperCase());
    expect(lines(dygie)).toEqual(lines(spert));
  });
});
