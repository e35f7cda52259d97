import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { checkData, readDataset, readExamples, toJsonLine, UNTYPED } from '../index.ts';
import { brief, fileWith, folderWith } from '../testing/files.ts';
import { doccano, jsonLines, read, studioTask, typesOf } from '../testing/tools.ts';

const text = 'Ida Renk joined Pavo in Lorm';
const token = text.split(' ');
const spans = [
  [0, 8, 'Person'],
  [16, 20, 'Firm'],
  [24, 28, 'Town'],
];
const tokenSpans = [
  [0, 2, 'Person'],
  [3, 4, 'Firm'],
  [5, 6, 'Town'],
];
const all = ['Ida Renk@0 Person', 'Pavo@16 Firm', 'Lorm@24 Town'];
const [person, firm, town] = spans.map(([start, end, label]) => ({ start, end, label }));
const pair = (relation, [start, stop, type]) => ({
  token,
  relation,
  subj_start: 0,
  subj_end: 1,
  subj_type: 'Person',
  obj_start: start,
  obj_end: stop - 1,
  obj_type: type,
});

const formats = [
  [
    'birte',
    {
      text,
      entities: spans.map(([start, end, type]) => ({ text: text.slice(start, end), type })),
      triples: [['Ida Renk', 'works_for', 'Pavo']],
    },
  ],
  [
    'SpERT',
    {
      tokens: token,
      entities: tokenSpans.map(([start, end, type]) => ({ start, end, type })),
      relations: [{ head: 0, tail: 1, type: 'works_for' }],
    },
  ],
  [
    'DyGIE',
    {
      sentences: [token],
      ner: [tokenSpans.map(([start, end, type]) => [start, end - 1, type])],
      relations: [[[0, 1, 3, 3, 'works_for']]],
    },
  ],
  ['doccano', doccano(text, ...spans)],
  ['Label Studio', studioTask(text, ...spans.map(([start, end, type]) => ({ start, end, labels: [type] })))],
  [
    'CopyRE',
    {
      sentText: text,
      entityMentions: spans.map(([start, end, label]) => ({ text: text.slice(start, end), label })),
      relationMentions: [{ em1Text: 'Ida Renk', em2Text: 'Pavo', label: 'works_for' }],
    },
  ],
  [
    'TPLinker',
    {
      text,
      entity_list: [...spans, [0, 8, 'DEFAULT']].map(([start, end, type]) => ({
        text: text.slice(start, end),
        type,
        char_span: [start, end],
      })),
      relation_list: [
        {
          subject: 'Ida Renk',
          predicate: 'works_for',
          object: 'Pavo',
          subj_char_span: [0, 8],
          obj_char_span: [16, 20],
        },
      ],
    },
  ],
  ['TACRED', [pair('works_for', tokenSpans[1]), pair('no_relation', tokenSpans[2])]],
  ...[
    ['token', token, tokenSpans],
    ['text', text, spans],
  ].map(([key, value, at]) => [
    'OpenNRE',
    jsonLines(
      ...['works_for', 'NA'].map((relation, index) => {
        const [h, t] = [at[0], at[index + 1]].map(([start, end, type]) => ({
          name: 'as the knowledge base has it',
          pos: [start, end],
          type,
        }));
        return { [key]: value, h, t, relation };
      }),
    ),
  ]),
  [
    'DocRED',
    {
      sents: [token.slice(0, 4), token.slice(4)],
      vertexSet: [
        [{ sent_id: 0, pos: [0, 2], type: 'Person' }],
        [{ sent_id: 0, pos: [3, 4], type: 'Firm' }],
        [{ sent_id: 1, pos: [1, 2], type: 'Town' }],
      ],
      labels: [{ h: 0, t: 1, r: 'works_for', evidence: [0] }],
    },
  ],
  [
    'Prodigy',
    {
      text,
      tokens: [{ text: 'Ida', start: 0, end: 3 }],
      spans: [person, firm, town],
      relations: [{ head: 1, child: 3, head_span: person, child_span: firm, label: 'works_for' }],
      answer: 'accept',
    },
  ],
  [
    'Prodigy',
    {
      text,
      spans: [{ ...person, token_end: 1 }, { ...firm, token_end: 3 }, town],
      relations: [{ head: 1, child: 3, label: 'works_for' }],
    },
  ],
  [
    'PubTator',
    '7|t|Ida Renk joined\n7|a|Pavo in Lorm\n7\t0\t8\tIda Renk\tPerson\tP1\n7\t16\t20\tPavo\tFirm\tMESH:F1|F2\n7\t24\t28\tLorm\tTown\t-\n7\tworks_for\tP1\tF1\tNovel\n\n',
  ],
  [
    'table',
    `sentence,head,head_type,relation,tail,tail_type\n${text},Ida Renk,Person,works_for,Pavo,Firm\n${text},Ida Renk,Person,None,Lorm,Town`,
  ],
  [
    'DuIE',
    {
      text,
      spo_list: [
        {
          subject: 'Ida Renk',
          subject_type: 'Person',
          predicate: 'works_for',
          object: { '@value': 'Pavo' },
          object_type: { '@value': 'Firm' },
        },
      ],
    },
    all.slice(0, 2),
  ],
];

