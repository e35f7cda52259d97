import { seededRandom } from '@birte/platform';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { compareSeeds, compareSentences, holm } from './difference.ts';
import { meanAndDeviation } from './seeds.ts';

// Expected values are from SciPy 1.17.1: ttest_ind(a, b, equal_var=False) and its confidence_interval().
const scipy = [
  {
    a: [88.1, 87.6, 88.4, 87.9, 88.3],
    b: [86.9, 87.7, 86.2, 87.1, 87.4],
    expected: { mean: 1, p: 0.01295852906123006, low: 0.29433335499296964, high: 1.7056666450070588 },
  },
  {
    a: [0.5, 0.7],
    b: [0.61, 0.64, 0.58],
    expected: { mean: -0.01, p: 0.936769517193414, low: -1.1382288957866573, high: 1.1182288957866573 },
  },
  {
    a: [91.0, 91.2, 90.7, 91.4, 90.9],
    b: [91.1, 91.1, 91.1],
    expected: { mean: -0.06, p: 0.6455470832456717, low: -0.3954791384926545, high: 0.27547913849267835 },
  },
];

describe('meanAndDeviation', () => {
  it("gives NumPy's mean and std(ddof=1)", () => {
    expect(meanAndDeviation(scipy[0].a)).toEqual({
      mean: expect.closeTo(88.06, 10),
      sd: expect.closeTo(0.32093613071762633, 10),
      n: 5,
    });
  });

  it('has no deviation for one seed, and exactly zero for equal ones', () => {
    expect(meanAndDeviation([0.3])).toEqual({ mean: 0.3, sd: null, n: 1 });
    expect(meanAndDeviation([0.1, 0.1, 0.1])).toEqual({ mean: 0.1, sd: 0, n: 3 });
  });
});

describe('compareSeeds', () => {
  it.each(scipy)('agrees with SciPy on $a and $b', ({ a, b, expected }) => {
    const { mean, test } = compareSeeds(a, b);
    for (const [key, value] of Object.entries({ mean, ...test })) expect(value).toBeCloseTo(expected[key], 8);
    expect(test).not.toBeNull();
  });

  it('makes no test without a spread to judge by', () => {
    expect(compareSeeds([3], [1, 2])).toEqual({ mean: 1.5, test: null });
    expect(compareSeeds([3, 3], [1, 1])).toEqual({ mean: 2, test: null });
  });
});

describe('compareSentences', () => {
  const uniform = (random) => (random.below(2 ** 24) + 0.5) / 2 ** 24;
  const normal = (random) =>
    Math.sqrt(-2 * Math.log(uniform(random))) * Math.cos(2 * Math.PI * uniform(random));

  /** Two systems that are equally good. Each has its own luck with each sentence, and each seed its own skill. */
  function simulate(random, seeds, seedDeviation, gain = 0) {
    const sentences = Array.from({ length: 150 }, () => ({
      gold: 1 + random.below(3),
      ease: 1.5 + normal(random),
    }));
    return [gain, 0].map((skill) => {
      const affinities = sentences.map(() => normal(random));
      return Array.from({ length: seeds }, () => {
        const own = skill + seedDeviation * normal(random);
        return sentences.map(({ gold, ease }, index) => {
          const chance = 1 / (1 + Math.exp(-(ease + affinities[index] + own)));
          let correct = 0;
          for (let triple = 0; triple < gold; triple++) correct += Number(uniform(random) < chance);
          return { correct, predicted: correct + Number(uniform(random) > chance), gold };
        });
      });
    });
  }

  it.each([
    ['single runs', 1, 0],
    ['five seeds that differ by luck alone', 5, 0],
    ['five seeds that differ about as much as the sentences', 5, 0.2],
    ['three seeds that differ more', 3, 0.4],
  ])('covers a true difference of zero 93 to 97 times in 100, for %s', (name, seeds, seedDeviation) => {
    const random = seededRandom(name);
    const tests = Array.from(
      { length: 1000 },
      () => compareSentences(...simulate(random, seeds, seedDeviation)).test,
    );
    const covered = tests.filter(({ low, high }) => low <= 0 && 0 <= high).length;
    expect(covered).toBeGreaterThanOrEqual(930);
    expect(covered).toBeLessThanOrEqual(970);
    expect(tests.filter(({ p }) => p >= 0.05)).toHaveLength(covered);
  });

  it('gives the interval of a paired bootstrap that draws its resamples', () => {
    const random = seededRandom('resamples');
    const [[a], [b]] = simulate(random, 1, 0, 1);
    const f1 = (run, drawn) => {
      const sum = (key) => drawn.reduce((total, index) => total + run[index][key], 0);
      return (2 * sum('correct')) / (sum('predicted') + sum('gold'));
    };
    const differences = Array.from({ length: 4000 }, () => a.map(() => random.below(a.length)))
      .map((drawn) => f1(a, drawn) - f1(b, drawn))
      .sort((x, y) => x - y);
    const { low, high } = compareSentences([a], [b]).test;
    expect(low).toBeGreaterThan(0);
    expect([low, high]).toEqual([differences[100], differences[3900]].map((end) => expect.closeTo(end, 2)));
  });

  it('makes no test of a system against itself', () => {
    const [runs] = simulate(seededRandom('same'), 1, 0);
    expect(compareSentences(runs, runs)).toEqual({ mean: 0, test: null });
  });
});

describe('holm', () => {
  it('multiplies by the tests left, and never lets a larger p overtake a smaller', () => {
    // In rising order: 5 × 0.005, 4 × 0.01, 3 × 0.03, 2 × 0.04 raised to 0.09, 1 × 0.7.
    expect(holm([0.01, 0.04, 0.03, 0.005, 0.7])).toEqual(
      [0.04, 0.09, 0.09, 0.025, 0.7].map((p) => expect.closeTo(p, 12)),
    );
  });

  it("lies between the raw value and Bonferroni's", async () => {
    const property = fc.property(fc.array(fc.double({ min: 0, max: 1, noNaN: true })), (ps) =>
      holm(ps).every((p, index) => p >= ps[index] && p <= Math.min(1, ps.length * ps[index])),
    );
    await fc.assert(property, { seed: 1 });
  });
});
