import type { Example, Triple } from './example.ts';
import { distinctTriples, entityKey, tripleKey } from './keys.ts';

export type OverlapClass = 'normal' | 'seo' | 'epo';

/**
 * The classes of a sentence, from its triples as stored, duplicates kept: only so do the counts equal the
 * paper's Table 1. A sentence can be both SEO and EPO, and one without triples is in no class.
 */
export function overlapClasses(triples: Triple[]): OverlapClass[] {
  if (triples.length === 0) return [];
  const entities = new Set(
    triples.flatMap(({ subject, object }) => [entityKey(subject.text), entityKey(object.text)]),
  );
  if (entities.size === 2 * triples.length) return ['normal'];
  const pairs = new Set(triples.map((triple) => tripleKey({ ...triple, relation: '' })));
  const classes: OverlapClass[] = [];
  if (entities.size !== 2 * pairs.size) classes.push('seo');
  if (pairs.size < triples.length) classes.push('epo');
  return classes;
}

export interface OverlapCounts extends Record<OverlapClass, number> {
  sentences: number;
  /** Distinct within a sentence. */
  triples: number;
}

/** A split's column of Table 1. */
export function countOverlap(examples: Example[]): OverlapCounts {
  const counts = { sentences: examples.length, triples: 0, normal: 0, seo: 0, epo: 0 };
  for (const { triples } of examples) {
    counts.triples += distinctTriples(triples).size;
    for (const name of overlapClasses(triples)) counts[name]++;
  }
  return counts;
}
