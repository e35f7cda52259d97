// The rows of a CSV, TSV or Markdown table, each under the header that it follows.
import { UserError } from '@birte/platform';
import { type CsvError, Parser } from 'csv-parse';
import { countLineEnds } from '../text-file.ts';
import type { Sink } from './format.ts';
import { type Dialect, isMarkdown, plainQuotesIn } from './table-dialect.ts';
import { type Column, type Header, missingFrom, readHeader } from './table-header.ts';

export interface Row {
  cells: string[];
  line: number;
  header: Header;
}

type Parsed = Omit<Row, 'header'>;

const BLOCK_LENGTH = 1 << 16;
/** A line under a header, or the end of a code block. */
const RULE = /^[\s:|+=`-]{3,1000}$/;

/** Gives the records before a faulty one, and then fails. */
async function* parseRecords(
  file: string,
  blocks: AsyncIterable<string>,
  { line: first, options }: Dialect,
): AsyncGenerator<Parsed[]> {
  // No text has NUL, so it can stand for a bar that Markdown escapes.
  const escapesBars = isMarkdown(options);
  const parsed: Parsed[] = [];
  let line = first;
  const parser = new Parser({
    ...options,
    on_record(cells: string[]) {
      parsed.push({ cells: escapesBars ? cells.map((cell) => cell.replaceAll('\0', '|')) : cells, line });
      line += 1 + cells.reduce((sum, cell) => sum + countLineEnds(cell), 0);
      return null;
    },
  }).on('error', () => undefined);
  async function* feed(bytes?: Buffer): AsyncGenerator<Parsed[]> {
    const { promise, resolve } = Promise.withResolvers<Error | null | undefined>();
    if (bytes) parser.write(bytes, resolve);
    else parser.end(resolve as () => void);
    const error = (await promise) as CsvError | undefined;
    yield parsed.splice(0);
    if (error)
      throw new UserError(
        `${file}, line ${line}: ${error.message.split(':')[0].toLowerCase()}. A cell that holds a " must be quoted, with that " doubled.`,
      );
  }
  for await (const block of blocks) {
    const bytes = Buffer.from(escapesBars ? block.replaceAll('\\|', '\0') : block);
    for (let at = 0; at < bytes.length; at += BLOCK_LENGTH)
      yield* feed(bytes.subarray(at, at + BLOCK_LENGTH));
  }
  yield* feed();
}

/** A row that names three of the required columns, or all of the known ones, is no data. */
function isAnotherHeader(cells: string[], header: Header, required: Column[]): boolean {
  const known = header.filter((column) => column !== undefined);
  if (required.length >= 3) return required.length - missingFrom(cells, required).length >= 3;
  return missingFrom(cells, known).length === 0;
}

export interface Table {
  file: string;
  /** The text's start, or all of it. */
  opening: string;
  /** The blocks after the opening, if there are any. */
  rest?: AsyncIterable<string>;
  dialect: Dialect;
  required: Column[];
  note?: Sink['note'];
}

/** Leaves out empty rows, rules and headers. A later header, as where files were joined, governs the rows below it. */
export async function* readRows({
  file,
  opening,
  rest,
  dialect,
  required,
  note,
}: Table): AsyncGenerator<Row> {
  const quietly = (what: string, line: number): void => note?.(what, { file, record: 1, line }, 'quiet');
  // Each of several joined files may bring its byte order mark.
  const unmarked = (text: string): string => text.replace(/^\uFEFF/gm, '');
  const body = unmarked(opening.slice(dialect.start));
  const plainQuotes = plainQuotesIn(body, !rest, dialect);
  if (plainQuotes === 'swallowing') quietly('quotation marks that span rows', dialect.line);
  const options = plainQuotes ? { ...dialect.options, quote: false as const } : dialect.options;
  async function* blocks(): AsyncGenerator<string> {
    yield body;
    for await (const block of rest ?? []) yield unmarked(block);
  }

  let header: Header | undefined;
  for await (const records of parseRecords(file, blocks(), { ...dialect, options }))
    for (const { cells, line } of records) {
      if (cells.every((cell) => !cell.trim())) continue;
      const width = header?.length ?? cells.length;
      if (!header || isAnotherHeader(cells, header, required)) {
        const next = readHeader(file, line, cells, required);
        if (header ? String(next) !== String(header) : cells.some((cell) => /[,;|\t\r\n]/.test(cell)))
          quietly('headers that need a full parse', line);
        header = next;
      } else if (width > 1 && RULE.test(cells.join(''))) {
        quietly('rules', line);
      } else if (isMarkdown(options) && cells.length === 1) {
        note?.('lines around a Markdown table, which were not read', { file, record: 1, line });
      } else if (cells.slice(width).some((extra) => extra.trim())) {
        throw new UserError(
          `${file}, line ${line}: the row has ${cells.length} cells and the header ${width}. Quote any cell that holds ${JSON.stringify(options.delimiter)}.`,
        );
      } else {
        const absent = required.find((column) => header!.indexOf(column) >= cells.length);
        if (absent) throw new UserError(`${file}, line ${line}: the row ends before its ${absent}.`);
        yield { cells, line, header };
      }
    }
}

/** A row's cell, or '' if the table has no such column. */
export function cellOf({ cells, header }: Row, column: Column): string {
  return cells[header.indexOf(column)] ?? '';
}
