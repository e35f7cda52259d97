import { expect, it } from 'vitest';
import { uncertainFirst, uncertainty } from './index.ts';

const entity = (score = undefined) => ({ text: 'a', start: 0, end: 1, score });
const record = (text, tripleScores, entityScores = []) => ({
  text,
  entities: entityScores.map(entity),
  triples: tripleScores.map((score) => ({ subject: entity(), relation: 'r', object: entity(), score })),
});

it.each([
  ['the least sure triple', record('a', [1, 0.625, 0.875]), 0.375],
  ['the least sure entity', record('a', [0.875], [0.5]), 0.5],
  ['a middling value with no triple', record('a', []), 0.25],
  ['a doubtful entity with no triple', record('a', [], [0.5]), 0.5],
  ['0 for a blank text', record(' ', []), 0],
  ['0 for labels with no scores', record('a', [undefined]), 0],
])('gives %s', (_, example, expected) => expect(uncertainty(example)).toBe(expected));

it('orders records by uncertainty, keeps equals in order, and changes none', async () => {
  const examples = [record('a\ud800\0', [0.99]), record('b', []), record('c', [0.51]), record('d', [])];
  expect(await Array.fromAsync(uncertainFirst(examples))).toEqual(
    [3, 2, 4, 1].map((position) => ({ position, example: examples[position - 1] })),
  );
});
