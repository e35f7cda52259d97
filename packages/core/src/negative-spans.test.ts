import { seededRandom } from '@birte/platform';
import { expect, test } from 'vitest';
import { nearMisses } from './negative-spans.ts';

/** A bar parts two pieces of one word. */
function missesOf(pieces, entities) {
  const text = pieces.replaceAll('|', '');
  let from = 0;
  const tokens = pieces.split(/[ |]/).map((piece) => {
    const start = text.indexOf(piece, from);
    return { start, end: (from = start + piece.length) };
  });
  const drawn = Array.from({ length: 200 }, (_, seed) =>
    nearMisses({ text, tokens }, entities, seededRandom(seed)),
  );
  const words = drawn
    .flat()
    .map(([first, last]) => text.slice(tokens[first - 1].start, tokens[last - 1].end));
  return [...new Set(words)].sort();
}

test('an entity is recut by up to two whole words at one end', () => {
  expect(missesOf('We all fl|ew to Os|lo Air|port ag|ain', [[6, 9]])).toEqual([
    'Airport',
    'Oslo',
    'Oslo Airport again',
    'flew to Oslo Airport',
    'to Oslo Airport',
  ]);
});

test('two entities are run together, whichever comes first', () => {
  const entities = [
    [7, 7],
    [1, 1],
  ];
  expect(missesOf('Ana was born in the old Oslo', entities)).toContain('Ana was born in the old Oslo');
});

test('a window with no entity, or with one word, has no near miss', () => {
  expect(missesOf('Nothing here', [])).toEqual([]);
  expect(missesOf('Os|lo', [[1, 2]])).toEqual([]);
});
