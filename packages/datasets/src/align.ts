// Gives each entity its character offsets. Tokens play no part, so the result serves every encoder.
import type { Entity, Example, Triple } from './example.ts';
import { mentionFinder, readsAlike, readsTheSame } from './mentions.ts';
import { countBefore } from './token-range.ts';
import type { Span } from './words.ts';

/** Mentions further apart than this many characters are unlikely to share a sentence, or a window. */
const FAR = 400;

/** An entity's label and the mentions that it may take. Given offsets leave one. */
interface Choice {
  label: string;
  spans: Span[];
}

/** The characters between two spans; below zero if they overlap. */
function gap(one: Span, other: Span): number {
  return Math.max(one.start, other.start) - Math.min(one.end, other.end);
}

/** The last of the ordered spans that lies before `target`, and the first that lies after it. */
function neighbours(spans: Span[], target: Span): Span[] {
  const before = countBefore(spans, (span) => span.end > target.start) - 1;
  const after = countBefore(spans, (span) => span.start >= target.end);
  return [spans[before], spans[after]].filter(Boolean);
}

function closestPair(subjects: Span[], objects: Span[]): [Span, Span] | undefined {
  let best: [Span, Span] | undefined;
  const swapped = objects.length < subjects.length;
  for (const one of swapped ? objects : subjects)
    for (const other of neighbours(swapped ? subjects : objects, one))
      if (!best || gap(one, other) < gap(...best)) best = swapped ? [other, one] : [one, other];
  return best;
}

/** One mention for each label: its first that is no part of a longer entity's, so that triples agree. */
function usualMentions(choices: Choice[]): Map<Span[], Span> {
  const usual = new Map<Span[], Span>();
  const taken = new Set<number>();
  for (const { spans } of choices.toSorted((a, b) => b.label.length - a.label.length)) {
    if (spans.length === 0 || usual.has(spans)) continue;
    const span = spans.find(({ start, end }) => !taken.has(start) && !taken.has(end - 1)) ?? spans[0];
    usual.set(spans, span);
    for (let offset = span.start; offset < span.end; offset++) taken.add(offset);
  }
  return usual;
}

/**
 * Trims the labels and finds their mentions; an entity that is not in the text gets null offsets. Given
 * offsets are kept. If they do not hold the label, its nearest mention is taken and `onMoved` is called.
 */
export function alignExample({ text, triples }: Example, onMoved?: () => void): Example {
  const find = mentionFinder(text);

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

  const choices = triples.map(({ subject, object }) => [choiceOf(subject), choiceOf(object)]);
  const usual = usualMentions(choices.flat());
  const aligned = triples.map(({ relation, score }, index): Triple => {
    const [subject, object] = choices[index];
    let [first, second] = [usual.get(subject.spans), usual.get(object.spans)];
    if (first && second && (gap(first, second) < 0 || gap(first, second) > FAR))
      [first, second] = closestPair(subject.spans, object.spans) ?? [first, second];
    const triple = {
      subject: entityAt(subject.label, first),
      relation: relation.trim().normalize(),
      object: entityAt(object.label, second),
    };
    return score === undefined ? triple : { ...triple, score };
  });
  return { text, triples: aligned };
}
