import type { Counts, Scores } from './evaluation.ts';

/** Micro precision, recall and F1. With nothing predicted, precision is 0. */
export function scoresOf({ correct, predicted, gold }: Counts): Scores {
  const share = (part: number, whole: number): number => (whole === 0 ? 0 : part / whole);
  return {
    correct,
    predicted,
    gold,
    precision: share(correct, predicted),
    recall: share(correct, gold),
    f1: share(2 * correct, predicted + gold),
  };
}

export function noCounts(): Counts {
  return { correct: 0, predicted: 0, gold: 0 };
}
