// When two spellings are one name.

const INVISIBLE = /[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]/g;
/** Vietnamese's own marks, or two on a letter. Its words differ by their marks alone. */
const VIETNAMESE = /[\u0309\u031b\u0323]|[\u0302\u0306][\u0300\u0301\u0303]/;
const ACCENTS = /(?<=[\p{sc=Latin}\p{sc=Greek}])[\u0300-\u036f]+/gu;
/**
 * What writers of other scripts often leave out: Cyrillic's stress marks and the dots of ё, Hebrew's points,
 * and Arabic's short vowels. The marks of й, ї, ガ, Thai and the Indic scripts make other words.
 */
const OPTIONAL_MARKS = /(?<=[аеиоуыэюя])\u0301|(?<=е)\u0308|[\u05b0-\u05bc\u05c1\u05c2\u064b-\u0652]/gu;
const STROKED: Record<string, string> = { ł: 'l', ø: 'o', ħ: 'h' };
const UNSPACED = String.raw`[\p{P}\p{S}\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]`;
/** Tokenised text has spaces around punctuation, and between Chinese and Japanese words. */
const NEEDLESS_SPACE = new RegExp(`(?<=${UNSPACED}) | (?=${UNSPACED})`, 'gu');
/** Symbols such as Co and CO, or Hf and HF. */
const AT_MOST_TWO_LETTERS = /^\P{L}*(?:\p{L}\P{L}*){0,2}$/u;
const PLAIN_WORDS = /^[a-z]{3}[a-z\d]*(?: [a-z\d]+)*$/i;

/** A name with its case and accents, and with ligatures, wide letters, dashes and white space made plain. */
export function plainName(name: string): string {
  if (PLAIN_WORDS.test(name)) return name;
  return name
    .normalize('NFKC')
    .replace(INVISIBLE, '')
    .replace(/[‐-―−]/g, '-')
    .replace(/[‘’]/g, "'")
    .replace(/\s+/g, ' ')
    .trim();
}

/** The same for all spellings of a name. It takes what `plainName` gives. */
export function nameKey(name: string): string {
  if (PLAIN_WORDS.test(name)) return name.toLowerCase();
  const spaced = name.replace(NEEDLESS_SPACE, '');
  if (AT_MOST_TWO_LETTERS.test(spaced)) return spaced;
  // By way of capitals, so that ß is ss and ς is σ.
  const folded = spaced.toUpperCase().toLowerCase().normalize('NFD').replace(OPTIONAL_MARKS, '');
  if (VIETNAMESE.test(folded)) return folded;
  return folded.replace(ACCENTS, '').replace(/[łøħ]/g, (letter) => STROKED[letter]);
}
