// A dataset labels one mention of each entity, which would teach a model that the others are wrong.
import type { Entity, Triple } from './example.ts';
import { mentionFinder } from './mentions.ts';
import { isInsideWord, type Span } from './words.ts';

/** A window of the same name over and over would otherwise make the square of that many triples. */
const MOST_MENTIONS = 4;

/**
 * The aligned triples of one stretch of a text, each at every pair of its entities' mentions there.
 * A mention counts if it is whole words, and overlaps no labelled one.
 */
export function atEveryMention(text: string, stretch: Span, triples: Triple[]): Triple[] {
  const find = mentionFinder(text.slice(stretch.start, stretch.end));
  const labelled = triples.flatMap(({ subject, object }) => [subject, object]);
  const isFree = ({ start, end }: Span): boolean =>
    !isInsideWord(text, start) &&
    !isInsideWord(text, end) &&
    labelled.every((other) => other.end! <= start || other.start! >= end);
  const mentionsOf = (entity: Entity): Entity[] => {
    const found = find(entity.text).map(({ start, end }) => ({
      text: entity.text,
      start: stretch.start + start,
      end: stretch.start + end,
    }));
    return [entity, ...found.filter(isFree)].slice(0, MOST_MENTIONS);
  };
  return triples.flatMap(({ subject, relation, object }) => {
    const objects = mentionsOf(object);
    return mentionsOf(subject).flatMap((subject) => objects.map((object) => ({ subject, relation, object })));
  });
}
