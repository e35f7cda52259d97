import { expect, test } from 'vitest';
import { example } from './testing/tiny.ts';
import { bestThresholds } from './thresholds.ts';

const [right, faint, wrong] = example('a b c', ['a', 'r', 'b'], ['a', 'r', 'c'], ['b', 'r', 'c']).triples;
const choose = (triplesAt) =>
  bestThresholds(
    async (threshold) => [{ gold: [right, faint], triples: triplesAt(threshold) }],
    'exact',
    0.5,
  );

test('decodes low enough to find a faint entity, and cuts high enough to drop a doubtful triple', async () => {
  const always = [
    { ...right, score: 0.9 },
    { ...wrong, score: 0.55 },
  ];
  expect(
    await choose((threshold) => (threshold < 0.4 ? [...always, { ...faint, score: 0.9 }] : always)),
  ).toEqual({ threshold: 0.35, cutoff: 0.6, f1: 1 });
});

test('keeps the usual threshold where no other is better', async () => {
  expect(await choose(() => [{ ...right, score: 0.9 }])).toMatchObject({ threshold: 0.5, cutoff: 0.5 });
});
