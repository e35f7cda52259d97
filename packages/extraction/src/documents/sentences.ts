// Finds sentences with sentencex, whose WebAssembly makes the same cuts in Node and in a browser.
import type { Span } from '@birte/datasets';

/** The library's time grows faster than its input, so it gets a slice at a time. */
const SLICE = 8000;
/** A text with no such mark before a later word is one sentence, and needs no library. */
const INNER_STOP = /\p{Sentence_Terminal}[^\p{L}\p{N}\p{Sentence_Terminal}]*[\p{L}\p{N}]/u;
/** Titles come before a name, so no sentence ends with one. The library lacks some, and cuts "Dr. Who" as "Who" starts questions. */
const TITLE = /(?:^|[^\p{L}])(?:Drs?|Prof|Mr|Mr?s|Mx|Mme|Mlle|MM?)\. ?$/u;
/** In German a number with a full stop after an article is an ordinal, as in "im 19. Jahrhundert". */
const ORDINAL = /\b(?:[ai]m|vom|beim|zu[mr]|d(?:e[mnrs]|ie|as)) \d{1,3}\. ?$/i;
/** Ordinary words that the library takes for abbreviations, and so never cuts after. */
const WHOLE_WORD = /(?<= (?:[Mm]ay|me|no|art|ill|miss|fed|arc|ore|mm|min|Yahoo)\. )(?=\p{Lu})/gu;
/** What closes the sentence before, where a cut has left it at the start of the next. */
const CLOSERS = /^(?:' ' |'' |[;,.)\]”’»] ?)+/;
const OPENER = / ["'“‘«([]$/;

export const endsInTitle = (text: string, end: number): boolean =>
  TITLE.test(text.slice(Math.max(0, end - 12), end));

type Segment = (language: string, text: string) => string[];
let loading: Promise<Segment> | undefined;

async function loadLibrary(): Promise<Segment> {
  const { default: fetchAndStart, initSync, segment } = await import('sentencex-wasm');
  // A browser fetches the binary from beside the module, which Node's fetch cannot do.
  const node = globalThis.process?.getBuiltinModule;
  const file = node?.('node:module')
    .createRequire(import.meta.url)
    .resolve('sentencex-wasm/sentencex_wasm_bg.wasm');
  if (file) initSync({ module: node('node:fs').readFileSync(file) });
  else await fetchAndStart();
  return segment;
}

function* libraryCuts(text: string, language: string, segment: Segment): Generator<number> {
  for (let from = 0; from < text.length;) {
    let [end, latest] = [from, from];
    for (const sentence of segment(language, text.slice(from, from + SLICE)).slice(0, -1))
      yield (latest = end += sentence.length);
    if (from + SLICE >= text.length) return;
    // The last sentence may go on, so the next slice starts with it.
    from = latest > from ? latest : from + SLICE / 2;
  }
}

/** The sentences of a paragraph that is on one line, without the spaces around them. */
export async function sentencesIn(text: string, language: string): Promise<Span[]> {
  const starts = [0];
  if (INNER_STOP.test(text)) {
    const cuts = [
      ...libraryCuts(text, language, await (loading ??= loadLibrary())),
      ...(language === 'en' ? text.matchAll(WHOLE_WORD).map(({ index }) => index) : []),
    ];
    for (const cut of cuts.sort((a, b) => a - b)) {
      const before = text.slice(Math.max(0, cut - 12), cut);
      const start = OPENER.test(before)
        ? cut - 1
        : cut + (CLOSERS.exec(text.slice(cut, cut + 16))?.[0].length ?? 0);
      const goesOn = endsInTitle(text, cut) || (language === 'de' && ORDINAL.test(before));
      if (!goesOn && start > starts.at(-1)!) starts.push(start);
    }
  }
  const sentences: Span[] = [];
  starts.forEach((from, index) => {
    const sentence = text.slice(from, starts[index + 1]);
    const span = {
      start: from + sentence.length - sentence.trimStart().length,
      end: from + sentence.trimEnd().length,
    };
    if (span.start >= span.end) return;
    if (sentences.length > 0 && !/[\p{L}\p{N}]/u.test(sentence)) sentences.at(-1)!.end = span.end;
    else sentences.push(span);
  });
  return sentences;
}
