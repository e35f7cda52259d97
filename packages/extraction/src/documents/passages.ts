// Which sentences of a long paragraph are read together, by a model whose triples cross sentences.
//
// Such a model has only seen sentences that belong together, and links any that it is shown. So each
// sentence is first read alone, and joins those before it only if it depends on them or shares a name.
import type { Triple } from '@birte/datasets';

/** Consecutive sentences, by their indices, both inclusive. */
export type SentenceRange = [first: number, last: number];

/** A sentence, and what was found in it alone. */
export interface ReadAlone {
  text: string;
  triples: Triple[];
}

const REFERS_BACK = /^(He|She|It|They|His|Her|Its|Their|This|These)\b/;
const CAPITALISED = /(?<!\p{L})(?!The\b)\p{Lu}\p{L}{2,}/gu;

function namesIn({ triples }: ReadAlone): string[] {
  return triples.flatMap(({ subject, object }) => [subject.text, object.text]);
}

function continues(sentence: ReadAlone, earlier: ReadAlone[]): boolean {
  if (sentence.triples.length === 0 || REFERS_BACK.test(sentence.text)) return true;
  const names = namesIn(sentence);
  return (
    earlier.every(({ triples }) => triples.length === 0) ||
    earlier.some(
      (other) =>
        names.some((name) => other.text.includes(name)) ||
        namesIn(other).some((name) => sentence.text.includes(name)),
    )
  );
}

/** `span` is how many sentences a triple may span. Any that many, of those that belong together, are in one passage. */
function group(
  count: number,
  span: number,
  goesOn: (index: number, first: number) => boolean,
): SentenceRange[] {
  const longest = 2 * span - 1;
  const passages: SentenceRange[] = [];
  for (let index = 0; index < count; index++) {
    const open = passages.at(-1);
    if (!open || !goesOn(index, open[0])) passages.push([index, index]);
    else if (index - open[0] < longest) open[1] = index;
    else passages.push([index - span + 1, index]);
  }
  return passages;
}

export function passagesOf(sentences: ReadAlone[], span: number): SentenceRange[] {
  return group(sentences.length, span, (index, first) =>
    continues(sentences[index], sentences.slice(first, index)),
  );
}

/** The passages of sentences that each refer back or repeat a capitalised word, and so need not be read alone first. */
export function plainPassagesOf(sentences: string[], span: number): SentenceRange[] | undefined {
  const names = sentences.map((text) => new Set(text.match(CAPITALISED)));
  const goesOn = (index: number): boolean =>
    index === 0 ||
    REFERS_BACK.test(sentences[index]) ||
    names.slice(Math.max(0, index - span), index).some((earlier) => !earlier.isDisjointFrom(names[index]));
  return sentences.keys().every(goesOn) ? group(sentences.length, span, () => true) : undefined;
}
