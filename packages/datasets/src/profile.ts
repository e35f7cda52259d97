import { findReachable } from './ceiling.ts';
import type { Entity, Example, Triple } from './example.ts';
import { distinctTriples } from './keys.ts';
import { readsTheSame } from './mentions.ts';
import { countOverlap, type OverlapCounts } from './overlap.ts';
import type { Decoder } from './pair-spans.ts';
import { isInsideWord, splitWords } from './words.ts';

/** What `data check` measures on a split. Every count of triples takes those distinct within a text. */
export interface DataProfile extends OverlapCounts {
  relations: number;
  /** Triples with an entity that is not in the text. They cannot be learnt, and count as missed. */
  unaligned: number;
  /** Triples with a label that has other accents than its mention. They are learnt, but never match exactly. */
  accentDiffers: number;
  /** Triples with an entity that starts or ends inside a word. */
  insideWord: number;
  withoutTriples: number;
  words: { mean: number; median: number; max: number };
  /** The best exact recall that each decoder allows, from 0 to 1. */
  recallCeiling: Record<Decoder, number>;
  /** Most frequent first. */
  relationCounts: { relation: string; triples: number }[];
}

export function isAligned({ subject, object }: Triple): boolean {
  return subject.start !== null && object.start !== null;
}

/** Why an aligned triple cannot be returned exactly. `unreachable`: the nearest decoder loses it among overlapping entities. */
export type Flaw = 'accentDiffers' | 'insideWord' | 'unreachable';

/** The sums behind a profile, which can be added across splits. */
export interface Measures {
  counts: OverlapCounts &
    Record<'unaligned' | 'accentDiffers' | 'insideWord' | 'withoutTriples' | Decoder, number>;
  lengths: number[];
  relations: Map<string, number>;
  /** `index` is the example's. */
  flawed: { index: number; flaw: Flaw; triple: Triple }[];
}

export function measure(examples: Example[]): Measures {
  const counts = {
    ...countOverlap(examples),
    unaligned: 0,
    accentDiffers: 0,
    insideWord: 0,
    withoutTriples: 0,
    nearest: 0,
    nested: 0,
  };
  const relations = new Map<string, number>();
  const flawed: Measures['flawed'] = [];
  const lengths = examples.map((example, index) => {
    const { text, triples } = example;
    const differs = ({ text: label, start, end }: Entity): boolean =>
      !readsTheSame(text.slice(start!, end!), label);
    const cutsWord = ({ start, end }: Entity): boolean =>
      isInsideWord(text, start!) || isInsideWord(text, end!);
    if (triples.length === 0) counts.withoutTriples++;
    const words = splitWords(text);
    const { nearest, nested } = findReachable(example, words);
    counts.nearest += nearest.size;
    counts.nested += nested.size;
    function flawOf(key: string, { subject, object }: Triple): Flaw | null {
      if (differs(subject) || differs(object)) return 'accentDiffers';
      if (cutsWord(subject) || cutsWord(object)) return 'insideWord';
      return nearest.has(key) ? null : 'unreachable';
    }
    for (const [key, triple] of distinctTriples(triples)) {
      relations.set(triple.relation, (relations.get(triple.relation) ?? 0) + 1);
      const flaw = isAligned(triple) ? flawOf(key, triple) : 'unaligned';
      if (flaw && flaw !== 'unreachable') counts[flaw]++;
      if (flaw && flaw !== 'unaligned') flawed.push({ index, flaw, triple });
    }
    return words.length;
  });
  return { counts, lengths, relations, flawed };
}

/** The best exact recall that a decoder allows on some examples, from 0 to 1. */
export function recallCeilingOf(examples: Example[], decoder: Decoder): number {
  return profileOf(measure(examples)).recallCeiling[decoder];
}

/** The profile of one split, or of several together. */
export function profileOf(...parts: Measures[]): DataProfile {
  const sums = { ...parts[0].counts };
  for (const name of Object.keys(sums) as (keyof typeof sums)[])
    sums[name] = parts.reduce((sum, { counts }) => sum + counts[name], 0);
  const relations = new Map<string, number>();
  for (const [name, count] of parts.flatMap((part) => [...part.relations]))
    relations.set(name, (relations.get(name) ?? 0) + count);
  const lengths = Uint32Array.from(parts.flatMap((part) => part.lengths)).sort();
  const { nearest, nested, ...counts } = sums;
  const share = (reachable: number): number => (counts.triples === 0 ? 0 : reachable / counts.triples);
  return {
    ...counts,
    relations: relations.size,
    words: {
      mean: lengths.reduce((sum, length) => sum + length, 0) / (lengths.length || 1),
      median: lengths[lengths.length >> 1] ?? 0,
      max: lengths.at(-1) ?? 0,
    },
    recallCeiling: { nearest: share(nearest), nested: share(nested) },
    relationCounts: [...relations]
      .map(([relation, triples]) => ({ relation, triples }))
      .sort((a, b) => b.triples - a.triples || (a.relation < b.relation ? -1 : 1)),
  };
}
