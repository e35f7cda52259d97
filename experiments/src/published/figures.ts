import type { DatasetRef } from '@birte/datasets';
import type { Block, Measure, ModelRow } from '../definition.ts';
import { tables } from '../tables.ts';
import { birteFigures } from './birte.ts';
import { casrelFigures } from './casrel.ts';

/** A percentage as printed, and whether Table 7 gives it an arrow. */
interface PublishedFigure {
  value: number;
  up: boolean;
}

export interface PublishedRow {
  name: string;
  route: string | undefined;
  /** Empty where the paper's table names none. */
  encoder: string;
  /** By the block's sets and then its measures. A set that the paper left blank has none. */
  figures: PublishedFigure[][];
}

const modelLabels: Record<string, string> = {
  birte: 'BiRTE',
  casrel: 'CasRel',
  'etl-span': 'ETL-Span',
  tplinker: 'TPLinker',
  onerel: 'OneRel',
};
const paperEncoders: Record<ModelRow['encoder'], string> = {
  bert: 'BERT',
  bilstm: 'BiLSTM+GloVe',
  random: 'random BERT',
};

/** A model and its variant as the papers write them. */
export function rowName({ model, variant }: Pick<ModelRow, 'model' | 'variant'>): string {
  return `${Object.hasOwn(modelLabels, model) ? modelLabels[model] : model}${variant === 'full' ? '' : ` ${variant}`}`;
}

export function publishedRows({ id }: Block): PublishedRow[] {
  const lines = (birteFigures[id] ?? casrelFigures[id]).trim().split('\n');
  return lines.map((line) => {
    const [title, encoder, ...sets] = line.split('|').map((field) => field.trim());
    const [name, route] = title.split(', ');
    const figures = sets.map((set) =>
      (set.match(/\S+/g) ?? []).map((text) => ({ value: parseFloat(text), up: text.endsWith('↑') })),
    );
    return { name, route, encoder, figures };
  });
}

/** What the papers give for one of our rows, with their encoder and under the dataset's match rule. */
export function publishedFigure(
  row: ModelRow,
  { name: dataset, match }: Pick<DatasetRef, 'name' | 'match'>,
  measure: Measure,
): number | undefined {
  const isRow = ({ name, route, encoder }: PublishedRow): boolean =>
    name === rowName(row) && route === row.route && encoder === paperEncoders[row.encoder];
  for (const block of tables.flatMap(({ blocks }) => blocks)) {
    const set = block.sets.findIndex(
      (candidate) => candidate.dataset === dataset && (candidate.match ?? match) === match,
    );
    const column = block.measures.indexOf(measure);
    const figure = set < 0 || column < 0 ? undefined : publishedRows(block).find(isRow)?.figures[set][column];
    if (figure) return figure.value;
  }
  return undefined;
}
