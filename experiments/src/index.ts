export { type Claim, claims } from './claims';
export {
  type Block,
  datasetsOf,
  type Measure,
  type ModelRow,
  type TableDefinition,
  type TestSet,
} from './definition';
export { birteCounts } from './published/birte';
export { publishedFigure, type PublishedRow, publishedRows, rowName } from './published/figures';
export { sourceNotes } from './published/sources';
export { pickTables, rowRequest, tableRuns, unchanged } from './table-runs';
export { tables } from './tables';
