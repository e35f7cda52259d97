import { UserError } from '@birte/platform';

/** One text, as UTF-8. That is a book of some 170,000 words. */
export const MOST_TEXT_BYTES = 1e6;

/** The predictor sorts a group by length, so more is faster. Past this, it only takes more memory. */
export const GROUP_TEXTS = 512;
export const GROUP_CHARACTERS = 100_000;

export class TooLarge extends UserError {}

export function checkTexts(texts: readonly string[]): void {
  if (!Array.isArray(texts)) throw new UserError('extract takes an array of texts. For one, pass [text].');
  for (const [index, text] of texts.entries()) {
    if (typeof text !== 'string') throw new UserError(`texts[${index}] is not a string.`);
    if (Buffer.byteLength(text) > MOST_TEXT_BYTES)
      throw new TooLarge(`texts[${index}]: a text may have ${MOST_TEXT_BYTES / 1e6} MB at most. Split it.`);
  }
}
