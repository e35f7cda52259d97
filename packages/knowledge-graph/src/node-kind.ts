// Which mentions may share a node. Were every "mL" or "it" one node, it would join unrelated facts.
import { nameKey, plainName } from './names.ts';
import { type Context, isGenericPhrase, isPronoun } from './references.ts';
import { isValue } from './values.ts';

/**
 * An `entity` is one node wherever it is named. A `value` (a number, quantity, date or unit) belongs to its
 * fact. A `mention` (a pronoun, a generic noun or an event's trigger) belongs to its place in its text.
 */
export type NodeKind = 'entity' | 'value' | 'mention';

/** A kind as a Neo4j label or an RDF class. */
export const kindClasses: Record<NodeKind, string> = { entity: 'Entity', value: 'Value', mention: 'Mention' };

export interface KindOptions {
  /** Types and names that get a node for each mention. */
  separate?: string[];
  /** Types and names that are merged, whatever they look like. */
  merge?: string[];
}

/** Or nothing at all. % is a unit. */
const PUNCTUATION = /^[[\p{P}` ]--[%‰]]*$/v;

/** By the words of a type's name, in the order of trial. The first are names that end like a value's. */
const typeClasses = {
  named: /\b(?:military|army|business|administrative|organi[sz]ation(?:al)?) unit$/,
  value:
    /^(?:num|number|numeric|time|age|value)$|\b(?:unit|quantity|amount|measure(?:ment)?|date|year|duration|cardinal|ordinal|percent(?:age)?|money|price|dosage|descriptor)$/,
  mention: /^(?:generic|pronoun|pron|operation|action)$|\btrigger$/,
  substance: /\b(?:material|chemical|element|gas|compound|substance|drug|gene|protein)$/,
  person: /^(?:per|peop|person|people)$/,
  thing:
    /\b(?:org|organi[sz]ation|company|brand|product|work|art|book|film|movie|album|song|loc|location|gpe)$/,
};
type TypeClass = keyof typeof typeClasses | 'other';

function classOf(type: string): TypeClass {
  const words = type
    .replace(/(?<=\p{Ll})(?=\p{Lu})|[\s_-]+/gu, ' ')
    .trim()
    .toLowerCase();
  const found = Object.entries(typeClasses).find(([, pattern]) => pattern.test(words));
  return (found?.[0] ?? 'other') as TypeClass;
}

/** The type says that this is the book "1984", the person "May" or the metal "W". */
function isNamedByType(name: string, typeClass: TypeClass): boolean {
  if (typeClass === 'person') return /^\p{Lu}/u.test(name);
  return typeClass !== 'other' && !/^\p{Ll}|^[\d.,]+ /u.test(name);
}

/** The function takes what `plainName` gives, and its key. */
export function kindFinder(
  options: KindOptions,
): (name: string, key: string, type: string | undefined, context: Context) => NodeKind {
  const keyOf = (given: string): string => nameKey(plainName(given));
  const chosen = new Map<string, NodeKind>([
    ...(options.separate ?? []).map((given) => [keyOf(given), 'mention'] as const),
    ...(options.merge ?? []).map((given) => [keyOf(given), 'entity'] as const),
  ]);
  const types = new Map<string, { typeClass: TypeClass; chosenKind?: NodeKind }>();

  return (name, key, type = '', context) => {
    const { typeClass, chosenKind } = types.getOrInsertComputed(type, () => ({
      typeClass: classOf(type),
      chosenKind: chosen.get(keyOf(type)),
    }));
    const kind = chosen.get(key) ?? chosenKind;
    if (kind) return kind;
    if (typeClass === 'value' || typeClass === 'mention') return typeClass;
    const isElement = typeClass === 'substance' && /^(?:He|I|Er|Es|Eu)$/.test(name);
    if (PUNCTUATION.test(name) || (isPronoun(name, context) && !isElement) || isGenericPhrase(name, context))
      return 'mention';
    return !isNamedByType(name, typeClass) && isValue(name, context.before) ? 'value' : 'entity';
  };
}
