import { expect, test } from 'vitest';
import { packRows } from '../../rows.ts';
import { pairsOf } from './pairs.ts';

test.each([
  ['apart', [1, 2], [6, 7], [13, 15]],
  ['apart, with the object first', [6, 7], [1, 2], [13, 15]],
  ['side by side', [1, 2], [3, 4], [10, 10]],
  ['nested', [1, 7], [3, 4], [10, 10]],
])('the context of entities that are %s', (_, subject, object, rows) => {
  const { between } = pairsOf(packRows([10, 9]), [{ sentence: 1, subject, object }], { context: true }).pairs;
  const [place] = between.ofPair.values;
  expect([between.spans.first.values[place], between.spans.last.values[place]]).toEqual(rows);
});
