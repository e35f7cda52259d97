// A long document is read in parts, so that memory does not grow with it.
import type { Entity, Example } from '@birte/datasets';
import { BLANK_LINE } from '../documents/plain-text.ts';

/** Even at three bytes a character, this is within the limit of one text. */
export const PART_CHARACTERS = 200_000;

export interface Part {
  /** Where it starts in its document. */
  offset: number;
  isLast: boolean;
}

const SENTENCE_END = /(?<=[\p{Ll}\p{N}]{5}[.!?]|[。！？।])\s*(?=[\p{Lu}\p{Lo}])/gu;
const FENCE = /^ {0,3}(```|~~~)/gm;

/** Between paragraphs and outside Markdown's code if it can be, or else between sentences, words or characters. */
function cutIn(text: string): number {
  const endsOf = (pattern: RegExp): number[] =>
    Array.from(text.matchAll(pattern), ({ 0: found, index }) => index + found.length);
  const fences = endsOf(FENCE);
  const openFence = fences.length % 2 === 1 ? fences.at(-1)! : Infinity;
  const isInCode = (offset: number): boolean =>
    offset > openFence || fences.findLastIndex((fence) => fence < offset) % 2 === 0;
  return (
    endsOf(BLANK_LINE).findLast((offset) => !isInCode(offset)) ??
    endsOf(SENTENCE_END).at(-1) ??
    endsOf(/\s+/g).at(-1) ??
    text.length - Number(/\p{Surrogate}$/u.test(text))
  );
}

/** A document that is one part has no `part`. */
export async function* inParts(
  blocks: AsyncIterable<string> | Iterable<string>,
): AsyncGenerator<{ text: string; part?: Part }> {
  let [pending, offset] = ['', 0];
  for await (const block of blocks) {
    pending += block;
    while (pending.length > PART_CHARACTERS) {
      const cut = cutIn(pending.slice(0, PART_CHARACTERS));
      yield { text: pending.slice(0, cut), part: { offset, isLast: false } };
      [pending, offset] = [pending.slice(cut), offset + cut];
    }
  }
  yield offset === 0 ? { text: pending } : { text: pending, part: { offset, isLast: true } };
}

/** A part's record with its offsets counted from the start of the document. */
export function shifted(example: Example, offset: number): Example {
  const moved = <Place extends Pick<Entity, 'start' | 'end'>>(place: Place): Place => ({
    ...place,
    start: place.start! + offset,
    end: place.end! + offset,
  });
  return {
    ...example,
    ...(example.entities && { entities: example.entities.map(moved) }),
    triples: example.triples.map((triple) => ({
      ...triple,
      subject: moved(triple.subject),
      object: moved(triple.object),
      evidence: moved(triple.evidence!),
    })),
  };
}

/** Puts each long document together again, for a reader that needs it whole. */
export async function* wholeRecords(
  records: AsyncIterable<{ example: Example; part?: Part }>,
): AsyncGenerator<Example> {
  const parts: Example[] = [];
  for await (const { example, part } of records) {
    if (!part) yield example;
    else parts.push(shifted(example, part.offset));
    if (!part?.isLast) continue;
    const all = parts.splice(0);
    yield {
      ...example,
      text: all.map(({ text }) => text).join(''),
      ...(example.entities && { entities: all.flatMap(({ entities }) => entities!) }),
      triples: all.flatMap(({ triples }) => triples),
    };
  }
}
