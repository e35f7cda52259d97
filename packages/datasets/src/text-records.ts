// The texts of a table that has no labels, as `extract` reads it.
import { findHeader } from './formats/table-dialect.ts';
import { cellOf, readRows } from './formats/table-rows.ts';
import { readBlocks, takeOpening, type TextOptions } from './text-file.ts';

/** How much of a table is read before its delimiter and quoting are settled. */
const OPENING_LENGTH = 1e6;

export interface TextRecord {
  text: string;
  id?: string;
  /** Where its row starts. */
  line: number;
}

/** Streams the rows of a CSV, TSV or Markdown table that has a `text` column, and perhaps an `id` column. */
export async function* readTextRecords(file: string, options?: TextOptions): AsyncGenerator<TextRecord> {
  const blocks = readBlocks(file, options);
  try {
    const { opening, isWhole } = await takeOpening(blocks, ({ length }) => length >= OPENING_LENGTH);
    const dialect = findHeader(file, opening, ['text']);
    for await (const row of readRows({
      file,
      opening,
      rest: isWhole ? undefined : blocks,
      dialect,
      required: ['text'],
    })) {
      const id = cellOf(row, 'id');
      yield { ...(id && { id }), text: cellOf(row, 'text'), line: row.line };
    }
  } finally {
    await blocks.return(undefined);
  }
}
