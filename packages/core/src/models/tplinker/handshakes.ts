// Where TPLinker's labels lie. It scores only the pairs i <= j, which the paper calls handshakes.
import type { Window } from '../../text/tokenizer.ts';
import { everyPair, type Positions, positionsOf } from '../../token-pairs/layer.ts';

export const spansOf = (window: Window): Positions[] =>
  everyPair(positionsOf(window)).filter(([first, last]) => first <= last);

export const inOrder = ([first, second]: Positions): Positions =>
  first <= second ? [first, second] : [second, first];

/**
 * Of the link between a subject's and an object's first tokens (`end` 0) or last (1). The first half of the columns
 * have the subject at i, and the second half at j.
 */
export function linkColumn(
  [subject, object]: Positions,
  end: number,
  relation: number,
  relations: number,
): number {
  return (2 * Number(subject > object) + end) * relations + relation;
}
