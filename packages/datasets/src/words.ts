/** A stretch of a text, in UTF-16 units, end exclusive. */
export interface Span {
  start: number;
  end: number;
}

// The character classes of BERT's basic tokenizer.
const SPACE = String.raw`\t\n\r\p{Z}`;
const IGNORED = String.raw`\p{Cc}\p{Cf}\p{Co}\p{Cs}\uFFFD`;
const PUNCTUATION = String.raw`!-\/:-@\[-\x60\{-~\p{P}`;
const IDEOGRAPH = String.raw`\u3400-\u4DBF\u4E00-\u9FFF\uF900-\uFAFF\u{20000}-\u{2A6DF}\u{2A700}-\u{2CEAF}\u{2F800}-\u{2FA1F}`;
const ALONE = PUNCTUATION + IDEOGRAPH;
const LETTER = `[^${ALONE}${SPACE}${IGNORED}]`;

const WORD = new RegExp(`${LETTER}(?:[^${ALONE}${SPACE}]*${LETTER})?|[${ALONE}]`, 'gu');
const BETWEEN_LETTERS = new RegExp(`(?<=${LETTER})${LETTER}`, 'uy');

/**
 * Splits at white space, and around each punctuation mark and CJK ideograph, as BERT does. Invisible
 * characters, which BERT deletes, neither split a word nor make one.
 */
export function splitWords(text: string): Span[] {
  const words: Span[] = [];
  for (let match = WORD.exec(text); match; match = WORD.exec(text))
    words.push({ start: match.index, end: WORD.lastIndex });
  return words;
}

/** Whether a cut at this offset would part two letters of one word. */
export function isInsideWord(text: string, offset: number): boolean {
  BETWEEN_LETTERS.lastIndex = offset;
  return BETWEEN_LETTERS.test(text);
}
