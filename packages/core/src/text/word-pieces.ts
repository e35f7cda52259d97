// A checkpoint's own tokenizer. The library gives no offsets, so it is given one word at a time.
import type { Span } from '@birte/datasets';
import { Tokenizer as HubTokenizer } from '@huggingface/tokenizers';
import type { TokenizerFile } from './tokenizer-file.ts';
import { preTokenizer, splitsLikeBert } from './pre-tokenize.ts';
import type { Token, Tokenizer } from './tokenizer.ts';

const CACHED_WORDS = 100_000;

/**
 * Finds each piece in its word, working in from both ends. Pieces that are spelt otherwise than in
 * the text (an unknown, a folded accent, part of a character's bytes) share what is left between.
 */
function locate(word: string, pieces: string[]): Span[] {
  const surfaces = pieces.map((piece) => piece.replace(/^(##(?=.)|[Ġ▁])/, '').toLowerCase());
  const spans: Span[] = [];
  let [start, end, first, last] = [0, word.length, 0, pieces.length - 1];
  const standsAt = (offset: number, surface: string): boolean =>
    offset >= start &&
    surface.length < end - start &&
    word.slice(offset, offset + surface.length).toLowerCase() === surface;
  for (; first < last && standsAt(start, surfaces[first]); first++)
    spans[first] = { start, end: (start += surfaces[first].length) };
  for (; first < last && standsAt(end - surfaces[last].length, surfaces[last]); last--) {
    spans[last] = { end, start: (end -= surfaces[last].length) };
  }
  return pieces.map((_, index) => spans[index] ?? { start, end });
}

export function pieceTokenizer(file: TokenizerFile): Tokenizer {
  const library = new HubTokenizer(file, {});
  const [cls, sep] = library.encode('').ids;
  const split = preTokenizer(file);

  const cache = new Map<string, Token[]>();
  function piecesOf(word: string, afterSpace: boolean): Token[] {
    const spelling = afterSpace ? ` ${word}` : word;
    let pieces = cache.get(spelling);
    if (!pieces) {
      const { ids, tokens } = library.encode(spelling.normalize(), { add_special_tokens: false });
      pieces = locate(word, tokens).map((span, index) => ({ ...span, id: ids[index] }));
      if (cache.size >= CACHED_WORDS) cache.clear();
      cache.set(spelling, pieces);
    }
    return pieces;
  }

  return {
    cls,
    sep,
    tokenize: (text) =>
      split(text).flatMap(({ start: offset, end: stop }) =>
        piecesOf(text.slice(offset, stop), !splitsLikeBert(file) && offset > 0).map(({ start, end, id }) => ({
          start: offset + start,
          end: offset + end,
          id,
        })),
      ),
  };
}
