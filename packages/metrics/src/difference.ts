import tCdf from '@stdlib/stats-base-dists-t-cdf';
import tQuantile from '@stdlib/stats-base-dists-t-quantile';
import type { Counts } from './evaluation.ts';
import { meanAndDeviation } from './seeds.ts';

export interface Difference {
  /** The first mean minus the second. */
  mean: number;
  /** A two-sided t test and its 95% interval. Null where there is no spread to judge by. */
  test: { p: number; low: number; high: number } | null;
}

/** What the seeds add to the variance of one side's mean, and how many there are to know it by. */
interface SeedVariance {
  variance: number;
  /** The variance as the seeds show it, whose error is that of the estimate. */
  observed: number;
  seeds: number;
}

/** Normal, in effect. */
const MOST_DEGREES = 1e6;

/** The degrees of freedom are Welch and Satterthwaite's. */
function tTest(mean: number, sides: SeedVariance[], ofSentences = 0): Difference {
  const variance = sides.reduce((sum, side) => sum + side.variance, ofSentences);
  if (!(variance > 0)) return { mean, test: null };
  const doubt = sides.reduce(
    (sum, side) => sum + (side.variance > 0 ? side.observed ** 2 / (side.seeds - 1) : 0),
    0,
  );
  const [degrees, error] = [Math.min(variance ** 2 / doubt, MOST_DEGREES), Math.sqrt(variance)];
  const margin = tQuantile(0.975, degrees) * error;
  return {
    mean,
    test: { p: 2 * tCdf(-Math.abs(mean) / error, degrees), low: mean - margin, high: mean + margin },
  };
}

const varianceOfMean = (values: number[]): number => (meanAndDeviation(values).sd ?? 0) ** 2 / values.length;
const meanOf = (values: number[]): number => meanAndDeviation(values).mean;

/** Welch's test. Seeds are not paired: two architectures draw other weights from the same seed. */
export function compareSeeds(first: number[], second: number[]): Difference {
  const mean = meanOf(first) - meanOf(second);
  if (first.length < 2 || second.length < 2) return { mean, test: null };
  const sides = [first, second].map((scores) => {
    const variance = varianceOfMean(scores);
    return { variance, observed: variance, seeds: scores.length };
  });
  return tTest(mean, sides);
}

/** Each measure is the correct triples over one of these sums. */
const DENOMINATORS = {
  precision: ({ predicted }: Counts) => predicted,
  recall: ({ gold }: Counts) => gold,
  f1: ({ predicted, gold }: Counts) => (predicted + gold) / 2,
};

export type RatioMeasure = keyof typeof DENOMINATORS;

/** A run's score, and how far it moves when a resample draws each sentence once more. */
function influencesOf(sentences: Counts[], measure: RatioMeasure): { score: number; influences: number[] } {
  const denominator = DENOMINATORS[measure];
  const total = sentences.reduce((sum, counts) => sum + denominator(counts), 0) || Infinity;
  const score = sentences.reduce((sum, { correct }) => sum + correct, 0) / total;
  return {
    score,
    influences: sentences.map((counts) => (counts.correct - score * denominator(counts)) / total),
  };
}

/**
 * Compares two systems over the seeds and over the choice of test sentences. Each has, for each of its runs, the
 * counts of the same sentences in the same order.
 *
 * The sentences' share is the variance of a paired bootstrap, taken to first order in closed form, so it needs no
 * draws and has no noise of its own. That already holds the seeds' luck on single sentences, so the seeds add only
 * what their spread has beyond it.
 */
export function compareSentences(
  first: Counts[][],
  second: Counts[][],
  measure: RatioMeasure = 'f1',
): Difference {
  const [a, b] = [first, second].map((runs) => {
    const own = runs.map((sentences) => influencesOf(sentences, measure));
    const bySentence = own[0].influences.map((_, sentence) =>
      own.map(({ influences }) => influences[sentence]),
    );
    const scores = own.map(({ score }) => score);
    const observed = varianceOfMean(scores);
    const luck = bySentence.reduce((sum, influences) => sum + varianceOfMean(influences), 0);
    return {
      score: meanOf(scores),
      influences: bySentence.map(meanOf),
      variance: Math.max(0, observed - luck),
      observed,
      seeds: runs.length,
    };
  });
  const ofSentences = a.influences.reduce(
    (sum, influence, sentence) => sum + (influence - b.influences[sentence]) ** 2,
    0,
  );
  return tTest(a.score - b.score, [a, b], ofSentences);
}

/** Holm's step-down correction of a family of p values, which come back in the order given. */
export function holm(ps: number[]): number[] {
  const corrected = [...ps];
  let floor = 0;
  [...ps.keys()]
    .sort((a, b) => ps[a] - ps[b])
    .forEach((index, rank) => {
      floor = Math.max(floor, Math.min(1, (ps.length - rank) * ps[index]));
      corrected[index] = floor;
    });
  return corrected;
}
