import type { Edition } from '../edition.ts';
import { formatsOf } from '../formats/formats.ts';
import { heading, type Table } from '../table.ts';
import { gridMarkup, hasIdleParts } from './grid-markup.ts';
import { checkbox, type Markup, markup, notesMarkup, switcher } from './markup.ts';
import { variantsMarkup } from './terms-markup.ts';

function copyButtons(table: Table, edition: Edition): Markup {
  const buttons = formatsOf(table, edition).map(
    ({ name, text }) =>
      markup`<button type="button" data-copy="${text}" aria-label="Copy as ${name}">${name}</button>`,
  );
  return markup`<div class="copy">Copy as ${buttons}<span role="status"></span></div>`;
}

export function tableMarkup(table: Table, edition: Edition): Markup {
  const { id, grids, notes, commands } = table;
  const panels = grids.map((grid) => ({
    value: grid.title ?? '',
    content: gridMarkup(grid, heading(table)),
  }));
  // With no run at all, the quoted figures are all there is to see.
  const unfold =
    grids.some(hasIdleParts) &&
    checkbox('Show what has no measured figure', `${id}-all`, 'on', edition.shown.length === 0);
  return markup`<div class="table">${
    grids[0].title ? switcher('Dataset', id, panels) : panels.map(({ content }) => content)
  }<div class="tools">${unfold}${copyButtons(table, edition)}</div></div>${variantsMarkup(
    grids.flatMap(({ rows }) => rows.map(({ labels }) => labels[0])),
  )}${notesMarkup([
    ...notes,
    ...commands.map((command) => markup`To fill the gaps: <code class="command">${command}</code>`),
  ])}`;
}
