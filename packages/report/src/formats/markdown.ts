import { type Cell, deviationText, type Grid, heading, type Table } from '../table.ts';

function escape(text: string): string {
  return text
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .replace(/[\\`*_[\]|~$#]/g, '\\$&')
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;');
}

function cellText(cell: Cell | null): string {
  if (!cell) return '';
  const text = cell.best ? `**${escape(cell.text)}**` : escape(cell.text);
  return [text, deviationText(cell), cell.marks].filter(Boolean).join(' ');
}

function gridText({ title, labels, columns, rows }: Grid): string {
  const line = (fields: string[]): string => `| ${fields.join(' | ')} |`;
  return [
    ...(title ? [`### ${escape(title)}`, ''] : []),
    line([...labels, ...columns.map(({ group, name }) => `${group} ${name}`.trim())].map(escape)),
    line([...labels.map(() => ':--'), ...columns.map(() => '--:')]),
    ...rows.map((row) => line([...row.labels.map(escape), ...row.cells.map(cellText)])),
  ].join('\n');
}

export function toMarkdown(table: Table, label: string): string {
  const { grids, notes, commands } = table;
  // Indented, a command is code whatever it contains.
  const code = commands.flatMap((command) => command.split(/\r\n?|\n/)).map((line) => `    ${line}`);
  const parts = [
    `## ${escape(`${heading(table)} (${label})`)}`,
    ...grids.map(gridText),
    notes.map((note) => `- ${escape(note)}`).join('\n'),
    ...(code.length > 0 ? ['To fill the gaps:', code.join('\n')] : []),
  ];
  return `${parts.join('\n\n')}\n`;
}
