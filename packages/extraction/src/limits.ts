import { UserError } from '@birte/platform';

/** One text, as UTF-8. That is a book of some 170,000 words. */
export const MOST_TEXT_BYTES = 1e6;

/** The predictor sorts a group by length, so more is faster. Past this, it only takes more memory. */
export const GROUP_TEXTS = 512;
export const GROUP_CHARACTERS = 100_000;

export class TooLarge extends UserError {}
