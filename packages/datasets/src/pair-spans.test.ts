import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { pairSpans } from './index.ts';

const decode = (spans, decoder) =>
  pairSpans(
    spans.map(([first]) => first),
    spans.map(([, last]) => last),
    decoder,
  );

test('nearest gives each start the first end at or after it', () => {
  expect(pairSpans([1, 2, 9], [0, 2, 5], 'nearest')).toEqual([
    [1, 2],
    [2, 2],
  ]);
});

test.for([
  [
    'a start',
    [
      [0, 1],
      [0, 2],
      [5, 5],
    ],
  ],
  [
    'an end',
    [
      [0, 2],
      [1, 2],
      [4, 6],
    ],
  ],
  [
    'nothing, one lying inside',
    [
      [0, 5],
      [2, 3],
      [7, 7],
    ],
  ],
])('nested returns entities that share %s', ([, spans]) => {
  expect(decode(spans, 'nested')).toEqual(spans);
});

test('both decoders return disjoint spans as they are', async () => {
  const property = fc.property(fc.array(fc.tuple(fc.nat(3), fc.nat(3))), (steps) => {
    let next = 0;
    const spans = steps.map(([gap, extra]) => [next + gap, (next += gap + extra + 1) - 1]);
    expect([decode(spans, 'nearest'), decode(spans, 'nested')]).toEqual([spans, spans]);
  });
  await fc.assert(property, { seed: 1 });
});
