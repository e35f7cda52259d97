import { type Example, type MatchRule, matchRules } from '@birte/datasets';
import { scorePredictions, type ScoreReport } from '@birte/metrics';
import { pickName } from '@birte/platform';

export interface ScoreOptions {
  /** Examples, or a file in any format that birte reads. Both sides have the same texts, in any order. */
  predicted: Example[] | string;
  gold: Example[] | string;
  /** The default is `exact`. A dataset's own rule is its `match`. */
  match?: MatchRule;
  /** Adds the scores of each relation. */
  byRelation?: boolean;
}

/** Micro precision, recall and F1, from 0 to 1, as `birte score` gives them. */
export async function score({
  predicted,
  gold,
  match = 'exact',
  byRelation,
}: ScoreOptions): Promise<ScoreReport> {
  const rule = pickName('match rule', match, matchRules);
  return (await scorePredictions(predicted, gold, { match: rule, byRelation })).scores;
}
