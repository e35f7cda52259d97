import { readExamples } from '@birte/datasets';
import { fileWith, folderWith, record } from '@birte/datasets/testing/files';
import { doccano, jsonLines, studioResult, studioTask } from '@birte/datasets/testing/tools';
import { publicData } from '@birte/platform/testing/public-data';
import { expect, test } from 'vitest';
import { evaluate, scorePredictions } from './index.ts';

const score = async (predicted, gold, match = 'exact') =>
  (await scorePredictions(fileWith(predicted), gold && fileWith(gold), { match, byRelation: true })).scores;
const counts = ({ correct, predicted, gold }) => [correct, predicted, gold];

const text = 'Ida met Ulf and Ulf';
const [ida, ulf, again] = [
  [0, 3, 'A'],
  [8, 11, 'B'],
  [16, 19, 'B'],
];

test.for([
  [doccano(text, ida, ulf, again), [1, 1, 1], [3, 3, 3]],
  [doccano(text, ida, again), [1, 0, 0], [2, 2, 3]],
  [doccano(text, ida, [8, 11, 'A']), [1, 1, 0], [1, 2, 3]],
  [doccano(`  ${text.replace(' ', '\r\n')}`, [2, 5, 'A'], [11, 14, 'B']), [1, 1, 1], [2, 2, 3]],
  [doccano(text), [0, 0, 0], [0, 0, 3]],
])(
  'exact compares strings, boundary offsets, and strict types too (%#)',
  async ([predicted, correct, entities]) => {
    const scores = await Promise.all(
      ['exact', 'boundary', 'strict'].map((rule) => score(predicted, doccano(text, ida, ulf, again), rule)),
    );
    expect(scores.map((each) => each.correct)).toEqual(correct);
    expect(counts(scores[2].entities)).toEqual(entities);
    expect(counts(scores[2].byRelation.works_for)).toEqual(counts(scores[2]));
  },
);

test('a rule that the files cannot support is refused', async () => {
  const [typed, untyped] = [doccano(text, ida, ulf), doccano(text, [0, 3, ''], [8, 11, ''])];
  const strings = record(text, ['Ida', 'works_for', 'Ulf']);
  for (const sides of [
    [strings, typed],
    [typed, strings],
  ])
    await expect(score(...sides, 'boundary')).rejects.toThrow(
      /compares offsets, and .*record 1 .* has an entity without them/,
    );
  for (const sides of [
    [untyped, typed],
    [typed, untyped],
  ])
    await expect(score(...sides, 'strict')).rejects.toThrow('compares entity types');
  expect(await score(untyped, typed, 'boundary')).not.toHaveProperty('entities');
});

const [right, wrong] = [
  ['Ida', 'met', 'Ulf'],
  ['Ulf', 'met', 'Ida'],
];
const tokens = text.split(' ');
const values = [ida, ulf].map(([start, end]) => ({ start, end }));
const spert = {
  tokens,
  entities: [0, 2].map((start) => ({ start, end: start + 1, type: 'A' })),
  relations: [{ head: 0, tail: 1, type: 'met' }],
};

test.for([
  [
    {
      sentences: [tokens],
      relations: [[[0, 0, 2, 2, 'met']]],
      predicted_relations: [[[2, 2, 0, 0, 'met', 3.5, 0.9]]],
    },
    1,
  ],
  [{ sentences: [tokens], relations: [[[0, 0, 2, 2, 'met']]], predicted_ner: [[[0, 0, 'A']]] }, 0],
  [{ text, triple_list: [right], triple_list_pred: [wrong] }, 1],
  [{ text, spo_list: [right], spo_list_pred: [wrong] }, 1],
  [{ text, triples: [right], predictions: [wrong] }, 1],
  [{ text, gold_triples: [right], pred_triples: [wrong] }, 1],
  [{ ...spert, pred_relations: [{ head: 1, tail: 0, type: 'met' }] }, 1],
  [
    {
      token: tokens,
      subj_start: 0,
      subj_end: 0,
      obj_start: 2,
      obj_end: 2,
      relation: 'met',
      prediction: 'no_relation',
    },
    0,
  ],
  [{ ...studioTask(text, ...values), predictions: [{ result: studioResult(values, 'left') }] }, 1],
  [`text,subject,relation,object,predicted_relation\n${text},Ida,met,Ulf,left`, 1],
])('gold labels beside predictions are never scored as predictions (%#)', async ([both, predicted]) => {
  for (const gold of [undefined, both]) {
    const scores = await score(both, gold);
    expect(counts(scores)).toEqual([0, predicted, 1]);
    expect(scores.entities?.correct ?? 0).toBe(both.data ? 2 : 0);
  }
});

test('predictions in a form that we do not read are refused, not taken from the gold beside them', async () => {
  const both = { text, triples: [right], modelPrediction: { facts: [wrong] } };
  await expect(score(both, both)).rejects.toThrow('"modelPrediction" seems to hold the predictions');
});

test('a record without predictions, in a file that has some, predicts nothing', async () => {
  const file = jsonLines(
    { text, triples: [right], pred_triples: [right] },
    { text: `${text}.`, triples: [right] },
  );
  expect(counts(await score(file, file))).toEqual([1, 1, 2]);
});

test('gold texts that nobody has labelled are not scored, and gold may be a folder', async () => {
  const gold = folderWith({ 'a.jsonl': jsonLines(doccano(text, ida, ulf), doccano('Bo met Vik')) });
  const predicted = fileWith([
    record(text, ['Ida', 'works_for', 'Ulf']),
    record('Bo met Vik', ['Bo', 'met', 'Vik']),
  ]);
  const { scores, notes } = await scorePredictions(predicted, gold, { match: 'exact' });
  expect([scores.f1, notes]).toEqual([1, [expect.stringContaining('no annotation: 1')]]);
});

test("CoNLL04's test split has 422 relations by mention, 407 by string, and 1,079 entities", async (context) => {
  const examples = await readExamples(publicData(context, 'benchmarks', 'conll04', 'test.json'));
  const predictions = examples.map(({ text, triples, entities }) => ({
    text,
    gold: triples,
    triples,
    goldEntities: entities,
    entities,
    ground: {},
  }));
  const { byMatch, entities, unseen } = evaluate(predictions, 'strict', examples);
  expect([byMatch.strict, byMatch.boundary, byMatch.exact, entities, unseen].map(counts)).toEqual(
    [422, 422, 407, 1079, 0].map((count) => Array(3).fill(count)),
  );
});

test('an evaluation of untyped data has only the string rules', () => {
  const evaluation = evaluate([{ text, gold: [], triples: [], ground: {} }], 'exact', []);
  expect(Object.keys(evaluation.byMatch)).toEqual(['exact', 'partial', 'last-word']);
  expect(evaluation).not.toHaveProperty('entities');
});
