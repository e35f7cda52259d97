import type { Entity } from './example.ts';
import type { Span } from './words.ts';

/** Token indices, both inclusive. */
export type TokenRange = [first: number, last: number];

/** How many items lie before the first that passes. Every item after that one must pass too. */
export function countBefore<Item>(items: readonly Item[], passes: (item: Item) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (passes(items[middle])) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** The tokens (words or pieces, in order) that an entity touches; null if it touches none. */
export function tokenRange(tokens: Span[], { start, end }: Entity): TokenRange | null {
  if (start === null || end === null || start >= end) return null;
  const first = countBefore(tokens, (token) => token.end > start);
  const last = countBefore(tokens, (token) => token.start >= end) - 1;
  return first <= last ? [first, last] : null;
}
