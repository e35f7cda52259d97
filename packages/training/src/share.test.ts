import { expect, test } from 'vitest';
import { withShare } from './share.ts';

const train = Array.from({ length: 200 }, (_, index) => ({ text: `Text ${index}`, triples: [] }));
const kept = (share, seed = 1) => withShare({ splits: { train } }, { seed, train: { share } }).splits.train;

test('a smaller share is part of a larger one, and the whole is the split as it is', () => {
  expect([0.001, 0.1, 0.5].map((share) => kept(share).length)).toEqual([1, 20, 100]);
  expect(kept(0.5)).toEqual(expect.arrayContaining(kept(0.1)));
  expect(kept(0.1, 2)).not.toEqual(kept(0.1));
  expect(kept(1)).toEqual(train);
});
