// Which gold triples a decoder would return if every tagger were right.
import type { Example, Triple } from './example.ts';
import { entityKey, tripleKey } from './keys.ts';
import { type Decoder, pairSpans } from './pair-spans.ts';
import { type TokenRange, tokenRange } from './token-range.ts';
import type { Span } from './words.ts';

interface Pair {
  triple: Triple;
  /** The words of the subject and of the object. */
  ranges: [TokenRange, TokenRange];
  /** Whether those words spell the labels. They do not if an entity ends inside a word or has other accents. */
  spelt: boolean;
}

/** Tags the ranges, decodes the tags, and tells which ranges came back. */
function survivors(ranges: TokenRange[], decoder: Decoder): (range: TokenRange) => boolean {
  const [starts, ends] = [0, 1].map((side) => ranges.map((range) => range[side]));
  const decoded = new Set(pairSpans(starts, ends, decoder).map(String));
  return (range) => decoded.has(String(range));
}

/** The pairs that one direction finds: first the entities on one side, then the partners of each. */
function foundFrom(side: 0 | 1, pairs: Pair[], decoder: Decoder): Pair[] {
  const isGround = survivors(
    pairs.map(({ ranges }) => ranges[side]),
    decoder,
  );
  const byGround = new Map<string, Pair[]>();
  for (const pair of pairs.filter(({ ranges }) => isGround(ranges[side]))) {
    const key = String(pair.ranges[side]);
    if (!byGround.get(key)?.push(pair)) byGround.set(key, [pair]);
  }
  return [...byGround.values()].flatMap((group) => {
    const isPartner = survivors(
      group.map(({ ranges }) => ranges[1 - side]),
      decoder,
    );
    return group.filter(({ ranges }) => isPartner(ranges[1 - side]));
  });
}

function haveOverlap(ranges: TokenRange[]): boolean {
  return ranges
    .sort((a, b) => a[0] - b[0] || a[1] - b[1])
    .some(([first, last], index) => {
      const before = ranges[index - 1];
      return index > 0 && first <= before[1] && (first !== before[0] || last !== before[1]);
    });
}

/** The keys of the triples that each decoder can return exactly, tagging words in both directions. */
export function findReachable({ text, triples }: Example, words: Span[]): Record<Decoder, Set<string>> {
  const spells = ([first, last]: TokenRange, label: string): boolean =>
    entityKey(text.slice(words[first].start, words[last].end)) === entityKey(label);
  const pairs = triples.flatMap((triple): Pair[] => {
    const [subject, object] = [tokenRange(words, triple.subject), tokenRange(words, triple.object)];
    if (!subject || !object) return [];
    const spelt = spells(subject, triple.subject.text) && spells(object, triple.object.text);
    return [{ triple, ranges: [subject, object], spelt }];
  });
  const keysOf = (found: Pair[]): Set<string> =>
    new Set(found.filter(({ spelt }) => spelt).map(({ triple }) => tripleKey(triple)));
  if (!haveOverlap(pairs.flatMap(({ ranges }) => ranges))) {
    const all = keysOf(pairs);
    return { nearest: all, nested: all };
  }
  const foundBy = (decoder: Decoder): Set<string> =>
    keysOf([...foundFrom(0, pairs, decoder), ...foundFrom(1, pairs, decoder)]);
  return { nearest: foundBy('nearest'), nested: foundBy('nested') };
}
