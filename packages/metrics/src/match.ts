import {
  distinctEntities,
  distinctTriples,
  type Entity,
  isAligned,
  isMentionRule,
  type MatchRule,
  type Triple,
} from '@birte/datasets';
import type { Counts, Prediction } from './evaluation.ts';
import { noCounts } from './scores.ts';

/** `correct` and `spurious` hold predicted items, and `missed` gold ones. */
export interface Comparison<Item = Triple> {
  correct: Item[];
  missed: Item[];
  spurious: Item[];
}

type Paired = Pick<Prediction, 'gold' | 'triples' | 'goldEntities' | 'entities'>;

/** Empties `wanted` of what was found. */
function compare<Item>(
  wanted: Map<string, Item>,
  predicted: Map<string, Item>,
  canMatch: (item: Item) => boolean,
): Comparison<Item> {
  const [correct, spurious]: Item[][] = [[], []];
  for (const [key, item] of predicted) (canMatch(item) && wanted.delete(key) ? correct : spurious).push(item);
  return { correct, missed: [...wanted.values()], spurious };
}

/** Compares one sentence's triples as sets: of strings, or under `boundary` and `strict` of mentions. */
export function compareTriples(gold: Triple[], predicted: Triple[], rule: MatchRule): Comparison {
  const canMatch = isMentionRule(rule) ? isAligned : (): boolean => true;
  return compare(distinctTriples(gold, rule), distinctTriples(predicted, rule), canMatch);
}

/** Adds each item of a comparison to the counts that `countsOf` picks for it, if it picks any. */
export function tally<Item>(
  { correct, missed, spurious }: Comparison<Item>,
  countsOf: (item: Item) => Counts | null,
): void {
  const add = (items: Item[], ...names: (keyof Counts)[]): void => {
    for (const item of items) {
      const counts = countsOf(item);
      if (counts) for (const name of names) counts[name]++;
    }
  };
  add(correct, 'correct', 'predicted', 'gold');
  add(missed, 'gold');
  add(spurious, 'predicted');
}

export function countMatches(items: Paired[], rule: MatchRule): Counts {
  const counts = noCounts();
  for (const { gold, triples } of items) tally(compareTriples(gold, triples, rule), () => counts);
  return counts;
}

export function countBySentence(items: Paired[], rule: MatchRule): Counts[] {
  return items.map((item) => countMatches([item], rule));
}

/** The counts of each relation, gold or predicted, in the order of their names. */
export function countByRelation(items: Paired[], rule: MatchRule): Record<string, Counts> {
  const counts = new Map<string, Counts>();
  for (const { gold, triples } of items)
    tally(compareTriples(gold, triples, rule), ({ relation }) =>
      counts.getOrInsertComputed(relation.normalize(), noCounts),
    );
  return Object.fromEntries([...counts].sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** For entity F1: an entity is correct in its offsets and its type. */
export function countEntities(items: Paired[]): Counts {
  const counts = noCounts();
  const isPlaced = ({ start }: Entity): boolean => start !== null;
  for (const { goldEntities = [], entities = [] } of items)
    tally(compare(distinctEntities(goldEntities), distinctEntities(entities), isPlaced), () => counts);
  return counts;
}
