// What a caller gives an extractor, checked.
import { UserError } from '@birte/platform';
import { MOST_TEXT_BYTES, TooLarge } from './limits.ts';

/** A text with what its record should say of it. */
export interface Text {
  text: string;
  id?: string | number;
  source?: string;
  /** Markdown's marks are then not read, and neither is code. */
  markdown?: boolean;
}

/** Each replaces the model's own. */
export interface ExtractorOptions {
  /** The least probability of an entity's end or a relation. */
  threshold?: number;
  /** How many sentences a triple may span. */
  sentences?: number;
  /** The language in which sentences are found, as a code such as `de`. */
  language?: string;
}

export function checkOptions({ threshold, sentences, language }: ExtractorOptions): void {
  if (threshold !== undefined && !(threshold > 0 && threshold < 1))
    throw new UserError(`The threshold must lie between 0 and 1, and ${threshold} does not.`);
  if (sentences !== undefined && !(Number.isInteger(sentences) && sentences >= 1))
    throw new UserError(`A triple spans a whole number of sentences from 1, not ${sentences}.`);
  if (language !== undefined && !/^[a-z]{2,3}$/.test(language))
    throw new UserError(`"${language}" is not a language's code. Give one such as en, de or zh.`);
}

/** A UTF-16 unit is three bytes of UTF-8 at most. */
const isTooLarge = (text: string): boolean =>
  text.length > MOST_TEXT_BYTES ||
  (3 * text.length > MOST_TEXT_BYTES && new TextEncoder().encode(text).length > MOST_TEXT_BYTES);

export function textsOf(texts: readonly (string | Text)[]): Text[] {
  if (!Array.isArray(texts)) throw new UserError('extract takes an array of texts. For one, pass [text].');
  return Array.from(texts, (given: string | Text | null, index) => {
    const { text, id, source, markdown } =
      typeof given === 'string' ? ({ text: given } as Text) : (given ?? {});
    if (typeof text !== 'string')
      throw new UserError(`texts[${index}] is not a string, or an object with one in "text".`);
    if (isTooLarge(text))
      throw new TooLarge(
        `texts[${index}]: a text may have ${MOST_TEXT_BYTES / 1e6} MB at most. Split it, or extract from its file.`,
      );
    return { text, id, source, markdown };
  });
}
