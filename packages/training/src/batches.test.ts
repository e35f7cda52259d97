import { resolveSpec } from '@birte/ablations';
import { expect, test } from 'vitest';
import { batchesOf } from './batches.ts';

const windowWith = (...relations) => ({
  window: { ids: [0, 1] },
  links: relations.map((relation) => ({ relation })),
});
// Relation 0 has 81 triples and relation 2 has one, so under a boost of 0.5 its window is due nine times the draws.
const windows = [windowWith(0, 2), windowWith(), ...Array.from({ length: 80 }, () => windowWith(0))];

function drawsOf(window, rareBoost, epoch) {
  const { spec } = resolveSpec({ overrides: { 'train.rareBoost': rareBoost } }, 'sample');
  const draws = batchesOf(windows, spec, epoch).flat();
  expect(draws).toHaveLength(windows.length);
  return draws.filter((drawn) => drawn === window).length;
}

test('with no boost, an epoch draws each window once', () => {
  expect(new Set(windows.map((window) => drawsOf(window, 0, 1)))).toEqual(new Set([1]));
});

test('a boost gives each window its due to within one draw, in an epoch of the same length', () => {
  const epochs = Array.from({ length: 100 }, (_, epoch) => epoch + 1);
  const [rare, empty] = [0, 1].map((index) => epochs.map((epoch) => drawsOf(windows[index], 0.5, epoch)));
  // The dues are 9 * 82 / 90 = 8.2, and 82 / 90.
  expect(new Set(rare)).toEqual(new Set([8, 9]));
  expect(new Set(empty)).toEqual(new Set([0, 1]));
});
