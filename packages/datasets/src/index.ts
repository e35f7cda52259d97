export type { Dataset, DatasetRef, Entity, Example, MatchRule, SplitName, Triple } from './example';
