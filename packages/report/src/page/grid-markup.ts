// A grid as HTML. What has no measured figure gets the class `idle`, which the page hides until asked.
import { type Cell, type Column, columnGroups, deviationText, type Grid, type Row, SEEDS } from '../table.ts';
import { type Markup, markup } from './markup.ts';

/** A longer grid scrolls in a box of its own. */
const MOST_OPEN_ROWS = 40;

const classesOf = (classes: Record<string, unknown>): string =>
  Object.keys(classes)
    .filter((name) => classes[name])
    .join(' ');

function idleParts({ columns, rows }: Grid): Set<Column | Row> {
  const measured = rows.filter(({ quoted }) => !quoted);
  const filled = new Set(
    columns.filter((_, index) => measured.some(({ cells }) => cells[index])).map(({ dataset }) => dataset),
  );
  const isFilled = (column: Column): boolean => filled.has(column.dataset);
  return new Set([
    ...columns.filter((column) => !isFilled(column)),
    ...rows.filter(({ cells }) => !cells.some((cell, index) => cell && isFilled(columns[index]))),
  ]);
}

export const hasIdleParts = (grid: Grid): boolean => idleParts(grid).size > 0;

function cellMarkup(cell: Cell | null, classes: string): Markup {
  if (!cell) return markup`<td class="${classes}"></td>`;
  const text = cell.best ? markup`<b>${cell.text}</b>` : cell.text;
  const verdict = cell.verdict ? markup`<span class="${cell.verdict}">${text}</span>` : text;
  const kind = cell.value === undefined ? `${classes} words` : classes;
  const deviation = deviationText(cell);
  return markup`<td class="${kind}">${verdict}${cell.marks && markup`<sup>${cell.marks}</sup>`}${
    deviation && markup`<small>${deviation}</small>`
  }</td>`;
}

function boxMarkup(grid: Grid, name: string): Markup {
  const { title, labels, columns, rows } = grid;
  const idle = idleParts(grid);
  const groups = columnGroups(columns);
  const classes = columns.map((column, index) =>
    classesOf({
      first: column.group !== columns[index - 1]?.group,
      seeds: column.name === SEEDS,
      idle: idle.has(column),
    }),
  );
  const upper = markup`<tr>${labels.map(() => markup`<td class="label"></td>`)}${groups.map(
    ({ group, start, span }) =>
      markup`<th class="group ${classes[start]}" scope="colgroup" colspan="${span}">${group}</th>`,
  )}</tr>`;
  const lower = markup`<tr>${labels.map((label) => markup`<th class="label" scope="col">${label}</th>`)}${columns.map(
    (column, index) => markup`<th class="${classes[index]}" scope="col">${column.name}</th>`,
  )}</tr>`;
  const body = rows.map((row) => {
    const [first, ...rest] = row.labels;
    return markup`<tr class="${classesOf({ quoted: row.quoted, idle: idle.has(row) })}"><th class="label" scope="row"><div>${first}<small>${rest.filter(Boolean).join(', ')}</small></div></th>${rest.map(
      (label) => markup`<td class="label">${label}</td>`,
    )}${row.cells.map((cell, index) => cellMarkup(cell, classes[index]))}</tr>\n`;
  });
  return markup`<div class="${classesOf({ grid: true, idle: columns.every((column) => idle.has(column)) })}">${
    title && markup`<h3>${title}</h3>`
  }<div class="${classesOf({ scroll: true, long: rows.length > MOST_OPEN_ROWS })}" tabindex="0" role="group" aria-label="${
    title ? `${name}: ${title}` : name
  }"><table><thead>${groups.some(({ group }) => group) && upper}${lower}</thead><tbody>\n${body}</tbody></table></div></div>`;
}

/** One dataset's columns. Its name goes above them, where no edge of the screen can cut it. */
function partOf({ labels, columns, rows }: Grid, dataset: string | undefined): Grid {
  const isOwn = (_: unknown, index: number): boolean => columns[index].dataset === dataset;
  return {
    title: dataset,
    labels,
    columns: columns.filter(isOwn).map(({ name }) => ({ group: '', name: name === dataset ? '' : name })),
    rows: rows
      .map((row) => ({ ...row, cells: row.cells.filter(isOwn) }))
      .filter(({ quoted, cells }) => !quoted || cells.some(Boolean)),
  };
}

/** A narrow screen gets a table for each dataset. `name` is for screen readers. */
export function gridMarkup(grid: Grid, name: string): Markup {
  const datasets = [...new Set(grid.columns.map(({ dataset }) => dataset))];
  if (datasets[0] === undefined) return boxMarkup(grid, name);
  return markup`<div class="wide">${boxMarkup(grid, name)}</div><div class="narrow">${datasets.map(
    (dataset) => boxMarkup(partOf(grid, dataset), name),
  )}</div>`;
}
