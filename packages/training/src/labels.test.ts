import { planRun } from '@birte/ablations';
import { lossesOf, modelNames } from '@birte/core';
import { loadTensorFlow } from '@birte/tensorflow';
import { eagerGradients } from '@birte/tensorflow/testing/eager';
import { beforeAll, expect, test } from 'vitest';
import { readingOf } from './data-facts.ts';
import { labelWindows } from './labels.ts';
import { newModel } from './new-model.ts';
import { sampler } from './sampler.ts';
import { datasetOf, example } from './testing/tiny.ts';

beforeAll(() => loadTensorFlow({ smallOps: true }));

async function setUp(examples, request = {}) {
  const dataset = datasetOf(examples);
  const { spec } = await planRun(request, dataset);
  const { model, weights } = await newModel(spec, dataset, null);
  const { windows } = await labelWindows(model, examples);
  return { model, weights, windows, sample: await sampler(windows, model) };
}

const withUnaligned = ({ text, triples }) => ({
  text,
  triples: [
    ...triples,
    {
      subject: { text: 'Tesk Ltd', start: null, end: null },
      relation: 'in',
      object: { text: 'Dorn', start: text.indexOf('Dorn'), end: text.indexOf('Dorn') + 4 },
    },
  ],
});

test.for(modelNames)('%s is not told that an entity which could not be aligned is none', async (model) => {
  const partial = withUnaligned(example('Ada in Osia and Tesk Limited in Dorn .', ['Ada', 'in', 'Osia']));
  const {
    model: built,
    weights,
    windows,
    sample,
  } = await setUp([partial, withUnaligned(example('Tesk Limited in Dorn .'))], { model });
  expect(windows, 'a text with nothing aligned is left out').toHaveLength(1);

  const [drawn] = sample(windows, 1);
  if (drawn.grounds) expect(drawn.pairs).toEqual([{ subject: [1, 1], object: [3, 3], relations: [0] }]);
  const [part] = built.parts;
  const feed = part.feed([drawn]);
  const counted = new Set();
  JSON.stringify(feed, (_, value) => {
    if (value?.tags) value.weights.values.forEach((weight, position) => weight > 0 && counted.add(position));
    if (value?.pairs?.second)
      value.weights.values.forEach(
        (weight, pair) =>
          weight > 0 && counted.add(value.pairs.first.values[pair]).add(value.pairs.second.values[pair]),
      );
    return value;
  });
  expect([...counted].sort(), 'only the aligned triple’s tokens count').toEqual([1, 3]);
  expect(Object.values(eagerGradients(lossesOf(part), feed, weights).losses).every((loss) => loss > 0)).toBe(
    true,
  );
});

test('a text with no full stop is at times trained on with another after it', async () => {
  const examples = [
    example('Dorn in Osia', ['Dorn', 'in', 'Osia']),
    example('Ada lives in Kelia.', ['Ada', 'lives in', 'Kelia']),
  ];
  const { windows, sample } = await setUp(examples);
  const seen = new Map();
  for (let step = 1; step <= 40; step++)
    for (const { window, pairs } of sample(windows, step)) {
      const words = ([first, last]) =>
        window.text.slice(window.tokens[first - 1].start, window.tokens[last - 1].end);
      seen.set(
        window.text,
        pairs
          .filter(({ relations }) => relations.length > 0)
          .map(({ subject, object }) => `${words(subject)}>${words(object)}`),
      );
    }
  expect(Object.fromEntries(seen)).toEqual({
    'Dorn in Osia': ['Dorn>Osia'],
    'Ada lives in Kelia.': ['Ada>Kelia'],
    'Dorn in Osia Ada lives in Kelia.': ['Dorn>Osia', 'Ada>Kelia'],
  });
});

test('training on every mention leaves out a sentence that only repeats the names', async () => {
  const examples = [example('Ada lives in Osia. Ada hates Osia.', ['Ada', 'lives in', 'Osia'])];
  const { windows } = await setUp(examples, { overrides: { 'train.mentions': 'all' } });
  expect(windows[0].links).toEqual([{ subject: [1, 1], relation: 0, object: [4, 4] }]);
});

test('a model records how many sentences its triples span, its language, and whether a span relates to itself', async () => {
  const near = example('Ada is a poet. Ada lives in Osia.', ['Ada', 'lives in', 'Osia']);
  const far = example('Ada is a poet. She is old. She lives in Osia.', ['Ada', 'lives in', 'Osia']);
  expect(await readingOf([...Array(99).fill(near), far], true)).toEqual({
    findsBreaks: false,
    sentences: 1,
    language: 'en',
    selfRelations: false,
  });
  expect(await readingOf([near, far, example('Ada', ['Ada', 'is', 'Ada'])])).toMatchObject({
    sentences: 3,
    selfRelations: true,
  });
  const german = (_, day) =>
    example(`Am ${day + 1}. Oktober zog Ada mit ihrer Familie aus der Stadt nach Osia.`, [
      'Ada',
      'lives in',
      'Osia',
    ]);
  expect(await readingOf(Array.from({ length: 30 }, german))).toMatchObject({ sentences: 1, language: 'de' });
});
