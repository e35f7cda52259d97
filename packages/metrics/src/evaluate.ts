import {
  type Example,
  isMentionRule,
  type MatchRule,
  matchRules,
  overlapClasses,
  tripleKey,
} from '@birte/datasets';
import type { Counts, Evaluation, Prediction, TripleCount } from './evaluation.ts';
import { countGround, countUngrounded } from './ground.ts';
import { compareTriples, countByRelation, countEntities, countMatches, tally } from './match.ts';
import { noCounts } from './scores.ts';

const tripleCounts: TripleCount[] = ['1', '2', '3', '4', '5+'];

function countsFor<Key extends string>(
  keys: readonly Key[],
  make: (key: Key) => Counts,
): Record<Key, Counts> {
  return Object.fromEntries(keys.map((key) => [key, make(key)])) as Record<Key, Counts>;
}

/** Every count that the tables need. A sentence with no gold triple has no overlap class or triple count. */
export function evaluate(predictions: Prediction[], rule: MatchRule, train: Example[]): Evaluation {
  // Offsets say nothing across texts, so a triple is seen or unseen by its strings.
  const seenBy = isMentionRule(rule) ? 'exact' : rule;
  const seen = new Set(train.flatMap(({ triples }) => triples.map((triple) => tripleKey(triple, seenBy))));
  const isTyped = predictions.some(({ goldEntities }) => goldEntities?.length);
  const rules = matchRules.filter((each) => isTyped || each === rule || !isMentionRule(each));
  const evaluation: Evaluation = {
    match: rule,
    byMatch: countsFor(rules, (each) => countMatches(predictions, each)),
    ...(isTyped && { entities: countEntities(predictions) }),
    byOverlap: countsFor(['normal', 'seo', 'epo'], noCounts),
    byTripleCount: countsFor(tripleCounts, noCounts),
    byRelation: countByRelation(predictions, rule),
    unseen: noCounts(),
    ground: countGround(predictions, rule),
    groundFailures: { missed: 0, ungrounded: 0 },
  };
  for (const prediction of predictions) {
    const { gold, triples } = prediction;
    const comparison = compareTriples(gold, triples, rule);
    for (const name of overlapClasses(gold)) tally(comparison, () => evaluation.byOverlap[name]);
    if (gold.length > 0)
      tally(comparison, () => evaluation.byTripleCount[tripleCounts[gold.length - 1] ?? '5+']);
    tally(comparison, (triple) => (seen.has(tripleKey(triple, seenBy)) ? null : evaluation.unseen));
    evaluation.groundFailures.missed += comparison.missed.length;
    evaluation.groundFailures.ungrounded += countUngrounded(prediction, comparison.missed, rule);
  }
  return evaluation;
}
