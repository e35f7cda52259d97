import { meanAndDeviation } from '@birte/metrics';
import type { Configuration } from '../configurations.ts';
import { overSeeds, type Reading } from '../measures.ts';
import type { Cell, Grid } from '../table.ts';

/** The paper averages five runs. */
export const WANTED_SEEDS = 5;
const UNDEFINED = '–';

const legend = {
  '↑': 'Above the same model without the change. The arrow is no test of significance.',
  '†': `Fewer than ${WANTED_SEEDS} seeds.`,
  '‡': 'Trained by another version of the code or the profile; the table of configurations says how it differs.',
  '§': 'Some seeds failed or diverged, and are not in the mean.',
  [UNDEFINED]: 'The test set has nothing to measure this on.',
};

export function marksOf(configurations: Configuration[], n: number): string {
  const isDated = configurations.some(({ vintage }) => vintage !== '');
  const hasLost = configurations.some(({ lost }) => lost.length > 0);
  return `${n < WANTED_SEEDS ? '†' : ''}${isDated ? '‡' : ''}${hasLost ? '§' : ''}`;
}

/** The mean over the seeds of a configuration, or of one configuration for each fold. */
export function measuredCell(wanted: (Configuration | undefined)[], read: Reading): Cell | null {
  const folds = wanted.filter((fold): fold is Configuration => !!fold && fold.vintage === wanted[0]?.vintage);
  if (folds.length < wanted.length) return null;
  const values = overSeeds(folds, read);
  if (values.length === 0) return { text: UNDEFINED };
  const { mean, sd, n } = meanAndDeviation(values);
  const configId = folds.map((fold) => fold.configId).join('+');
  return { text: mean.toFixed(1), value: mean, sd, n, configId, marks: marksOf(folds, n) };
}

/** The cell that says how many seeds the cells before it average. */
export function seedsCell(cells: (Cell | null)[]): Cell | null {
  const n = Math.max(...cells.map((cell) => cell?.n ?? 0));
  return n > 0 ? { text: String(n) } : null;
}

export function countCell(value: number): Cell {
  return { text: String(value), value };
}

/** Marks the best of some cells, as they are printed. One figure alone is not the best of anything. */
export function markBest(cells: (Cell | null)[], gain: (value: number) => number = (value) => value): void {
  const figures = cells.filter((cell): cell is Cell => cell?.value !== undefined);
  const best = Math.max(...figures.map(({ text }) => gain(Number(text))));
  if (figures.length > 1) for (const cell of figures) cell.best = gain(Number(cell.text)) === best;
}

/** Explains the signs that the cells use. */
export function signNotes(cells: (Cell | null)[]): string[] {
  return Object.entries(legend)
    .filter(([sign]) => cells.some((cell) => cell?.marks?.includes(sign) || cell?.text === sign))
    .map(([sign, meaning]) => `${sign} ${meaning}`);
}

export function legendNotes(grids: Grid[]): string[] {
  return signNotes(grids.flatMap(({ rows }) => rows.flatMap((row) => row.cells)));
}
