// Gives each entity its character offsets. Tokens play no part, so the result serves every encoder.
import type { Entity, Example, Triple } from './example.ts';
import { distinctEntities, mentionKey } from './keys.ts';
import { entitiesOf } from './labels.ts';
import { mentionFinder, readsAlike, readsTheSame } from './mentions.ts';
import { countBefore } from './token-range.ts';
import type { Span } from './words.ts';

/** Mentions further apart than this many characters are unlikely to share a sentence, or a window. */
const FAR = 400;

/** An entity's label and the mentions that it may take. Given offsets leave one. */
interface Choice {
  label: string;
  spans: Span[];
  /** Where the offsets did not hold the label: all of its mentions. */
  others?: Span[];
}

/** The characters between two spans; below zero if they overlap. */
function gap(one: Span, other: Span): number {
  return Math.max(one.start, other.start) - Math.min(one.end, other.end);
}

/** The last of the ordered spans that lies before `target`, and the first that lies after it. */
function neighbours<Item extends Span>(spans: Item[], target: Span): Item[] {
  const before = countBefore(spans, (span) => span.end > target.start) - 1;
  const after = countBefore(spans, (span) => span.start >= target.end);
  return [spans[before], spans[after]].filter(Boolean);
}

function closestPair<Item extends Span>(subjects: Item[], objects: Item[]): [Item, Item] | undefined {
  let best: [Item, Item] | undefined;
  const swapped = objects.length < subjects.length;
  for (const one of swapped ? objects : subjects)
    for (const other of neighbours(swapped ? subjects : objects, one))
      if (!best || gap(one, other) < gap(...best)) best = swapped ? [other, one] : [one, other];
  return best;
}

/** For a relation between two things that have several mentions each: the closest pair that does not overlap. */
export function closestMentions(subjects: Entity[], objects: Entity[]): [Entity, Entity] {
  const inOrder = (mentions: Entity[]): (Entity & Span)[] =>
    (mentions as (Entity & Span)[]).toSorted((a, b) => a.start - b.start);
  return closestPair(inOrder(subjects), inOrder(objects)) ?? [subjects[0], objects[0]];
}

/** One mention for each label: its first that is no part of a longer entity's, so that triples agree. */
function usualMentions(choices: Choice[]): (choice: Choice) => Span | undefined {
  if (choices.every(({ spans }) => spans.length <= 1)) return ({ spans }) => spans[0];
  const usual = new Map<Span[], Span>();
  const taken = new Set<number>();
  for (const { spans } of choices.toSorted((a, b) => b.label.length - a.label.length)) {
    if (spans.length === 0 || usual.has(spans)) continue;
    const span = spans.find(({ start, end }) => !taken.has(start) && !taken.has(end - 1)) ?? spans[0];
    usual.set(spans, span);
    for (let offset = span.start; offset < span.end; offset++) taken.add(offset);
  }
  return ({ spans }) => usual.get(spans);
}

/** The typed entities, each once and in text order. Those that are not in the text come last. */
function listEntities(entities: Entity[]): Entity[] {
  const typed = entities.filter(({ type }) => type);
  if (typed.length === 0) return typed;
  const last = Number.MAX_SAFE_INTEGER;
  return [...distinctEntities(typed).values()].sort(
    (a, b) => (a.start ?? last) - (b.start ?? last) || (a.end ?? last) - (b.end ?? last),
  );
}

/** An entity of a triple that names no type has that of the listed entity in its place, or else of its name. */
function typeFinder(listed: Entity[]): (given: Entity, found: Entity) => string | undefined {
  const byPlace = new Map(listed.map((entity) => [mentionKey(entity, 'boundary'), entity.type]));
  const byName = new Map(listed.map(({ text, type }) => [text, type]));
  return (given, found) =>
    byPlace.get(mentionKey(found, 'boundary')) ?? (given.start === null ? byName.get(found.text) : undefined);
}

/**
 * Trims the labels and finds their mentions; an entity that is not in the text gets null offsets. Given
 * offsets are kept. If they do not hold the label, its nearest mention is taken and `onMoved` is called.
 */
