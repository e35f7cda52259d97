import type { Example, MatchRule, Triple } from './example.ts';

export const matchRules: readonly MatchRule[] = ['exact', 'partial', 'last-word'];
export type OverlapClass = 'normal' | 'seo' | 'epo';

/** An entity string as a rule compares it. Composed and decomposed accents are the same. */
export function entityKey(text: string, rule: MatchRule = 'exact'): string {
  const whole = text.normalize();
  return rule === 'exact' ? whole : (whole.split(/\s+/).at(rule === 'partial' ? 0 : -1) ?? '');
}

/** Equal for the triples that a rule takes as the same. */
export function tripleKey({ subject, relation, object }: Triple, rule: MatchRule = 'exact'): string {
  const [first, last] = [entityKey(subject.text, rule), entityKey(object.text, rule)];
  return `${first.length},${last.length},${first}${relation.normalize()}${last}`;
}

/** The first of each set of equal triples, by key. */
export function distinctTriples(triples: Triple[], rule: MatchRule = 'exact'): Map<string, Triple> {
  const distinct = new Map<string, Triple>();
  for (const triple of triples) {
    const key = tripleKey(triple, rule);
    if (!distinct.has(key)) distinct.set(key, triple);
  }
  return distinct;
}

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
