// CSV or TSV with a triple a row. Rows with the same text make one example.
import { messageOf, UserError } from '@birte/platform';
import { parse } from 'csv-parse/sync';
import type { Entity, Example } from '../example.ts';
import type { Place } from '../json-records.ts';
import { type Emit, entity, isRelated } from './format.ts';
import { fromCodePoints } from './offsets.ts';
import { type Column, columnOf, findHeader, type Header } from './table-header.ts';

interface Row {
  cells: string[];
  line: number;
}

function parseRows(file: string, content: string, { line, delimiter }: Header): Row[] {
  const body = content.split('\n').slice(line).join('\n');
  let next = line + 1;
  function parseWith(options: { quote?: false; trim?: true }): Row[] {
    const rows: Row[] = [];
    next = line + 1;
    parse(body, {
      ...options,
      delimiter,
      relax_column_count: true,
      on_record(cells: string[], { lines }) {
        rows.push({ cells, line: next });
        next = line + lines + 1;
        return null;
      },
    });
    return rows;
  }
  try {
    return parseWith(delimiter === '\t' ? {} : { trim: true });
  } catch (error) {
    // Spreadsheets quote the cells of a TSV, and scripts do not.
    if (delimiter === '\t') return parseWith({ quote: false });
    const cause = messageOf(error).split(':')[0].toLowerCase();
    throw new UserError(
      `${file}, line ${next}: ${cause}. A cell that holds a " must be quoted, with that " doubled.`,
    );
  }
}

/** A row's text with its triple, or with none if the row holds only a text. */
function readRow(file: string, { cells, line }: Row, { positions, width, delimiter }: Header): Example {
  const fault = (cause: string): UserError => new UserError(`${file}, line ${line}: ${cause}.`);
  const cell = (column: Column): string => cells[positions[column]] ?? '';
  if (cells.slice(width).some((extra) => extra.trim()))
    throw fault(
      `the row has ${cells.length} cells and the header ${width}. Quote any cell that holds ${JSON.stringify(delimiter)}`,
    );
  const absent = (['text', 'subject', 'relation', 'object'] as const).find(
    (column) => positions[column] >= cells.length,
  );
  if (absent) throw fault(`the row ends before its ${absent}`);
  const text = cell('text').trim();
  if (!text) throw fault('the text is empty. Repeat it in each of its rows');
  const empty = (['subject', 'relation', 'object'] as const).filter((column) => !cell(column).trim());
  if (empty.length === 3) return { text, triples: [] };
  if (empty.length > 0) throw fault(`the ${empty[0]} is empty`);

  function mention(role: 'subject' | 'object'): Entity {
    const [codePoint, start] = [cell(`${role}CodePoint`).trim(), cell(`${role}Start`).trim()];
    const given = codePoint || start;
    if (!given) return entity(cell(role).trim());
    if (!Number.isInteger(Number(given)) || Number(given) < 0)
      throw fault(`the ${role}'s offset, ${JSON.stringify(given)}, is no whole number`);
    const at = codePoint ? fromCodePoints(cell('text'))(Number(given)) : Number(given);
    return entity(cell(role).trim(), Math.max(0, at - cell('text').indexOf(text)));
  }
  const triple = { subject: mention('subject'), relation: cell('relation'), object: mention('object') };
  return { text, triples: [triple].filter(isRelated) };
}

export function readTable(file: string, saved: string, emit: Emit): void {
  const content = saved.replace(/\r\n?/g, '\n');
  const header = findHeader(file, content);
  const isHeader = ({ cells }: Row): boolean =>
    (['relation', 'text'] as const).every(
      (column) => columnOf(cells[header.positions[column]] ?? '') === column,
    );
  const byText = new Map<string, [Example, Place]>();
  for (const row of parseRows(file, content, header)) {
    if (row.cells.every((cell) => !cell.trim()) || isHeader(row)) continue;
    const example = readRow(file, row, header);
    const earlier = byText.get(example.text);
    if (earlier) earlier[0].triples.push(...example.triples);
    else byText.set(example.text, [example, { file, record: byText.size + 1, line: row.line }]);
  }
  for (const [example, place] of byText.values()) emit(example, place);
}