export function alignExample(example: Example, onMoved?: () => void): Example {
  const { source, id, text, entities, triples } = example;
  let finder: ReturnType<typeof mentionFinder> | undefined;
  const find = (label: string): Span[] =>
    (finder ??= mentionFinder(text, () => entitiesOf(example).map((entity) => entity.text.trim())))(label);

  function choiceOf({ text: given, start, end }: Entity): Choice {
    const label = given.trim();
    if (start === null || label === '') return { label, spans: find(label) };
    const stretch = text.slice(start, end ?? start + given.length);
    const from = start + stretch.length - stretch.trimStart().length;
    if (readsAlike(stretch.trim(), label))
      return { label, spans: [{ start: from, end: from + stretch.trim().length }] };
    const spans = find(label);
    if (spans.length === 0) return { label, spans };
    onMoved?.();
    const after = countBefore(spans, (span) => span.start >= start);
    const near = spans.slice(Math.max(0, after - 1), after + 1);
    return {
      label,
      spans: near.sort((a, b) => Math.abs(a.start - start) - Math.abs(b.start - start)).slice(0, 1),
      others: spans,
    };
  }

  function entityAt(label: string, span: Span | undefined): Entity {
    if (!span) return { text: label, start: null, end: null };
    const mention = text.slice(span.start, span.end);
    // A label with other accents keeps its own spelling, which scoring compares.
    return {
      text: label !== mention && readsTheSame(mention, label) ? mention : label,
      start: span.start,
      end: span.end,
    };
  }

  const choices = entitiesOf(example).map(choiceOf);
  const firstOfTriples = entities?.length ?? 0;
  // Where labels are as long as each other, those of the triples choose first.
  const usual = usualMentions(
    firstOfTriples > 0 ? choices.slice(firstOfTriples).concat(choices.slice(0, firstOfTriples)) : choices,
  );
  const listed = (entities ?? []).map(({ type, score }, index) => {
    const found = entityAt(choices[index].label, usual(choices[index]));
    if (type !== undefined) found.type = type;
    if (score !== undefined) found.score = score;
    return found;
  });

  let typeOf: ReturnType<typeof typeFinder> | undefined;
  function typed(given: Entity, found: Entity): Entity {
    const type =
      given.type ?? (listed.length > 0 ? (typeOf ??= typeFinder(listed))(given, found) : undefined);
    if (type !== undefined) found.type = type;
    return found;
  }

  /** By the mentions of the subject and then of the object, as many triples may join the same two names. */
  let closest: Map<Span[], Map<Span[], [Span, Span] | undefined>> | undefined;
  const aligned = triples.map((triple, index): Triple => {
    const [subject, object] = [choices[firstOfTriples + 2 * index], choices[firstOfTriples + 2 * index + 1]];
    let [first, second] = [usual(subject), usual(object)];
    const apart = first && second ? gap(first, second) : 0;
    if (apart < 0 || apart > FAR) {
      // An entity that had to move does not move into its partner.
      const [subjects, objects] = [subject, object].map(
        ({ spans, others }) => (apart < 0 && others) || spans,
      );
      const known = (closest ??= new Map()).getOrInsertComputed(subjects, () => new Map());
      [first, second] = known.getOrInsertComputed(objects, () => closestPair(subjects, objects)) ?? [
        first,
        second,
      ];
    }
    const found: Triple = {
      subject: typed(triple.subject, entityAt(subject.label, first)),
      relation: triple.relation.trim().normalize(),
      object: typed(triple.object, entityAt(object.label, second)),
    };
    if (triple.score !== undefined) found.score = triple.score;
    if (triple.evidence) found.evidence = triple.evidence;
    return found;
  });
  const all = listEntities(entitiesOf({ entities: listed, triples: aligned }));
  const result: Example =
    all.length > 0 ? { text, entities: all, triples: aligned } : { text, triples: aligned };
  if (source !== undefined) result.source = source;
  if (id !== undefined) result.id = id;
  return result;
}
