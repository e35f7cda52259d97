export { describeAcrossSplits } from './across-splits.ts';
export { catalog, catalogName, sampleEntry } from './catalog.ts';
export { DatasetUnavailable, fetchFiles, presentFiles } from './catalog-files.ts';
export { checkData, type DataCheck, describeUnaligned } from './check.ts';
export { convertData } from './convert.ts';
export { findDataset, loadDataset, readCatalogSplit, readDataset } from './dataset.ts';
export {
  type Dataset,
  type DatasetRef,
  type Entity,
  type Example,
  type MatchRule,
  type MentionRule,
  type StringRule,
  type SplitName,
  splitNames,
  type Triple,
} from './example.ts';
export { toJsonLine } from './formats/birte.ts';
export { UNTYPED } from './labels.ts';
export { describePlace } from './place.ts';
export { readTextRecords } from './text-records.ts';
export { visitExamples } from './visit-examples.ts';
export { atEveryMention } from './every-mention.ts';
export {
  distinctEntities,
  distinctTriples,
  entityKey,
  isMentionRule,
  matchRules,
  onOneLine,
  tripleKey,
} from './keys.ts';
export { countOverlap, type OverlapClass, overlapClasses, type OverlapCounts } from './overlap.ts';
export { pairPredictions } from './pair-predictions.ts';
export { pairSpans } from './pair-spans.ts';
export { type DataProfile, isAligned, recallCeilingOf } from './profile.ts';
export { readExamples } from './read-file.ts';
export { cannotRead, decodeText, readBlocks, readLines } from './text-file.ts';
export { countBefore, type TokenRange, tokenRange } from './token-range.ts';
export { summariseForTraining } from './training-summary.ts';
export { planWindows } from './windows.ts';
export { isInsideWord, type Span, splitWords } from './words.ts';
