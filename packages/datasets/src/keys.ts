// What makes two entities or two triples the same under each match rule.
import type { Entity, MatchRule, MentionRule, StringRule, Triple } from './example.ts';

export const stringRules: readonly StringRule[] = ['exact', 'partial', 'last-word'];
export const mentionRules: readonly MentionRule[] = ['boundary', 'strict'];
export const matchRules: readonly MatchRule[] = [...stringRules, ...mentionRules];

export function isMentionRule(rule: MatchRule): rule is MentionRule {
  return rule === 'boundary' || rule === 'strict';
}

/** A name or a sentence as it would be with no line wrapped. */
export function onOneLine(text: string): string {
  return /[\r\n]/.test(text) ? text.replace(/\s+/g, (run) => (/[\r\n]/.test(run) ? ' ' : run)) : text;
}

/** An entity string as a rule compares it. Composed and decomposed accents are the same, and a line break is a space. */
export function entityKey(text: string, rule: MatchRule = 'exact'): string {
  const whole = onOneLine(text.normalize());
  if (rule !== 'partial' && rule !== 'last-word') return whole;
  return whole.split(/\s+/).at(rule === 'partial' ? 0 : -1) ?? '';
}

/** An entity's offsets, with its type under `strict`. One that is not in the text goes by its string. */
export function mentionKey({ text, start, end, type = '' }: Entity, rule: MentionRule = 'strict'): string {
  const place = start === null ? JSON.stringify(entityKey(text)) : `${start}-${end}`;
  return rule === 'strict' ? `${place} ${type.normalize()}` : place;
}

/** Equal for the triples that a rule takes as the same. */
export function tripleKey({ subject, relation, object }: Triple, rule: MatchRule = 'exact'): string {
  const keyOf = (entity: Entity): string =>
    isMentionRule(rule) ? mentionKey(entity, rule) : entityKey(entity.text, rule);
  const [first, last] = [keyOf(subject), keyOf(object)];
  return `${first.length},${last.length},${first}${relation.normalize()}${last}`;
}

function firstOfEach<Item>(items: Item[], keyOf: (item: Item) => string): Map<string, Item> {
  const distinct = new Map<string, Item>();
  for (const item of items) {
    const key = keyOf(item);
    if (!distinct.has(key)) distinct.set(key, item);
  }
  return distinct;
}

/** The first of each set of equal triples, by key. */
export function distinctTriples(triples: Triple[], rule: MatchRule = 'exact'): Map<string, Triple> {
  return firstOfEach(triples, (triple) => tripleKey(triple, rule));
}

/** The first of each set of entities with the same offsets and type, by key. */
export function distinctEntities(entities: Entity[]): Map<string, Entity> {
  return firstOfEach(entities, (entity) => mentionKey(entity));
}
