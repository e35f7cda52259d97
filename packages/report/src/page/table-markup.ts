import { type Cell, columnGroups, deviationText, type Grid, SEEDS, type Table } from '../table.ts';
import { type Markup, markup, switcher } from './markup.ts';

/** A longer grid scrolls in a box of its own. */
const MOST_OPEN_ROWS = 40;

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

function gridMarkup({ title, labels, columns, rows }: Grid): Markup {
  const groups = columnGroups(columns);
  const classes = columns.map(({ group, name }, index) =>
    [group === columns[index - 1]?.group ? '' : 'first', name === SEEDS ? 'seeds' : ''].join(' ').trim(),
  );
  const upper = markup`<tr>${labels.map(() => markup`<td class="label"></td>`)}${groups.map(
    ({ group, span }) => markup`<th class="first group" scope="colgroup" colspan="${span}">${group}</th>`,
  )}</tr>`;
  const lower = markup`<tr>${labels.map((label) => markup`<th class="label" scope="col">${label}</th>`)}${columns.map(
    ({ name }, index) => markup`<th class="${classes[index]}" scope="col">${name}</th>`,
  )}</tr>`;
  const body = rows.map(
    ({ labels: [name, ...rest], quoted, cells }) =>
      markup`<tr class="${quoted ? 'quoted' : ''}"><th class="label" scope="row">${name}<small aria-hidden="true">${rest.filter(Boolean).join(', ')}</small></th>${rest.map(
        (label) => markup`<td class="label">${label}</td>`,
      )}${cells.map((cell, index) => cellMarkup(cell, classes[index]))}</tr>\n`,
  );
  return markup`<div class="scroll${rows.length > MOST_OPEN_ROWS && ' long'}" tabindex="0"><table${
    title && markup` aria-label="${title}"`
  }><thead>${groups.some(({ group }) => group) && upper}${lower}</thead><tbody>\n${body}</tbody></table></div>`;
}

export function tableMarkup({ grids, notes, commands }: Table): Markup {
  const panels = grids.map((grid) => ({ name: grid.title ?? '', content: gridMarkup(grid) }));
  const body = grids[0].title ? switcher('Dataset', panels) : panels.map(({ content }) => content);
  return markup`${body}<ul class="notes">${notes.map((note) => markup`<li>${note}</li>`)}</ul>${commands.map(
    (command) => markup`<p class="command">To fill the gaps: <code>${command}</code></p>`,
  )}`;
}
