// What the teacher-forced tasks train on, of one sentence in one step (section 3.4).
import type { TrainSpec } from '@birte/config';
import type { TokenRange } from '@birte/datasets';
import type { Random } from '@birte/platform';
import type { Tagged } from './layers/tagging.ts';
import { nearMisses, straySpan } from './negative-spans.ts';
import type { Direction, LabelledWindow, Route } from './models/network.ts';
import type { Window } from './text/tokenizer.ts';

/** `s2o` and `o2s` are the same code with these roles swapped. */
export const roles = {
  s2o: { ground: 'subject', partner: 'object' },
  o2s: { ground: 'object', partner: 'subject' },
} as const;

export interface Sample {
  window: Window;
  isPartial: boolean;
  /** All that each first stage should find. */
  entities: Record<Route, TokenRange[]>;
  /** Ground entities with all their partners, labelled by relation. A negative sample has none. */
  grounds: Record<Direction, { range: TokenRange; partners: Tagged[] }[]>;
  /** Pairs with all their relations. A negative sample has none. */
  pairs: { subject: TokenRange; object: TokenRange; relations: number[] }[];
}

/** Past this many, a window's unrelated pairs are sampled, or its cost would grow as the square of its entities. */
const MOST_NEGATIVE_PAIRS = 128;

export const isSame = (a: TokenRange, b: TokenRange): boolean => a[0] === b[0] && a[1] === b[1];

export function distinctRanges(ranges: TokenRange[]): TokenRange[] {
  return ranges.filter((range, index) => ranges.findIndex((other) => isSame(range, other)) === index);
}

export function drawSample(
  { window, links, isPartial }: LabelledWindow,
  train: TrainSpec,
  random: Random,
): Sample {
  const { supervision } = train;
  const negatives = train.negatives && !isPartial;
  const [subjects, objects] = (['subject', 'object'] as const).map((role) =>
    distinctRanges(links.map((link) => link[role])),
  );
  const entities = distinctRanges([...subjects, ...objects]);
  const candidates = negatives
    ? distinctRanges([
        ...entities,
        straySpan(window.tokens.length, entities, random),
        ...(train.nearMisses ? nearMisses(window, entities, random) : []),
      ])
    : entities;

  function choose<Item>(samples: Item[], isPositive: (sample: Item) => boolean): Item[] {
    const draw = (pool: Item[], most: number): Item[] =>
      pool.length <= most ? pool : random.shuffled(pool).slice(0, most);
    const [positives, others] = supervision === 'one' ? [1, 1] : [Infinity, MOST_NEGATIVE_PAIRS];
    return [
      ...draw(samples.filter(isPositive), positives),
      ...draw(negatives ? samples.filter((sample) => !isPositive(sample)) : [], others),
    ];
  }

  function groundsOf(direction: Direction): Sample['grounds'][Direction] {
    const { ground, partner } = roles[direction];
    const samples = candidates.map((range) => ({
      range,
      partners: links
        .filter((link) => isSame(link[ground], range))
        .map((link) => ({ range: link[partner], label: link.relation })),
    }));
    return choose(samples, ({ partners }) => partners.length > 0);
  }

  const pairs = candidates.flatMap((subject) => {
    const own = links.filter((link) => isSame(link.subject, subject));
    return candidates.map((object) => ({
      subject,
      object,
      relations: own.filter((link) => isSame(link.object, object)).map(({ relation }) => relation),
    }));
  });
  return {
    window,
    isPartial,
    entities: { s2o: subjects, o2s: objects, entities },
    grounds: { s2o: groundsOf('s2o'), o2s: groundsOf('o2s') },
    pairs: choose(pairs, ({ relations }) => relations.length > 0),
  };
}