test.for(formats)(
  '%s gives its entity types, and converts without loss (%#)',
  async ([name, content, entities = all]) => {
    const file = fileWith(content);
    const examples = await readExamples(file);
    expect(examples.map((example) => [example.text, brief(example), typesOf(example)])).toEqual([
      [text, ['Ida Renk@0 works_for Pavo@16'], entities],
    ]);
    expect(examples[0].triples[0]).toMatchObject({ subject: { type: 'Person' }, object: { type: 'Firm' } });
    expect((await checkData(file)).formats).toEqual([name]);
    expect(await readExamples(fileWith(toJsonLine(examples[0])))).toEqual(examples);
  },
);

test.for(['DEFAULT', UNTYPED, ' '])('%j is no type', async (label) => {
  const { examples } = await read(doccano(text, ...spans.map(([start, end]) => [start, end, label])));
  expect(toJsonLine(examples[0])).not.toMatch(/"type"|"entities"/);
});

test('our own records keep their source, id, scores and evidence', async () => {
  const [subject, object] = spans.map(([start, end, type]) => ({
    text: text.slice(start, end),
    start,
    end,
    type,
  }));
  const line = jsonLines({
    source: 'notes/a.md',
    id: 7,
    text,
    entities: [
      { ...subject, score: 0.5 },
      { ...object, score: 0.25 },
    ],
    triples: [{ subject, relation: 'works_for', object, score: 0.75, evidence: { start: 0, end: 28 } }],
  });
  expect(toJsonLine((await read(line)).examples[0])).toBe(line);
});

test('a dataset has the types of its training split, and an untyped benchmark has none', async ({
  onTestFinished,
}) => {
  const files = {
    'train.json': doccano(text, spans[0], spans[1]),
    'dev.json': doccano(text, ...spans),
    'test.json': doccano(text, ...spans),
  };
  const data = folderWith(
    Object.fromEntries(Object.entries(files).map(([name, content]) => [`wiki-kbp/${name}`, content])),
  );
  expect((await readDataset(join(data, 'wiki-kbp'))).entityTypes).toEqual(['Firm', 'Person']);
  vi.stubEnv('BIRTE_DATA', data);
  onTestFinished(() => vi.unstubAllEnvs());
  expect(JSON.stringify(await readDataset('wiki-kbp'))).not.toMatch(/Person|"entities"/);
});

test('a relation between things with several mentions takes the closest two', async () => {
  const sents = [
    ['Pavo', 'grew', 'fast', '.'],
    ['Ida', 'runs', 'it', '.'],
  ];
  const vertexSet = [
    [{ sent_id: 1, pos: [0, 1] }],
    [
      { sent_id: 1, pos: [2, 3] },
      { sent_id: 0, pos: [0, 1] },
    ],
  ];
  const { triples } = await read({ sents, vertexSet, labels: [{ h: 0, t: 1, r: 'runs' }] });
  expect(triples).toEqual([['Ida@17 runs it@26']]);
});

