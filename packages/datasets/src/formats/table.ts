// CSV, TSV or Markdown with a triple a row. Rows with the same text make one example.
import { UserError } from '@birte/platform';
import type { Entity, Triple } from '../example.ts';
import { isNegative } from '../labels.ts';
import { entity, type Given, type Sink } from './format.ts';
import { pairRows } from './pair-rows.ts';
import { findHeader } from './table-dialect.ts';
import { type Column, isOurs } from './table-header.ts';
import { cellOf, readRows, type Row } from './table-rows.ts';

const required: Column[] = ['text', 'subject', 'relation', 'object'];
/** The apostrophe that `extract` puts before a cell that a spreadsheet would take for a formula. */
const GUARD = /^'(?=[=+\-@\t\r\uFF1D\uFF0B\uFF0D\uFF20])/;

/** Whether a text has the header of a labelled table, or enough of one that a column is missing by mistake. */
export function opensTable(file: string, opening: string, mostMissing = 2): boolean {
  return findHeader(file, opening, required).missing.length <= mostMissing;
}

/** A quotation mark that opens in one row and closes in another makes a cell of the rows between them. */
function swallowsRow(row: Row, delimiter: string): boolean {
  const column = row.header.indexOf('text');
  const after = row.header.length - 1 - column;
  const lines = row.cells.join(delimiter).split(/[\r\n]+/);
  function isRow(line: string): boolean {
    const parts = line.split(delimiter);
    if (parts.length < row.header.length) return false;
    const stop = parts.length - after;
    const text = parts.slice(column, stop).join(delimiter);
    const inner = { ...row, cells: [...parts.slice(0, column), text, ...parts.slice(stop)] };
    return text.includes(cellOf(inner, 'subject').trim()) && text.includes(cellOf(inner, 'object').trim());
  }
  return lines.length > 1 && lines.filter(isRow).length > 1;
}

/** A row's text with its triple, or with none if the row holds only a text. */
function readRow(file: string, row: Row): Given {
  const fault = (cause: string): UserError => new UserError(`${file}, line ${row.line}: ${cause}.`);
  const ours = isOurs(row.header);
  const cell = (column: Column): string =>
    ours ? cellOf(row, column).replace(GUARD, '') : cellOf(row, column).replace(/\r\n?/g, '\n');
  const saved = cell('text');
  const text = ours ? saved : saved.trim();
  if (!text.trim()) throw fault('the text is empty. Repeat it in each of its rows');
  const inCodePoints = row.header.includes('subjectCodePoint') || row.header.includes('objectCodePoint');

  function mention(role: 'subject' | 'object'): Entity {
    const given = cell(inCodePoints ? `${role}CodePoint` : `${role}Start`).trim();
    if (!Number.isInteger(Number(given)) || Number(given) < 0)
      throw fault(`the ${role}'s offset, ${JSON.stringify(given)}, is no whole number`);
    const start = given ? Math.max(0, Number(given) - saved.indexOf(text)) : null;
    return entity(cell(role).trim(), start, null, cell(`${role}Type`));
  }
  const score = ours && cell('score').trim() ? Number(cell('score').replace(',', '.')) : NaN;
  const triplesOf = (relation: string): Triple[] => [
    {
      subject: mention('subject'),
      relation,
      object: mention('object'),
      score: Number.isNaN(score) ? undefined : score,
    },
  ];

  const empty = (['subject', 'relation', 'object'] as const).filter((column) => !cell(column).trim());
  const hasNoPair = empty.length === 3 || (empty.length === 2 && isNegative(cell('relation')));
  if (empty.length > 0 && !hasNoPair) throw fault(`the ${empty[0]} is empty`);
  const predicted = hasNoPair || !cell('predicted').trim() ? [] : triplesOf(cell('predicted'));
  return {
    ...(ours && { source: cell('source') || undefined, id: cell('id') || undefined }),
    text,
    triples: hasNoPair ? [] : triplesOf(cell('relation')),
    predicted: row.header.includes('predicted') ? { triples: predicted } : undefined,
    units: [inCodePoints ? 'code points' : 'UTF-16 units'],
  };
}

export async function readTable(file: string, content: string, sink: Sink): Promise<void> {
  const dialect = findHeader(file, content, required);
  if (dialect.missing.length > 2)
    throw new UserError(
      `${file} starts with ${JSON.stringify(/\S.{0,30}/.exec(content)?.[0])}. JSON must start with { or [, and a table ` +
        'needs a header that names text, subject, relation and object. docs/data.md lists the formats.',
    );
  const rows = pairRows();
  let record = 0;
  for await (const row of readRows({ file, opening: content, dialect, required, note: sink.note })) {
    const place = { file, record: ++record, line: row.line };
    const ours = isOurs(row.header);
    if (ours) sink.note('rows that extract wrote', place, 'quiet');
    else if (swallowsRow(row, dialect.options.delimiter))
      throw new UserError(
        `${file}, line ${row.line}: a quotation mark opens in this row and closes in a later one. ` +
          'A cell that holds a " must be quoted, with that " doubled.',
      );
    const origin: Column[] = ours ? ['source', 'id', 'line'] : [];
    rows.add(readRow(file, row), place, origin.map((column) => cellOf(row, column)).join('\0'));
  }
  rows.emitAll(sink);
}
