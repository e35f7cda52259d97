export { type Claim, claims } from './claims.ts';
export {
  type Block,
  datasetsOf,
  type Measure,
  type ModelRow,
  type TableDefinition,
  type TestSet,
} from './definition.ts';
export { profileMeanings, terms, variantMeanings } from './glossary.ts';
export { birteCounts } from './published/birte.ts';
export { publishedFigure, type PublishedRow, publishedRows, rowName } from './published/figures.ts';
export { sourceNotes } from './published/sources.ts';
export { pickTables, rowRequest, tableRuns, unchanged } from './table-runs.ts';
export { paperModel, tables } from './tables.ts';
