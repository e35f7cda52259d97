import type { MatchRule } from '@birte/datasets';
import type { OverlapClass, Route, TripleCount } from '@birte/metrics';

/** What a cell shows of a run. The classes and counts stand for the F1 on those sentences. */
export type Measure =
  | 'precision'
  | 'recall'
  | 'f1'
  | OverlapClass
  | TripleCount
  | 'groundF1'
  | 'groundFailures'
  | 'unseenF1'
  | 'entityF1'
  | 'boundaryF1'
  | 'strictF1';

/** A row that we train. */
export interface ModelRow {
  model: string;
  variant: string;
  /** The paper's encoder. `bert` stands for the profile's default, which need not be a BERT. */
  encoder: 'bert' | 'bilstm' | 'random';
  /** The paper's datasets for this row, where it does not have all of the block's. */
  only?: string[];
  /** Table 5 has a row for each direction. */
  route?: Route;
}

/** A dataset's columns. Without `match`, they use the dataset's own rule. */
export interface TestSet {
  dataset: string;
  match?: MatchRule;
  /** For cross-validation: the datasets that are trained in its place. A seed's figure is their mean. */
  folds?: string[];
}

export function datasetsOf({ dataset, folds }: TestSet): string[] {
  return folds ?? [dataset];
}

/** A grid with one header: a column for each measure on each set. */
export interface Block {
  id: string;
  sets: TestSet[];
  measures: Measure[];
  rows: ModelRow[];
  /** Which trained models and variants that no table lists get a row here. */
  admits?: (row: ModelRow) => boolean;
}

export interface TableDefinition {
  /** As `--tables` names it. */
  id: string;
  title: string;
  notes: string[];
  blocks: Block[];
  /** Table 7 marks each figure that is above the unchanged model's. */
  arrows?: boolean;
}
