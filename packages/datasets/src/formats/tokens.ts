import { UserError } from '@birte/platform';
import type { Entity } from '../example.ts';
import { entity } from './format.ts';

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
