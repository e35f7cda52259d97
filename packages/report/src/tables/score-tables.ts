import type { DatasetRef } from '@birte/datasets';
import {
  type Block,
  type Measure,
  publishedRows,
  rowName,
  sourceNotes,
  type TableDefinition,
  tables,
} from '@birte/experiments';
import { type Edition, extraSetups, shownByDataset } from '../edition.ts';
import { uniqueBy } from '../grouping.ts';
import type { Grid, Table } from '../table.ts';
import { legendNotes } from './cells.ts';
import { fillCommands } from './commands.ts';
import { scoreGrid } from './score-grid.ts';

export const MEANS =
  'Measured figures are percentages on the test split: the mean over n seeds ± their deviation.';

const BEST_NOTE =
  'Under the profile best, the measured BiRTE is not the paper’s model: it tags all entities at once and has another ' +
  'pair scorer. On WebNLG and WebNLG* it keeps only the lower layers of BERT.';

function matchNote({ own }: Edition): string {
  if (own) return `Entities are compared by the ${own.match} rule.`;
  return (
    'Whole entity strings are compared, unless a column says partial (their first words). On NYT* and WebNLG* ' +
    'one word stands for each entity, which the papers call Partial Match.'
  );
}

/** Tables 2 to 7 and CasRel's. Another dataset takes the place of all the papers' columns. */
export function scoreTable(edition: Edition, definition: TableDefinition): Table {
  const { id, title, notes, arrows = false } = definition;
  const { own } = edition;
  const blocks = own ? [{ ...definition.blocks[0], sets: [{ dataset: own.name }] }] : definition.blocks;
  const grids = blocks.map((block) => scoreGrid({ edition, block, arrows }, own ? [] : publishedRows(block)));
  const hasEtlSpan = blocks.some(({ rows }) => rows.some(({ model }) => model === 'etl-span'));
  const hasExtras = blocks.some(({ rows }) => extraSetups(edition, rows).length > 0);
  const extrasNote =
    'Overrides are in brackets. To fill a row with overrides or another encoder, give its --set or --encoder to ' +
    `birte sweep --tables=${id} --profile=${edition.profile}.`;
  return {
    id: `table-${id}`,
    number: /^\d/.test(id) ? `Table ${id}` : undefined,
    title,
    grids,
    notes: [
      ...notes,
      `${MEANS} The best is bold${own ? '' : ', among measured and among quoted rows'}.`,
      ...legendNotes(grids),
      ...(hasExtras ? [extrasNote] : []),
      matchNote(edition),
      ...(edition.profile === 'best' ? [BEST_NOTE] : []),
      ...(hasEtlSpan
        ? ['Our ETL-Span has no part-of-speech input, as the benchmarks have no such tags.']
        : []),
      ...(own ? [] : sourceNotes(id)),
    ],
    commands: fillCommands(edition, [id]),
  };
}

/** A row for everything that was trained on these datasets. */
function measuredGrid(edition: Edition, datasets: DatasetRef[], measures: Measure[]): Grid {
  const rows = tables
    .flatMap(({ blocks }) => blocks.flatMap((block) => block.rows))
    .filter(({ route }) => !route);
  const block: Block = {
    id: 'measured',
    sets: datasets.map(({ name }) => ({ dataset: name })),
    measures,
    rows: uniqueBy(rows, (row) => `${rowName(row)} ${row.encoder}`),
    admits: () => true,
  };
  const grid = scoreGrid({ edition, block, arrows: false }, []);
  return { ...grid, rows: grid.rows.filter(({ cells }) => cells.some(Boolean)) };
}

/** None where no run is on data with entity types. */
export function typedTables(edition: Edition): Table[] {
  const datasets = shownByDataset(edition)
    .filter(({ configurations }) => configurations.some(({ runs }) => runs[0].result.test.entities))
    .map(({ dataset }) => dataset);
  if (datasets.length === 0) return [];
  const grids = [measuredGrid(edition, datasets, ['entityF1', 'boundaryF1', 'strictF1'])];
  const notes = [
    "An entity is correct in its offsets and type. Under boundary, a triple is correct in its relation and both entities' offsets, and under strict in their types too. All three count mentions.",
    MEANS,
    ...legendNotes(grids),
  ];
  return [
    { id: 'typed-scores', title: 'F1 of typed entities and their relations', grids, notes, commands: [] },
  ];
}

export function unseenTable(edition: Edition): Table {
  const datasets = shownByDataset(edition).map(({ dataset }) => dataset);
  const grids = [measuredGrid(edition, datasets, ['f1', 'unseenF1'])];
  const sizes = shownByDataset(edition).map(({ dataset, configurations }) => {
    const { unseen, byMatch, match } = configurations[0].runs[0].result.test;
    return `${unseen.gold} of ${byMatch[match]!.gold} on ${dataset.label}`;
  });
  return {
    id: 'unseen-triples',
    title: 'F1 on triples unseen in training',
    grids,
    notes: [
      'Unseen F1 counts only the triples, gold or predicted, that the training split does not contain. ' +
        `Unseen gold triples: ${sizes.join(', ')}.`,
      MEANS,
      ...legendNotes(grids),
    ],
    commands: [],
  };
}
