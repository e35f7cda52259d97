import { UserError } from '@birte/platform';
import type { Entity } from '../example.ts';
import { entity } from './format.ts';

/** Turns offsets that count code points, as Python's do, into ours. */
export function fromCodePoints(text: string): (offset: number) => number {
  if (!/[\u{10000}-\u{10FFFF}]/u.test(text)) return (offset) => offset;
  const offsets = [0];
  for (const character of text) offsets.push(offsets[offsets.length - 1] + character.length);
  return (offset) => offsets[offset] ?? text.length;
}

export function holdsItsText(text: string, { text: label, start, end }: Entity): boolean {
  return start !== null && end !== null && text.slice(start, end) === label;
}

/** Penn Treebank's names for brackets, which raw text does not use. */
const brackets = new Map(
  Object.entries({ '-LRB-': '(', '-RRB-': ')', '-LSB-': '[', '-RSB-': ']', '-LCB-': '{', '-RCB-': '}' }),
);

/** Joins tokens with spaces. `between` gives the entity from one token up to, but without, another. */
export function joinTokens(tokens: string[]): {
  text: string;
  between(first: number, stop: number, type?: string): Entity;
} {
  const words = tokens.map((token) => brackets.get(token) ?? token);
  const text = words.join(' ');
  const starts = [0];
  for (const word of words) starts.push(starts[starts.length - 1] + word.length + 1);
  return {
    text,
    between(first, stop, type) {
      if (first < 0 || first >= stop || stop > words.length)
        throw new UserError(
          `an entity covers tokens ${first} to ${stop - 1} of a sentence of ${words.length}`,
        );
      return entity(text.slice(starts[first], starts[stop] - 1), starts[first], starts[stop] - 1, type);
    },
  };
}
