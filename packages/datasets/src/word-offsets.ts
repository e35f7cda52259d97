// Offsets that count words. The file does not say how its text was cut, so a label's mentions decide.
import type { Entity } from './example.ts';
import { mentionFinder } from './mentions.ts';
import { countBefore } from './token-range.ts';
import { type Span, splitWords } from './words.ts';

const dictionary = new Intl.Segmenter('en', { granularity: 'word' });
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;

/** Gives an entity the mention of its label that starts at its word. One that has none there gets no offsets. */
export function wordOffsets(text: string, entities: Entity[]): (entity: Entity) => Entity {
  const labels = [...new Set(entities.map((entity) => entity.text.trim()))];
  const find = mentionFinder(text, () => labels);
  const isUnspaced = UNSPACED.test(text);
  const wordStarts = [
    Array.from(text.matchAll(/\S+/g), ({ index }) => index),
    isUnspaced ? [] : splitWords(text).map(({ start }) => start),
    Array.from(dictionary.segment(text)).flatMap(({ segment, index }) => (segment.trim() ? [index] : [])),
  ].filter((starts) => starts.length > 0);
  /** The length of the longest label that is mentioned over each character. */
  const longest = new Uint32Array(text.length);
  for (const label of labels.sort((a, b) => a.length - b.length))
    for (const { start, end } of find(label)) longest.fill(label.length, start, end);

  return (entity) => {
    const { start: word } = entity;
    const label = entity.text.trim();
    if (word === null || label === '') return entity;
    const distance = ({ start }: Span): number =>
      Math.min(...wordStarts.map((starts) => Math.abs(countBefore(starts, (at) => at > start) - 1 - word)));
    // No two segmenters cut an unspaced script alike. A near miss must not be a part of a longer entity.
    const slack = isUnspaced ? 2 + word / 2 : 0;
    const [mention] = find(label)
      .filter((span) => distance(span) <= (longest[span.start] > label.length ? 0 : slack))
      .sort((a, b) => distance(a) - distance(b));
    return { ...entity, start: mention?.start ?? null, end: mention?.end ?? null };
  };
}
