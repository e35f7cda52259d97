import { resolveSpec } from '@birte/ablations';
import { expect, test } from 'vitest';
import { batchesOf } from './lessons.ts';

const lessonWith = (...relations) => ({
  window: { ids: [0, 1] },
  links: relations.map((relation) => ({ relation })),
});
// Relation 0 has 81 triples and relation 2 has one, so under a boost of 0.5 its lesson is due nine times the visits.
const lessons = [lessonWith(0, 2), lessonWith(), ...Array.from({ length: 80 }, () => lessonWith(0))];

function visitsTo(lesson, rareBoost, epoch) {
  const { spec } = resolveSpec({ overrides: { 'train.rareBoost': rareBoost } }, 'sample');
  const visits = batchesOf(lessons, spec, epoch).flat();
  expect(visits).toHaveLength(lessons.length);
  return visits.filter((visited) => visited === lesson).length;
}

test('with no boost, an epoch visits each lesson once', () => {
  expect(new Set(lessons.map((lesson) => visitsTo(lesson, 0, 1)))).toEqual(new Set([1]));
});

test('a boost gives each lesson its due to within one visit, in an epoch of the same length', () => {
  const epochs = Array.from({ length: 100 }, (_, epoch) => epoch + 1);
  const [rare, empty] = [0, 1].map((index) => epochs.map((epoch) => visitsTo(lessons[index], 0.5, epoch)));
  // The dues are 9 * 82 / 90 = 8.2, and 82 / 90.
  expect(new Set(rare)).toEqual(new Set([8, 9]));
  expect(new Set(empty)).toEqual(new Set([0, 1]));
});
