import { type Fed, type Field, type Scope, Size, type Tensor } from '@birte/graph';
import { intList, intPerRow, packRows, type Room, type Rows } from '../rows.ts';
import type { Window } from '../text/tokenizer.ts';

/** A batch of windows as an encoder and the layers above it read it. */
export interface Sentences<Own = unknown> {
  count: Size;
  /** For each row: its token's id, and its sentence. */
  ids: Field;
  sentence: Field;
  /** Each row's own number, but 0 for a filler row, whose state means nothing. */
  real: Field;
  /** The row of each sentence's [CLS]. */
  cls: Field;
  own: Own;
}

export interface Encoder<Own = unknown> {
  width: number;
  /** What this encoder needs beyond the ids. */
  feed(windows: Window[], rows: Rows): Own;
  /** A state for each token: [rows, width]. */
  encode(scope: Scope, sentences: Fed<Sentences<Own>>): Tensor;
  /** A vector for each sentence, from the states at [CLS]: [sentences, width]. */
  pool(scope: Scope, cls: Tensor): Tensor;
}

export interface SentenceBatch<Own = unknown> {
  rows: Rows;
  sentences: Sentences<Own>;
}

export function sentencesOf<Own>(encoder: Encoder<Own>, windows: Window[], room?: Room): SentenceBatch<Own> {
  const rows = packRows(
    windows.map(({ ids }) => ids.length),
    room,
  );
  const count = new Size(rows.room(windows.length));
  const sentences = {
    count,
    ids: intPerRow(rows, (sentence, position) => windows[sentence].ids[position]),
    sentence: intPerRow(rows, (sentence) => sentence),
    real: intPerRow(rows, (sentence, position) => rows.offsets[sentence] + position),
    cls: intList(rows.offsets, count),
    own: encoder.feed(windows, rows),
  };
  return { rows, sentences };
}
