// A table as the formats see it: plain text and numbers, with no markup.

export interface Cell {
  text: string;
  /** What CSV holds in place of the text. Scores are percentages. */
  value?: number;
  /** Over the `n` seeds of configuration `configId`. */
  sd?: number | null;
  n?: number;
  configId?: string;
  best?: boolean;
  /** Signs that the table's notes explain. */
  marks?: string;
  verdict?: 'held' | 'reversed';
}

export interface Column {
  /** Neighbours with the same group share a heading. */
  group: string;
  name: string;
  /** Where the columns are of several datasets: which this one is of. */
  dataset?: string;
}

export interface Row {
  labels: string[];
  /** From a paper, and not measured here. */
  quoted?: boolean;
  cells: (Cell | null)[];
}

export interface Grid {
  title?: string;
  /** The headings of the rows' labels. */
  labels: string[];
  columns: Column[];
  rows: Row[];
}

export interface Table {
  /** The name of its files. */
  id: string;
  /** Such as `Table 4`, for a table that has a number in the paper. */
  number?: string;
  title: string;
  grids: Grid[];
  notes: string[];
  /** The commands that fill its gaps. */
  commands: string[];
}

/** The heading of the columns that count seeds. */
export const SEEDS = 'n';

export function heading({ number, title }: Table): string {
  return number ? `${number}. ${title}` : title;
}

export function deviationText({ sd }: Cell): string {
  return typeof sd === 'number' ? `±${sd.toFixed(1)}` : '';
}

export function columnGroups(columns: Column[]): { group: string; start: number; span: number }[] {
  const starts = [...columns.keys()].filter((index) => columns[index].group !== columns[index - 1]?.group);
  return starts.map((start, index) => ({
    group: columns[start].group,
    start,
    span: (starts[index + 1] ?? columns.length) - start,
  }));
}
