// Sets a trained model's thresholds on dev.
import type { Thresholds } from '@birte/core';
import type { MatchRule } from '@birte/datasets';
import { countMatches, type Prediction, scoresOf } from '@birte/metrics';

/** Each of these costs a pass over dev. A cutoff only filters a pass's triples. */
const DECODING = [0.5, 0.35, 0.2];
const CUTOFFS = [0.2, 0.35, 0.5, 0.6, 0.7, 0.8];

/** The thresholds with the best F1. A tie goes to those nearest to `usual`. */
export async function bestThresholds(
  predictAt: (threshold: number) => Promise<Prediction[]>,
  match: MatchRule,
  usual: number,
): Promise<Thresholds & { f1: number }> {
  const trials = [];
  for (const threshold of new Set([usual, ...DECODING])) {
    const predictions = await predictAt(threshold);
    for (const cutoff of [threshold, ...CUTOFFS.filter((cutoff) => cutoff > threshold)]) {
      const kept = predictions.map(({ gold, triples }) => ({
        gold,
        triples: triples.filter(({ score }) => score! >= cutoff),
      }));
      trials.push({ threshold, cutoff, f1: scoresOf(countMatches(kept, match)).f1 });
    }
  }
  const distance = ({ threshold, cutoff }: Thresholds): number =>
    Math.abs(threshold - usual) + Math.abs(cutoff - usual);
  return trials.sort((a, b) => b.f1 - a.f1 || distance(a) - distance(b))[0];
}
