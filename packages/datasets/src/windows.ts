import { countBefore, type TokenRange } from './token-range.ts';
import { isInsideWord, type Span } from './words.ts';

/** Intl.Segmenter gets a slice at a time, which bounds its time on a long text. */
const SLICE = 2000;
let segmenter: Intl.Segmenter | undefined;

/** Where sentences start by Unicode's rules, which know no abbreviation. The benchmarks' long texts are cut so. */
function* unicodeStarts(text: string): Generator<number> {
  segmenter ??= new Intl.Segmenter('en', { granularity: 'sentence' });
  for (let from = 0; from < text.length;) {
    let latest = 0;
    for (const { index } of segmenter.segment(text.slice(from, from + SLICE))) {
      if (index > 0) yield from + index;
      latest = index;
    }
    from += latest || SLICE / 2;
  }
}

/** The index of each sentence's first token, and last the number of tokens. */
function firstTokens(starts: Iterable<number>, tokens: Span[]): number[] {
  const firsts = Array.from(starts, (start) => countBefore(tokens, (token) => token.start >= start));
  return [...new Set([0, ...firsts, tokens.length])].sort((a, b) => a - b);
}

/**
 * Covers the tokens with windows of at most `capacity`. A sentence that fits a window is whole in one, and a
 * longer one is cut between words. Each window repeats the last sentence of the one before or, where that
 * leaves no room, some of its last words, so that a triple across the cut can be found.
 */
export function planWindows(text: string, tokens: Span[], capacity: number, known?: Span[]): TokenRange[] {
  if (tokens.length <= capacity) return tokens.length > 0 ? [[0, tokens.length - 1]] : [];
  const sentences = firstTokens(known?.map(({ start }) => start) ?? unicodeStarts(text), tokens);
  const sentenceAt = (token: number): number => countBefore(sentences, (start) => start > token) - 1;
  const startsWord = (token: number): boolean =>
    tokens[token].start >= tokens[token - 1].end && !isInsideWord(text, tokens[token].start);
  /** Inside a known sentence, a full stop is an abbreviation's. */
  const followsAbbreviation = (token: number): boolean =>
    known !== undefined &&
    [tokens[token - 1].end - 1, tokens[token].start].some((offset) => text[offset] === '.');

  /** Where the window from `first` stops (exclusive), which must be past the tokens already covered. */
  function stopOf(first: number, covered: number): number {
    const limit = first + capacity;
    const sentence = sentences[sentenceAt(limit)];
    if (sentence > covered) return sentence;
    for (let stop = limit; stop > covered; stop--)
      if (startsWord(stop) && !followsAbbreviation(stop)) return stop;
    return limit;
  }

  /** Where the window after [first, stop) starts. */
  function nextStart(first: number, stop: number): number {
    const [nextFirst, nextStop] = sentences.slice(sentenceAt(stop), sentenceAt(stop) + 2);
    const room = nextStop - nextFirst <= capacity ? nextStop - capacity : stop - Math.floor(capacity / 2);
    const earliest = Math.max(first + 1, room);
    const lastSentence = sentences[sentenceAt(stop - 1)];
    if (lastSentence >= earliest) return lastSentence;
    for (let start = Math.max(earliest, stop - Math.ceil(capacity / 3)); start < stop; start++)
      if (startsWord(start)) return start;
    return stop;
  }

  const windows: TokenRange[] = [];
  let [first, covered] = [0, 0];
  while (first + capacity < tokens.length) {
    covered = stopOf(first, covered);
    windows.push([first, covered - 1]);
    first = nextStart(first, covered);
  }
  return [...windows, [first, tokens.length - 1]];
}
