import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { occurrenceFinder } from './occurrences.ts';
import { doccano, jsonLines, read, studioTask } from './testing/tools.ts';

const lengths = {
  'UTF-16 units': (text) => text.length,
  'code points': (text) => [...text].length,
  graphemes: (text) => [...new Intl.Segmenter().segment(text)].length,
  'CRLF as one': (text) => [...text.replaceAll('\r\n', '\n')].length,
  bytes: (text) => Buffer.byteLength(text),
};
const writers = {
  doccano: (text, spans) => doccano(text, ...spans),
  'Label Studio': (text, spans) => studioTask(text, ...spans.map(([start, end]) => ({ start, end }))),
  TPLinker: (text, [subj_char_span, obj_char_span]) => ({
    text,
    relation_list: [
      { subject: 'Idalene', predicate: 'works_for', object: 'Pavoworks', subj_char_span, obj_char_span },
    ],
  }),
  birte: (text, spans) => {
    const [subject, object] = spans.map(([start, end], index) => ({
      text: ['Idalene', 'Pavoworks'][index],
      start,
      end,
    }));
    return { text, triples: [{ subject, relation: 'works_for', object }] };
  },
};

test('every format finds the unit of its offsets', async () => {
  const opening = fc.string({
    unit: fc.constantFrom('\r\n', '🎉', 'é', 'e\u0301', '👩‍🔬', 'ab', ' '),
    maxLength: 6,
  });
  const property = fc.property(
    opening,
    fc.constantFrom(...Object.values(lengths)),
    fc.constantFrom(...Object.values(writers)),
    async (start, length, write) => {
      const text = `${start} Idalene joined Pavoworks yesterday.`;
      const at = [text.indexOf('Idalene'), text.indexOf('Pavoworks')];
      const spans = at.map((from, index) =>
        [from, from + [7, 9][index]].map((to) => length(text.slice(0, to))),
      );
      const { triples, notes } = await read(write(text, spans));
      expect(triples).toEqual([[`Idalene@${at[0]} works_for Pavoworks@${at[1]}`]]);
      expect(notes).not.toContain('moved');
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 150 });
});

test('one unit holds for a whole file, also where a record would fit another', async () => {
  const ambiguous = doccano('\r\n\r\n\r\nAl Bo Cy Di', [6, 8], [9, 11]);
  const clear = doccano('Note\r\nIdalene joined Pavo.', [5, 12], [20, 24]);
  expect((await read(ambiguous)).triples).toEqual([['Al@6 works_for Bo@9']]);
  const { triples, notes } = await read(jsonLines(ambiguous, clear));
  expect(triples).toEqual([['Bo@9 works_for Cy@12'], ['Idalene@6 works_for Pavo@21']]);
  expect(notes).toContain('read as graphemes: 2');
});

test.for([
  ['青河医院的新门诊部大楼建在青河。', '青河医院', '青河', 6, 13],
  ['Lorm Zoo lies far from Lorm and near Lorm .', 'Lorm Zoo', 'Lorm', 8, 37],
  ["Lorm Zoo's owner, they say, left Lorm.", 'Lorm Zoo', 'Lorm', 5, 33],
])('offsets that count words pick their mention in %s', async ([text, head, tail, word, start]) => {
  const { triples } = await read(
    `sentence\thead\ttail\trelation\thead_offset\ttail_offset\n${text}\t${head}\t${tail}\tin\t0\t${word}`,
  );
  expect(triples).toEqual([[`${head}@0 in ${tail}@${start}`]]);
});

test('an entity whose offsets are wrong does not move into its partner', async () => {
  const [subject, object] = [
    { text: 'Lorm Zoo', start: 0 },
    { text: 'Lorm', start: 2 },
  ];
  const { triples, notes } = await read({
    text: 'Lorm Zoo lies in Lorm',
    triples: [{ subject, relation: 'in', object }],
  });
  expect([triples, notes]).toEqual([[['Lorm Zoo@0 in Lorm@17']], expect.stringContaining('moved')]);
});

test.for([
  ['da Re', 'Pavo\\nWorks', 'Ida Renk@0 works_for Pavo\nWorks@16'],
  ['Ida Renk joined', 'Pavo Works', 'Ida Renk@0 works_for Pavo\nWorks@16'],
  ['Somebody', 'Pavo\nWorks', 'Somebody@null works_for Pavo\nWorks@16'],
])("Label Studio's offsets win over a saved selection %j", async ([subject, object, expected]) => {
  const task = studioTask(
    'Ida Renk joined Pavo\nWorks.',
    { start: 0, end: 8, text: subject },
    { start: 16, end: 26, text: object },
  );
  expect((await read(task)).triples).toEqual([[expected]]);
});

test('many strings are found at once as they are one by one', async () => {
  const string = (maxLength) => fc.string({ unit: fc.constantFrom(...'ab🎉'), maxLength });
  const property = fc.property(
    string(60),
    fc.array(string(5), { minLength: 100, maxLength: 120 }),
    (text, strings) => {
      const find = occurrenceFinder(text, () => strings);
      for (const wanted of strings)
        expect(find(wanted)).toEqual(
          [...Array(text.length).keys()].filter((at) => wanted && text.startsWith(wanted, at)),
        );
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 30 });
});
