import { stringify } from 'csv-stringify/sync';
import { SEEDS, type Table } from '../table.ts';

const rounded = (value: number | null | undefined): number | undefined =>
  typeof value === 'number' ? Number(value.toPrecision(6)) : undefined;

/** A line for each cell, which is how data frames want it. A spreadsheet reads no name as a formula. */
export function toCsv({ grids }: Table, profile: string): string {
  const hasParts = grids.some(({ title }) => title);
  const header = [
    'profile',
    ...(hasParts ? ['dataset'] : []),
    ...grids[0].labels.map((label) => label.toLowerCase()),
    ...['group', 'column', 'value', 'sd', 'n', 'best', 'marks', 'config_id'],
  ];
  const lines = grids.flatMap(({ title, columns, rows }) =>
    rows.flatMap(({ labels, cells, quoted }) =>
      columns.flatMap(({ group, name }, index) => {
        const cell = cells[index];
        if (name === SEEDS || (quoted && !cell)) return [];
        const figures = [rounded(cell?.value) ?? cell?.text, rounded(cell?.sd), cell?.n, cell?.best];
        return [
          [
            profile,
            ...(hasParts ? [title] : []),
            ...labels,
            group,
            name,
            ...figures,
            cell?.marks,
            cell?.configId,
          ],
        ];
      }),
    ),
  );
  return stringify([header, ...lines], { escape_formulas: true });
}
