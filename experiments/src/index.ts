export type { Block, Measure, ModelRow, TableDefinition, TestSet } from './definition';
export { pickTables, rowRequest, type TableRun, tableRuns, unchanged } from './table-runs';
export { tables } from './tables';
