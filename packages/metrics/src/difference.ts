import ttest2 from '@stdlib/stats-ttest2';
import { meanAndDeviation } from './seeds.ts';

export interface Difference {
  /** The first mean minus the second. */
  mean: number;
  /** Welch's two-sided t test and its 95% interval. Null with a single seed, or where no seed differs. */
  test: { p: number; low: number; high: number } | null;
}

/** Seeds are not paired: two architectures draw other weights from the same seed. */
export function compareSeeds(first: number[], second: number[]): Difference {
  const [a, b] = [first, second].map(meanAndDeviation);
  const mean = a.mean - b.mean;
  if (a.sd === null || b.sd === null || a.sd + b.sd === 0) return { mean, test: null };
  const { pValue, ci } = ttest2(first, second, { variance: 'unequal', alpha: 0.05 });
  return { mean, test: { p: pValue, low: ci[0], high: ci[1] } };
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
