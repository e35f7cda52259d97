// Whole words as tokens, for encoders that start from scratch.
import { splitWords } from '@birte/datasets';
import type { Tokenizer } from './tokenizer.ts';

/** An unknown word keeps its shape, which is most of what marks a new name or number. */
const SHAPES = [/^\p{Lu}{2,}$/u, /^\p{Lu}/u, /^\p{N}+$/u, /\p{N}/u, /^\p{Ll}/u, /\p{L}/u, /(?:)/];
/** [CLS], [SEP] and the shapes come before the words. */
export const RESERVED_IDS = 2 + SHAPES.length;

export function unknownId(word: string): number {
  return 2 + SHAPES.findIndex((shape) => shape.test(word));
}

/** The known words, and then the texts' other words in order of first use. */
export function wordsOf(texts: string[], known: string[] = []): string[] {
  const words = new Set(known);
  for (const text of texts)
    for (const { start, end } of splitWords(text)) words.add(text.slice(start, end).normalize());
  return [...words];
}

export function wordTokenizer(words: string[]): Tokenizer {
  const ids = new Map(words.map((word, index) => [word, RESERVED_IDS + index]));
  const idOf = (word: string): number =>
    ids.get(word) ?? ids.get(word.normalize()) ?? unknownId(word.normalize());
  return {
    cls: 0,
    sep: 1,
    tokenize: (text) =>
      splitWords(text).map(({ start, end }) => ({ start, end, id: idOf(text.slice(start, end)) })),
  };
}
