import { type Example, type MatchRule, pairPredictions } from '@birte/datasets';
import type { Scores } from './evaluation.ts';
import { countByRelation, countEntities, countMatches } from './match.ts';
import { scoresOf } from './scores.ts';

export interface ScoreReport extends Scores {
  /** Where both sides have entity types. An entity is correct in its offsets and its type. */
  entities?: Scores;
  /** If asked for. */
  byRelation?: Record<string, Scores>;
}

/** Scores predictions, from files or in memory. The notes say what the readers left out or changed. */
export async function scorePredictions(
  predicted: string | Example[],
  gold: string | Example[] | undefined,
  { match, byRelation }: { match: MatchRule; byRelation?: boolean },
): Promise<{ scores: ScoreReport; notes: string[] }> {
  const { pairs, notes } = await pairPredictions(predicted, gold, match);
  const scores: ScoreReport = scoresOf(countMatches(pairs, match));
  const entities = countEntities(pairs);
  // Predictions that hold nothing at all cannot show whether they are typed.
  if (entities.gold > 0 && (entities.predicted > 0 || scores.predicted === 0))
    scores.entities = scoresOf(entities);
  if (byRelation)
    scores.byRelation = Object.fromEntries(
      Object.entries(countByRelation(pairs, match)).map(([relation, counts]) => [relation, scoresOf(counts)]),
    );
  return { scores, notes };
}
