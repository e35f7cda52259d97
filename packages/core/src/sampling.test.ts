import { seededRandom } from '@birte/platform';
import { expect, test } from 'vitest';
import { drawSample } from './sampling.ts';

const [a, b, c] = [
  [1, 2],
  [4, 4],
  [6, 7],
];
const labelled = {
  window: { tokens: Array(8) },
  links: [
    { subject: a, relation: 0, object: b },
    { subject: a, relation: 1, object: b },
    { subject: c, relation: 0, object: b },
  ],
};

test('without negatives, all supervision is the gold entities and pairs', () => {
  const { entities, grounds, pairs } = drawSample(
    labelled,
    { supervision: 'all', negatives: false },
    seededRandom(1),
  );
  expect(entities).toEqual({ s2o: [a, c], o2s: [b], entities: [a, c, b] });
  expect(grounds.o2s).toEqual([
    {
      range: b,
      partners: [
        { range: a, label: 0 },
        { range: a, label: 1 },
        { range: c, label: 0 },
      ],
    },
  ]);
  expect(pairs).toEqual([
    { subject: a, object: b, relations: [0, 1] },
    { subject: c, object: b, relations: [0] },
  ]);
});

test('a step draws one positive and one negative, and a negative is never gold', () => {
  const drawn = new Set();
  for (let seed = 0; seed < 100; seed++) {
    const { grounds, pairs } = drawSample(
      labelled,
      { supervision: 'one', negatives: true },
      seededRandom(seed),
    );
    expect(grounds.s2o.map(({ partners }) => partners.length > 0)).toEqual([true, false]);
    expect([a, c]).not.toContainEqual(grounds.s2o[1].range);
    expect([
      [a, b],
      [c, b],
    ]).not.toContainEqual([pairs[1].subject, pairs[1].object]);
    expect(grounds.s2o[1].range.every((position) => position >= 1 && position <= 8)).toBe(true);
    drawn.add(`${pairs[0].subject}`);
  }
  expect(drawn.size).toBe(2);
});
