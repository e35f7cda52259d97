// Cuts a text into words that a checkpoint's tokenizer treats alike, whether alone or in their text.
import { type Span, splitWords } from '@birte/datasets';
import type { AddedToken, TokenizerFile } from './tokenizer-file.ts';

type Splitter = (text: string) => Span[];

const spansOf = (text: string, pattern: RegExp): Span[] =>
  Array.from(text.matchAll(pattern), ({ 0: found, index }) => ({ start: index, end: index + found.length }));

const splitAtSpaces: Splitter = (text) => spansOf(text, /\S+/g);

/** BERT's words, where `tokenize_chinese_chars` is off. */
const splitAtPunctuation: Splitter = (text) =>
  spansOf(text, /[^\t\n\r\p{Z}!-/:-@[-`{-~\p{P}]+|[!-/:-@[-`{-~\p{P}]/gu);

/** Takes the accents off letters, and moves no offset. */
function withoutAccents(text: string): string {
  return text.replace(/[\u00c0-\u1fff]/g, (letter) => letter.normalize('NFD')[0]);
}

/** Finds a token under any normaliser. A false find does no harm, as the tokenizer has the last word. */
function patternOf({ content, single_word: isWord }: AddedToken): string {
  const letters = [...withoutAccents(content).replace(/\p{Mn}/gu, '')];
  const pattern = letters
    .map((letter) => String.raw`${letter === ' ' ? '\\s' : RegExp.escape(letter)}\p{Mn}*`)
    .join('');
  return isWord ? String.raw`(?<![\p{L}\p{N}_])${pattern}(?![\p{L}\p{N}_])` : pattern;
}

/** Joins the words that an added token such as "COVID-19" lies across. */
function keepingWhole(added: AddedToken[], split: Splitter): Splitter {
  const compounds = added
    .filter(({ content }) => split(content).length > 1)
    .toSorted((a, b) => b.content.length - a.content.length);
  if (compounds.length === 0) return split;
  const pattern = new RegExp(compounds.map(patternOf).join('|'), 'giu');
  return (text) => {
    const finds = spansOf(withoutAccents(text), pattern);
    const words: Span[] = [];
    let next = 0;
    for (const word of split(text)) {
      while (finds[next]?.end <= word.start) next++;
      const last = words.at(-1);
      if (last && finds[next]?.start < last.end) last.end = word.end;
      else words.push(word);
    }
    return words;
  };
}

/** BERT splits at punctuation first. RoBERTa's and XLM-R's pieces may cross it, and know a leading space. */
export function splitsLikeBert(file: TokenizerFile): boolean {
  return file.pre_tokenizer?.type === 'BertPreTokenizer';
}

export function preTokenizer(file: TokenizerFile): Splitter {
  const split = splitsLikeBert(file) ? splitWords : splitAtSpaces;
  if (!file.keeps_tokens_whole) return split;
  const joinsIdeographs = splitsLikeBert(file) && !file.normalizer?.handle_chinese_chars;
  return keepingWhole(file.added_tokens, joinsIdeographs ? splitAtPunctuation : split);
}
