// Sequences are packed end to end as the rows of one matrix, so no product is spent on padding.
import { type Field, floats, ints, Size, type Matrix } from '@birte/graph';

/**
 * Gives the length of a feed's next varying axis, which is at least the `needed`. XLA compiles a step for each set
 * of lengths, so it gets the same few again and again. What is needed must not depend on what was given.
 */
export type Room = (needed: number) => number;

export interface Rows {
  lengths: number[];
  /** The row at which each sequence starts. */
  offsets: number[];
  /** The real rows, which come first. */
  count: number;
  size: Size;
  /** For every size of the feed that these rows are part of. */
  room: Room;
}

/**
 * Rounds a count up to a multiple of 8, or by a sixteenth at most, and never to 0. The matrix library
 * makes and keeps code for each new shape, so shapes must recur. Filler rows point at row 0 and have
 * no weight in any loss.
 */
export function roomFor(count: number, room: Room): Size {
  const step = Math.max(8, 2 ** (Math.floor(Math.log2(count)) - 4));
  return new Size(room(Math.max(step, Math.ceil(count / step) * step)));
}

export function packRows(lengths: number[], room: Room = (needed) => needed): Rows {
  let count = 0;
  const offsets = lengths.map((length) => (count += length) - length);
  return { lengths, offsets, count, size: roomFor(count, room), room };
}

export type RowValue = (sequence: number, position: number) => number;

function valuesPerRow({ lengths, offsets, size }: Rows, valueAt: RowValue): Float64Array {
  const values = new Float64Array(size.value);
  lengths.forEach((length, sequence) => {
    for (let position = 0; position < length; position++)
      values[offsets[sequence] + position] = valueAt(sequence, position);
  });
  return values;
}

export const intPerRow = (rows: Rows, valueAt: RowValue): Field =>
  ints(valuesPerRow(rows, valueAt), rows.size);
export const floatPerRow = (rows: Rows, valueAt: RowValue): Field =>
  floats(valuesPerRow(rows, valueAt), rows.size);

/** A list as a field of `size`, with zeros after it. */
export function intList(values: number[], size: Size): Field {
  const filled = new Int32Array(size.value);
  filled.set(values);
  return ints(filled, size);
}

/** One stage's output, [rows, width], as the next one's input. */
export function carried({ values, width }: Matrix, rows: Size): Field {
  return floats(values, rows, width);
}

export function longest(lengths: number[]): number {
  return lengths.reduce((most, length) => Math.max(most, length), 1);
}

/** Splits items, in order, into chunks whose costs stay within a budget. No item is left out. */
export function chunksOf<Item>(items: Item[], budget: number, costOf: (item: Item) => number): Item[][] {
  const chunks: Item[][] = [];
  let spent = Infinity;
  for (const item of items) {
    const cost = costOf(item);
    if (spent + cost > budget) {
      chunks.push([]);
      spent = 0;
    }
    chunks[chunks.length - 1].push(item);
    spent += cost;
  }
  return chunks;
}