test('PubTator names a relation without a mention, and a line that is cut short', async () => {
  const document =
    '1|t|Zorin eased gout.\n1|a|\n1\t0\t5\tZorin\tDrug\tD1\n1\t12\t16\tgout\tIllness\tc|DEL|4\n1\tEases\tD1\tc|DEL|4\n';
  const { triples, notes } = await read(`${document}1\tEases\tD1\tD9\n\n2|t|Unread.\n2|a|So far.\n`);
  expect(triples).toEqual([['Zorin@0 Eases gout@12']]);
  expect(notes).toMatch(/no mention has their concept: 1.*\n.*no annotation: 1/);
  await expect(read(`${document}1\t0\t5`)).rejects.toThrow('line 6: this is no PubTator mention');
});

const brat = async (...lines) => {
  const spans = [
    'T1\tPerson 0 8\tIda Renk',
    'T2\tHire 9 15\tjoined',
    'T3\tFirm 16 20\tPavo',
    'T4\tTown 24 28\tLorm',
  ];
  const folder = folderWith({ 'a.txt': text, 'a.ann': [...spans, ...lines].join('\n') });
  return (await readExamples(join(folder, 'a.ann')))[0];
};

test("a brat event's arguments are triples from its trigger", async () => {
  const example = await brat('E1\tHire:T2 Who:T1 Place:T3 Place2:T4 ', 'E2\tTown:T4 Arg1:E1');
  expect(brief(example)).toEqual([
    'joined@9 Who Ida Renk@0',
    'joined@9 Place Pavo@16',
    'joined@9 Place Lorm@24',
    'Lorm@24 Arg1 joined@9',
  ]);
  expect(typesOf(example)).toEqual([all[0], 'joined@9 Hire', ...all.slice(1)]);
});

test.for([
  ['Arg2:T3 Arg1:T1'],
  ['ARG1:T3 ARG0:T1'],
  ['Object:T3 Subject:T1'],
  ['Staff:T1 Employer:T3', 'Employer:T3 Staff:T1'],
])("brat's roles go by their names: %s", async (written) => {
  const example = await brat(...written.map((roles, index) => `R${index}\tat ${roles}`));
  expect(brief(example)).toEqual(written.map(() => 'Ida Renk@0 at Pavo@16'));
});

test('sentences that a DyGIE label crosses are one text, but offsets from a sentence start are refused', async () => {
  const sentences = [['It', 'rained'], ['Dr', '.'], ['Renk', 'runs', 'Pavo'], ['Fine']];
  const { examples, triples } = await read({ sentences, relations: [[], [], [[2, 4, 6, 6, 'runs']], []] });
  expect(examples.map(({ text }) => text)).toEqual(['It rained', 'Dr . Renk runs Pavo', 'Fine']);
  expect(triples[1]).toEqual(['Dr . Renk@0 runs Pavo@15']);
  await expect(read({ sentences, relations: [[], [], [[0, 0, 2, 2, 'runs']], []] })).rejects.toThrow(
    'Offsets count from the start of the document',
  );
});

test.for([
  [
    studioTask('/data/upload/1/a note.txt', { start: 0, end: 3 }, { start: 5, end: 9 }),
    'the export lacks the text',
  ],
  [
    studioTask('s3://bucket/a.txt', { start: 0, end: 3, text: 'Ida' }, { start: 40, end: 44, text: 'Pavo' }),
    'the export lacks the text',
  ],
  [
    studioTask('<p>Ida, Pavo</p>', { start: '/p[1]', end: '/p[1]' }, { start: '/p[1]', end: '/p[1]' }),
    'its spans lie in HTML',
  ],
  [doccano('a.txt', [0, 3], [16, 20]), 'an entity runs from 16 to 20 in a text of 5 characters'],
])('spans that do not lie in the exported text are refused (%#)', async ([record, message]) => {
  await expect(read([record])).rejects.toThrow(`record 1 (line 1): ${message}`);
});
