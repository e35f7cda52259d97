export { describeAcrossSplits } from './across-splits';
export { catalog, catalogName, sampleEntry } from './catalog';
export { DatasetUnavailable, fetchFiles, presentFiles } from './catalog-files';
export { checkData, type DataCheck, describeUnaligned } from './check';
export { convertData } from './convert';
export { findDataset, loadDataset, readCatalogSplit, readDataset } from './dataset';
export {
  type Dataset,
  type DatasetRef,
  type Entity,
  type Example,
  type MatchRule,
  type SplitName,
  splitNames,
  type Triple,
} from './example';
export { toJsonLine } from './formats/birte';
export { describePlace } from './json-records';
export { atEveryMention } from './every-mention';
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
export { pairPredictions } from './pair-predictions';
export { pairSpans } from './pair-spans';
export type { DataProfile } from './profile';
export { readExamples } from './read-file';
export { readLines } from './text-file';
export { type TokenRange, tokenRange } from './token-range';
export { summariseForTraining } from './training-summary';
export { planWindows } from './windows';
export { isInsideWord, type Span, splitWords } from './words';
