// Spans that are no entity, from which the later stages learn to turn down a first stage's mistakes.
import { isInsideWord, type TokenRange } from '@birte/datasets';
import type { Random } from '@birte/platform';
import type { Window } from './text/tokenizer.ts';

const LONGEST_STRAY = 4;

/** A span such as a first stage might find by mistake: anywhere, or a real entity with one end moved. */
export function straySpan(length: number, entities: TokenRange[], random: Random): TokenRange {
  const within = (position: number): number => Math.min(Math.max(position, 1), length);
  if (entities.length > 0 && random.chance(0.5)) {
    const moved = random.below(2);
    const [first, last] = random
      .pick(entities)
      .map((position, end) => (end === moved ? within(position + random.pick([-2, -1, 1, 2])) : position));
    return [Math.min(first, last), Math.max(first, last)];
  }
  const first = 1 + random.below(length);
  return [first, within(first + random.below(LONGEST_STRAY))];
}

/** Two entities and all between them, as when the tagger misses the end of one and the start of the other. */
function joinedSpans(entities: TokenRange[], random: Random): TokenRange[] {
  const [one, other] = random.shuffled(entities);
  return other ? [[Math.min(one[0], other[0]), Math.max(one[1], other[1])]] : [];
}

/** An entity with a word or two more or fewer at one end. A tagger seldom cuts inside a word, as a stray span may. */
function recutSpans({ text, tokens }: Window, [first, last]: TokenRange): TokenRange[] {
  const near = (position: number, edge: 'start' | 'end'): number[] => {
    const edges = tokens.flatMap((token, index) => (isInsideWord(text, token[edge]) ? [] : [index + 1]));
    return [
      ...edges.filter((other) => other < position).slice(-2),
      ...edges.filter((other) => other > position).slice(0, 2),
    ];
  };
  return [
    ...near(first, 'start').map((moved): TokenRange => [moved, last]),
    ...near(last, 'end').map((moved): TokenRange => [first, moved]),
  ].filter(([from, to]) => from <= to);
}

/** One span of each of the two kinds that decoding most often gives by mistake, where the window allows it. */
export function nearMisses(window: Window, entities: TokenRange[], random: Random): TokenRange[] {
  if (entities.length === 0) return [];
  const recut = random.shuffled(recutSpans(window, random.pick(entities))).slice(0, 1);
  return [...joinedSpans(entities, random), ...recut];
}
