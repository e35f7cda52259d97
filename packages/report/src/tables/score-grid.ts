import {
  type Block,
  datasetsOf,
  type ModelRow,
  type PublishedRow,
  rowName,
  type TestSet,
  unchanged,
} from '@birte/experiments';
import { datasetLabel, type Edition, extraSetups, findShown, unlistedRows } from '../edition.ts';
import { groupBy, uniqueBy } from '../grouping.ts';
import { gainOf, measureNames, readingOf } from '../measures.ts';
import { rowSlot, type Setup, type Slot, slotKey, slotName } from '../setup.ts';
import { type Cell, type Grid, type Row, SEEDS } from '../table.ts';
import { markBest, measuredCell, seedsCell } from './cells.ts';

interface Layout {
  edition: Edition;
  block: Block;
  arrows: boolean;
}

function measuredCells(
  { edition, block, arrows }: Layout,
  row: ModelRow,
  setup: Setup | null,
): (Cell | null)[] {
  const slots = [row, unchanged(row)].map((side) => rowSlot(side, edition.profile, setup));
  return block.sets.flatMap((set) => {
    const [own, base] = slots.map((slot) =>
      datasetsOf(set).map((dataset) => findShown(edition, slot, dataset)),
    );
    const cells = block.measures.map((measure) => {
      const read = readingOf(measure, { match: set.match, route: row.route });
      const cell = measuredCell(own, read);
      const isComparable = arrows && own[0]?.vintage === base[0]?.vintage;
      if (cell && isComparable && Number(cell.text) > Number(measuredCell(base, read)?.text))
        cell.marks = `↑${cell.marks}`;
      return cell;
    });
    return [...cells, seedsCell(cells)];
  });
}

function labelsOf(name: string, route: string | undefined, encoder: string, source: string): string[] {
  return [name, ...(route ? [route] : []), encoder, source];
}

function quotedRow({ measures }: Block, { name, route, encoder, figures }: PublishedRow): Row {
  const cells = figures.flatMap((set) => [
    ...measures.map((_, column): Cell | null => {
      const figure = set.at(column);
      return figure
        ? { text: figure.value.toFixed(1), value: figure.value, marks: figure.up ? '↑' : '' }
        : null;
    }),
    null,
  ]);
  return { labels: labelsOf(name, route, encoder, 'quoted'), quoted: true, cells };
}

/**
 * The block's rows as the profile trains them, then any under other setups or names, then the quoted ones. A quoted row
 * moves up under ours only where both have the same encoder.
 */
function rowsOf(layout: Layout, published: PublishedRow[]): Row[] {
  const { edition, block } = layout;
  const rowsUnder = (
    rows: ModelRow[],
    setups: (Setup | null)[],
  ): { row: ModelRow; setup: Setup | null; slot: Slot }[] =>
    setups.flatMap((setup) =>
      rows.map((row) => ({ row, setup, slot: rowSlot(row, edition.profile, setup) })),
    );
  const unlisted = unlistedRows(edition).filter((row) => block.admits?.(row));
  const wanted = [
    ...rowsUnder(block.rows, [null, ...extraSetups(edition, block.rows)]),
    ...rowsUnder(unlisted, extraSetups(edition, unlisted)),
  ];
  const left = new Set(published);
  const measured = uniqueBy(wanted, ({ row, slot }) => `${row.route} ${slotKey(slot)}`).flatMap(
    ({ row, setup, slot }): Row[] => {
      const cells = measuredCells(layout, row, setup);
      const ours = { labels: labelsOf(slotName(slot), row.route, slot.setup.encoder, 'measured'), cells };
      if (setup) return cells.some(Boolean) ? [ours] : [];
      const twin = published.find(
        ({ name, route, encoder }) =>
          name === rowName(row) && route === row.route && encoder === slot.setup.encoder,
      );
      return twin && left.delete(twin) ? [ours, quotedRow(block, twin)] : [ours];
    },
  );
  return [...measured, ...[...left].map((row) => quotedRow(block, row))];
}

export function scoreGrid(layout: Layout, published: PublishedRow[]): Grid {
  const { edition, block } = layout;
  const groupOf = ({ dataset, match }: TestSet): string =>
    `${datasetLabel(edition, dataset)}${match ? `, ${match}` : ''}`;
  const names = [...block.measures.map((measure) => measureNames[measure]), SEEDS];
  const columns = block.sets.flatMap((set) =>
    names.map((name) => ({ group: groupOf(set), name, dataset: groupOf(set) })),
  );
  const rows = rowsOf(layout, published);

  // Only like competes with like: measured or quoted, and in Table 5 the same direction.
  const hasRoutes = block.rows.some(({ route }) => route);
  for (const rivals of groupBy(rows, ({ quoted, labels }) => `${quoted} ${hasRoutes && labels[1]}`))
    columns.forEach((_, index) =>
      markBest(
        rivals.map(({ cells }) => cells[index]),
        (value) => gainOf(block.measures[index % names.length], value),
      ),
    );
  return { labels: ['Model', ...(hasRoutes ? ['Direction'] : []), 'Encoder', 'Source'], columns, rows };
}
