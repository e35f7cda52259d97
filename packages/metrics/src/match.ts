import { distinctTriples, type MatchRule, type Triple } from '@birte/datasets';
import type { Counts } from './evaluation.ts';
import { noCounts } from './scores.ts';

/** `correct` and `spurious` hold predicted triples, and `missed` gold ones. */
export interface Comparison {
  correct: Triple[];
  missed: Triple[];
  spurious: Triple[];
}

/** Compares one sentence's triples as sets of strings. Offsets play no part. */
export function compareTriples(gold: Triple[], predicted: Triple[], rule: MatchRule): Comparison {
  const wanted = distinctTriples(gold, rule);
  const [correct, spurious]: Triple[][] = [[], []];
  for (const [key, triple] of distinctTriples(predicted, rule))
    (wanted.delete(key) ? correct : spurious).push(triple);
  return { correct, missed: [...wanted.values()], spurious };
}

/** Adds each triple of a comparison to the counts that `countsOf` picks for it, if it picks any. */
export function tally(
  { correct, missed, spurious }: Comparison,
  countsOf: (triple: Triple) => Counts | null,
): void {
  const add = (triples: Triple[], ...names: (keyof Counts)[]): void => {
    for (const triple of triples) {
      const counts = countsOf(triple);
      if (counts) for (const name of names) counts[name]++;
    }
  };
  add(correct, 'correct', 'predicted', 'gold');
  add(missed, 'gold');
  add(spurious, 'predicted');
}

export function countMatches(items: { gold: Triple[]; triples: Triple[] }[], rule: MatchRule): Counts {
  const counts = noCounts();
  for (const { gold, triples } of items) tally(compareTriples(gold, triples, rule), () => counts);
  return counts;
}
