// Turns the training split into windows with their triples, and those into each epoch's batches.
import type { RunSpec } from '@birte/config';
import {
  chunksOf,
  type Lesson,
  type Link,
  longest,
  type Model,
  teach,
  type Teaching,
  unknownId,
  type Window,
} from '@birte/core';
import { atEveryMention, type Entity, type Example, type TokenRange, tokenRange } from '@birte/datasets';
import { type Random, seededRandom } from '@birte/platform';

/** Sorting by length within this many batches saves most of the padding, and keeps batches varied. */
const BATCHES_SORTED_TOGETHER = 16;

/** An entity's positions, if the window holds all of it. */
function positionsIn(
  { tokens }: Window,
  entity: Entity,
  isFirst: boolean,
  isLast: boolean,
): TokenRange | null {
  const range = tokenRange(tokens, entity);
  const isWhole =
    range &&
    (isFirst || entity.start! >= tokens[0].start) &&
    (isLast || entity.end! <= tokens[tokens.length - 1].end);
  return isWhole ? [range[0] + 1, range[1] + 1] : null;
}

/** `beyondWindows` counts the aligned triples that no single window holds. */
export function lessonsOf(model: Model, examples: Example[]): { lessons: Lesson[]; beyondWindows: number } {
  const relationIndex = new Map(model.relations.map((relation, index) => [relation, index]));
  let beyondWindows = 0;
  const lessons = examples.flatMap(({ text, triples }) => {
    const aligned = triples.filter(({ subject, object }) => subject.start !== null && object.start !== null);
    const unplaced = new Set(aligned);
    const own = model.windowsOf(text).map((window, index, all) => {
      const place = (entity: Entity): TokenRange | null =>
        positionsIn(window, entity, index === 0, index === all.length - 1);
      const held = aligned.filter(({ subject, object }) => place(subject) && place(object));
      for (const triple of held) unplaced.delete(triple);
      const taught =
        model.spec.train.mentions === 'all' && held.length > 0
          ? atEveryMention(text, { start: window.tokens[0].start, end: window.tokens.at(-1)!.end }, held)
          : held;
      const links = taught.flatMap((triple): Link[] => {
        const [subject, object] = [place(triple.subject), place(triple.object)];
        return subject && object ? [{ subject, relation: relationIndex.get(triple.relation)!, object }] : [];
      });
      return { window, links };
    });
    beyondWindows += unplaced.size;
    return own;
  });
  return { lessons, beyondWindows };
}

/**
 * As many visits as there are lessons, with more of them to lessons of rare relations. Evenly spaced
 * draws give each lesson its due to within one visit.
 */
function favourRare(lessons: Lesson[], boost: number, random: Random): Lesson[] {
  const counts: number[] = [];
  for (const { links } of lessons)
    for (const { relation } of links) counts[relation] = (counts[relation] ?? 0) + 1;
  const commonest = longest(Object.values(counts));
  const weights = lessons.map(
    ({ links }) =>
      links.reduce((least, { relation }) => Math.min(least, counts[relation]), commonest) ** -boost,
  );
  const spacing = weights.reduce((total, weight) => total + weight) / lessons.length;
  let [index, reach] = [0, weights[0]];
  const visits = lessons.map((_, visit) => {
    while (reach < (visit + 0.5) * spacing) reach += weights[++index];
    return lessons[index];
  });
  return random.shuffled(visits);
}

/** Every epoch has the same number of batches. */
export function batchesOf(lessons: Lesson[], { seed, train }: RunSpec, epoch: number): Lesson[][] {
  const random = seededRandom(seed, 'order', epoch);
  const once = random.shuffled(lessons);
  const order = train.rareBoost > 0 ? favourRare(once, train.rareBoost, random) : once;
  if (train.batching === 'random') return chunksOf(order, train.batchSize, () => 1);
  const pools = chunksOf(order, train.batchSize * BATCHES_SORTED_TOGETHER, () => 1);
  const sorted = pools.flatMap((pool) => pool.sort((a, b) => a.window.ids.length - b.window.ids.length));
  return random.shuffled(chunksOf(sorted, train.batchSize, () => 1));
}

/** Hides words as unknown. The rarer a word, the more it is like the ones that training never sees. */
function wordHider(lessons: Lesson[], rate: number): (window: Window, random: Random) => Window {
  const counts = new Map<number, number>();
  for (const { window } of lessons)
    for (const { id } of window.tokens) counts.set(id, (counts.get(id) ?? 0) + 1);
  return (window, random) => {
    const ids = [...window.ids];
    window.tokens.forEach(({ id, start, end }, index) => {
      if (random.chance(rate / Math.sqrt(counts.get(id)!)))
        ids[index + 1] = unknownId(window.text.slice(start, end).normalize());
    });
    return { ...window, ids };
  };
}

/** The draws of a step depend on the seed and the step alone, which makes resuming exact. */
export function teacher(
  lessons: Lesson[],
  { seed, encoder, train }: RunSpec,
): (batch: Lesson[], step: number) => Teaching[] {
  const hide = encoder.wordDropout > 0 ? wordHider(lessons, encoder.wordDropout) : undefined;
  return (batch, step) => {
    const random = seededRandom(seed, 'draws', step);
    return batch.map(({ window, links }) =>
      teach({ window: hide?.(window, random) ?? window, links }, train, random),
    );
  };
}
