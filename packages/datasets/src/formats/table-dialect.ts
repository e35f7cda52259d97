// Finds a table's header, which may stand below a title, and how its cells are written.
import { CsvError, type Options, parse } from 'csv-parse/sync';
import { type Column, columnOf, isOurs, missingFrom } from './table-header.ts';

const HEADER_WITHIN_LINES = 30;
const MAX_HEADER_LENGTH = 20_000;

export interface Dialect {
  /** Where the header starts: its line, and its offset in the text. */
  line: number;
  start: number;
  /** The required columns that the best candidate for a header lacks. */
  missing: Column[];
  options: Options & { delimiter: string };
}

function optionsFor(delimiter: string, firstLine: string): Dialect['options'] {
  const hasBorder = delimiter === '|' && /^\s*\|/.test(firstLine);
  return {
    delimiter,
    record_delimiter: ['\r\n', '\n', '\r'],
    relax_column_count: true,
    trim: delimiter !== '\t',
    ...(hasBorder && { quote: false }),
  };
}

export function isMarkdown({ delimiter, quote }: Options): boolean {
  return delimiter === '|' && quote === false;
}

/** The records of a text, or null if it is not valid under these options. */
function tryParse(text: string, options: Options, isWhole = true): string[][] | null {
  try {
    return parse(text, options);
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    return !isWhole && error.code === 'CSV_QUOTE_NOT_CLOSED' ? [] : null;
  }
}

/** The line, among the first, that names most of the required columns. */
export function findHeader(file: string, opening: string, required: Column[]): Dialect {
  const delimiters = /\.tsv$/i.test(file) ? ['\t', ',', ';', '|'] : [',', ';', '\t', '|'];
  let best: Dialect | undefined;
  let line = 0;
  for (const { 0: row, index: start } of opening
    .matchAll(/[^\r\n]*(?:\r\n?|\n|$)/g)
    .take(HEADER_WITHIN_LINES)) {
    line++;
    for (const delimiter of delimiters) {
      const options = optionsFor(delimiter, row);
      const head = opening.slice(start, start + MAX_HEADER_LENGTH);
      const [cells = []] = tryParse(head, { ...options, relax_quotes: true, to: 1 }) ?? [];
      const missing = missingFrom(cells, required);
      // A header that `extract` wrote comes with cells whose spaces count.
      if (isOurs(cells.map(columnOf)) && !row.includes(' ')) options.trim = false;
      if (!best || missing.length < best.missing.length) best = { line, start, missing, options };
    }
    if (best!.missing.length === 0) break;
  }
  return best!;
}

/**
 * Spreadsheets quote the cells of a TSV, and scripts do not. Quotation marks are plain text where they are not
 * valid quoting (`invalid`), or where a quoted cell would swallow lines that are whole rows (`swallowing`).
 */
export function plainQuotesIn(
  body: string,
  isWhole: boolean,
  { options }: Dialect,
): 'invalid' | 'swallowing' | null {
  if (options.delimiter !== '\t' || !body.includes('"')) return null;
  const records = tryParse(body, options, isWhole);
  if (!records) return 'invalid';
  const width = records[0]?.length ?? 0;
  const swallows = (cells: string[]): boolean => {
    const lines = cells.join('\t').split(/[\r\n]+/);
    return width > 1 && lines.length > 1 && lines.every((line) => line.split('\t').length === width);
  };
  return records.some(swallows) ? 'swallowing' : null;
}
