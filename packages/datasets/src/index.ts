export type { Dataset, DatasetRef, Entity, Example, MatchRule, SplitName, Triple } from './example';
export {
  countOverlap,
  distinctTriples,
  entityKey,
  matchRules,
  type OverlapClass,
  overlapClasses,
  type OverlapCounts,
  tripleKey,
} from './overlap';
export { type Decoder, decoders, pairSpans } from './pair-spans';
export { type TokenRange, tokenRange } from './token-range';
export { planWindows } from './windows';
export { type Span, splitWords } from './words';
export { catalog, type CatalogEntry, catalogName } from './catalog';
export { DatasetUnavailable } from './catalog-files';
export { findDataset, loadDataset, readCatalogSplit, readDataset } from './dataset';
export { splitNames } from './example';
export { toJsonLine } from './formats/birte';
export { readExamples } from './read-file';
export { readLines } from './text-file';
export { summariseForTraining } from './training-summary';
