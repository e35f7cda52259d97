import { occurrenceFinder } from './occurrences.ts';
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

function spanFinder(text: string, expected: () => string[]): (wanted: string) => Span[] {
  const find = occurrenceFinder(text, expected);
  return (wanted) => find(wanted).map((start) => ({ start, end: start + wanted.length }));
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
 * label's own spelling before one that differs in accents. Many labels are found faster if `labels` names them.
 */
export function mentionFinder(text: string, labels: () => string[] = () => []): (label: string) => Span[] {
  const isWhole = ({ start, end }: Span): boolean => !isInsideWord(text, start) && !isInsideWord(text, end);
  const known = new Map<string, Span[]>();
  const findLiteral = spanFinder(text, labels);
  let folded: Folded | undefined;
  let findFolded: typeof findLiteral | undefined;

  function search(label: string): Span[] {
    const literal = findLiteral(label);
    if (literal.some(isWhole)) return literal.filter(isWhole);
    const { text: plain, offsets } = (folded ??= fold(text));
    findFolded ??= spanFinder(plain, () => labels().map(foldString));
    const alike = findFolded(foldString(label)).flatMap((span) => {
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
