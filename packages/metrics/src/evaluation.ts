import type { Entity, MatchRule, MentionRule, OverlapClass, StringRule, Triple } from '@birte/datasets';

export interface Counts {
  correct: number;
  predicted: number;
  gold: number;
}

/** Scores run from 0 to 1. */
export interface Scores extends Counts {
  precision: number;
  recall: number;
  f1: number;
}

/** A model's first stage finds subjects (`s2o`), objects (`o2s`) or both at once (`entities`). */
export type Route = 's2o' | 'o2s' | 'entities';

export interface Prediction {
  text: string;
  gold: Triple[];
  triples: Triple[];
  /** Where the data has entity types: the gold entities, and the predicted ones. */
  goldEntities?: Entity[];
  entities?: Entity[];
  /** The entity strings that the first stage of each of the model's routes found. */
  ground: Partial<Record<Route, string[]>>;
}

export type { OverlapClass };
export type TripleCount = '1' | '2' | '3' | '4' | '5+';

/** Every count that the tables need. All but `byMatch` use the rule in `match`. */
export interface Evaluation {
  match: MatchRule;
  /** Always has the rule in `match`. It has `boundary` and `strict` where the data has entity types. */
  byMatch: Record<StringRule, Counts> & Partial<Record<MentionRule, Counts>>;
  /** Where the data has entity types. An entity is correct in its offsets and its type. */
  entities?: Counts;
  byOverlap: Record<OverlapClass, Counts>;
  byTripleCount: Record<TripleCount, Counts>;
  byRelation: Record<string, Counts>;
  /** Over the triples, gold or predicted, that the training split does not contain. */
  unseen: Counts;
  /** Table 5: each route's first-stage entities against the gold ones. */
  ground: Partial<Record<Route, Counts>>;
  /** Table 6: the missed gold triples, and those of them whose ground entity no route found. */
  groundFailures: { missed: number; ungrounded: number };
}
