import { pairPredictions } from '@birte/datasets';
import { publicData } from '@birte/platform/testing/public-data';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { compareTriples, countMatches, evaluate, scoresOf } from './index.ts';

const entity = (text) => ({ text, start: null, end: null });
const triples = (...lines) =>
  lines
    .map((line) => line.split('/'))
    .map(([subject, relation, object]) => ({ subject: entity(subject), relation, object: entity(object) }));
const counts = (correct, predicted, gold) => ({ correct, predicted, gold });

test('scores are micro averages, and nothing predicted scores zero', () => {
  expect(scoresOf(counts(1, 2, 8))).toMatchObject({ precision: 0.5, recall: 0.125, f1: 0.2 });
  expect(scoresOf(counts(0, 0, 0))).toMatchObject({ precision: 0, recall: 0, f1: 0 });
});

test('accents count, but not how they are composed', () => {
  const [gold, predicted] = [
    triples('José/in/Belém', 'Ana/in/Belém'),
    triples('Jose\u0301/in/Bele\u0301m', 'Ana/in/Belem'),
  ];
  expect(compareTriples(gold, predicted, 'exact')).toEqual({
    correct: [predicted[0]],
    missed: [gold[1]],
    spurious: [predicted[1]],
  });
});

test('a small evaluation has the counts worked out by hand', () => {
  const predictions = [
    {
      gold: triples('A x/r/B'),
      triples: triples('A y/r/B', 'A y/r/B'),
      ground: { s2o: ['A y'], o2s: ['B'] },
    },
    {
      gold: triples('C/r/D', 'C/__proto__/D', 'E/r/C'),
      triples: triples('C/r/D'),
      ground: { s2o: ['C'], o2s: [] },
    },
    { gold: [], triples: triples('F/s/G'), ground: { s2o: ['F'], o2s: [] } },
  ].map((each) => ({ text: '', ...each }));
  const none = counts(0, 0, 0);
  expect(evaluate(predictions, 'exact', [{ text: '', triples: triples('C/r/D', 'F/s/G') }])).toEqual({
    match: 'exact',
    byMatch: { exact: counts(1, 3, 4), partial: counts(2, 3, 4), 'last-word': counts(1, 3, 4) },
    byOverlap: { normal: counts(0, 1, 1), seo: counts(1, 1, 3), epo: counts(1, 1, 3) },
    byTripleCount: { 1: counts(0, 1, 1), 2: none, 3: counts(1, 1, 3), 4: none, '5+': none },
    byRelation: { ['__proto__']: counts(0, 0, 1), r: counts(1, 2, 3), s: counts(0, 1, 0) },
    unseen: counts(0, 1, 3),
    ground: { s2o: counts(1, 3, 3), o2s: counts(1, 1, 3) },
    groundFailures: { missed: 3, ungrounded: 1 },
  });
});

test('a model that tags all entities at once must find both of a triple', () => {
  const prediction = {
    text: '',
    gold: triples('A/r/B', 'A/r/C'),
    triples: [],
    ground: { entities: ['A', 'B'] },
  };
  expect(evaluate([prediction], 'exact', [])).toMatchObject({
    ground: { entities: counts(2, 2, 3) },
    groundFailures: { missed: 2, ungrounded: 1 },
  });
});

test('counts are those of sets, and the relations add up to the whole', async () => {
  const word = fc.constantFrom('a', 'b', 'ab', 'a b');
  const lines = fc.array(fc.tuple(word, word, word).map((parts) => parts.join('/')));
  const property = fc.property(lines, lines, (gold, predicted) => {
    const { byMatch, byRelation } = evaluate(
      [{ text: '', gold: triples(...gold), triples: triples(...predicted), ground: {} }],
      'exact',
      [],
    );
    const shared = new Set(gold.filter((line) => predicted.includes(line)));
    expect(byMatch.exact).toEqual(counts(shared.size, new Set(predicted).size, new Set(gold).size));
    for (const [name, whole] of Object.entries(byMatch.exact))
      expect(Object.values(byRelation).reduce((sum, each) => sum + each[name], 0)).toBe(whole);
  });
  await fc.assert(property, { seed: 1 });
});

test.for([
  ['test', 'exact', 1316, 1562, 1607],
  ['test', 'partial', 1355, 1544, 1606],
  ['test', 'last-word', 1322, 1549, 1604],
  ['dev', 'exact', 1011, 1196, 1223],
])("ETL-Span's released WebNLG predictions: %s, %s", async ([split, rule, ...expected], context) => {
  const file = publicData(context, 'predictions', `etl_span_webnlg_${split}.json`);
  const { pairs } = await pairPredictions(file, undefined, rule);
  expect(countMatches(pairs, rule)).toEqual(counts(...expected));
});
