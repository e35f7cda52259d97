import { isInsideWord, type Span } from './words.ts';

/** A text without its accents and with single spaces, and the way back to the original. */
interface Folded {
  text: string;
  /** The original offset for each folded one that lies between characters. */
  offsets: Map<number, number>;
}

const CHARACTER = /\s+|[^]\p{M}*/gu;

function foldString(text: string): string {
  return text
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '')
    .replace(/\s+/g, ' ');
}

function fold(original: string): Folded {
  const folded: Folded = { text: '', offsets: new Map() };
  for (const { 0: character, index } of original.matchAll(CHARACTER)) {
    folded.offsets.set(folded.text.length, index);
    folded.text += foldString(character);
  }
  folded.offsets.set(folded.text.length, original.length);
  return folded;
}

function occurrences(text: string, wanted: string): Span[] {
  const spans: Span[] = [];
  if (wanted === '') return spans;
  for (let start = text.indexOf(wanted); start >= 0; start = text.indexOf(wanted, start + 1))
    spans.push({ start, end: start + wanted.length });
  return spans;
}

/** The same for texts that differ only in white space or the composition of accents. */
export function plainForm(text: string): string {
  return text
    .normalize()
    .replace(/\s\s+|[^\S ]/g, ' ')
    .trim();
}

export function readsTheSame(one: string, other: string): boolean {
  return one === other || plainForm(one) === plainForm(other);
}

/** Equal once accents are left out as well. */
export function readsAlike(one: string, other: string): boolean {
  return one === other || foldString(one) === foldString(other);
}

/**
 * Gives the best mentions of a label in the text, in order. Whole words come before parts of words, and the
 * label's own spelling before one that differs in accents.
 */
export function mentionFinder(text: string): (label: string) => Span[] {
  const isWhole = ({ start, end }: Span): boolean => !isInsideWord(text, start) && !isInsideWord(text, end);
  const known = new Map<string, Span[]>();
  let folded: Folded | undefined;

  function search(label: string): Span[] {
    const literal = occurrences(text, label);
    if (literal.some(isWhole)) return literal.filter(isWhole);
    const { text: plain, offsets } = (folded ??= fold(text));
    const alike = occurrences(plain, foldString(label)).flatMap((span) => {
      const [start, end] = [offsets.get(span.start), offsets.get(span.end)];
      return start === undefined || end === undefined ? [] : [{ start, end }];
    });
    const same = alike.filter(({ start, end }) => readsTheSame(text.slice(start, end), label));
    return (
      [same.filter(isWhole), alike.filter(isWhole), same, alike].find((spans) => spans.length > 0) ?? literal
    );
  }

  return (label) => known.get(label) ?? known.set(label, search(label)).get(label)!;
}
