import { planWindows, type Span } from '@birte/datasets';

export interface Token extends Span {
  id: number;
}

export interface Tokenizer {
  tokenize(text: string): Token[];
  /** The ids that open and close every window. */
  cls: number;
  sep: number;
}

/** As much of a text as the encoder reads at once. Position 0 is [CLS], so position p is `tokens[p - 1]`. */
export interface Window {
  text: string;
  tokens: Token[];
  /** With [CLS] and [SEP]. */
  ids: number[];
}

/** The windows that cover some consecutive sentences of a text, or else all of it. An empty text has none. */
export function windowsOf(
  text: string,
  tokenizer: Tokenizer,
  maxTokens: number,
  sentences?: Span[],
): Window[] {
  const from = sentences?.[0]?.start ?? 0;
  const all = tokenizer.tokenize(text.slice(from, sentences?.at(-1)?.end));
  for (const token of all) {
    token.start += from;
    token.end += from;
  }
  return planWindows(text, all, maxTokens - 2, sentences).map(([first, last]) => {
    const tokens = all.slice(first, last + 1);
    return { text, tokens, ids: [tokenizer.cls, ...tokens.map(({ id }) => id), tokenizer.sep] };
  });
}
