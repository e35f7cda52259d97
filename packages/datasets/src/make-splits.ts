import { seededRandom, seedOf, UserError } from '@birte/platform';
import type { Example, SplitName } from './example.ts';
import { plainForm } from './mentions.ts';

const HELD_OUT_SHARE = 0.1;

/** The texts with triples and those without, each once. */
interface Texts {
  positives: string[];
  negatives: string[];
}

/** Gives texts a split other than train. */
type Draw = (texts: Texts, missing: SplitName[], notes: string[]) => Map<string, SplitName>;

/** For data that is complete: exactly a tenth, of the texts with triples and of those without. */
export const exactDraw: Draw = ({ positives, negatives }, missing) => {
  const homes = new Map<string, SplitName>();
  for (const texts of [positives, negatives]) {
    const order = seededRandom('splits').shuffled(texts.toSorted());
    const size = Math.max(texts === positives ? 1 : 0, Math.round(HELD_OUT_SHARE * order.length));
    for (const split of missing) for (const key of order.splice(0, size)) homes.set(key, split);
  }
  return homes;
};

/** For data that grows: a text's hash alone gives its split, so labelling more moves no earlier text. */
export const stableDraw: Draw = ({ positives, negatives }, missing, notes) => {
  const positions = new Map(
    [...positives, ...negatives].map((key) => [key, seedOf('splits', key) / 2 ** 31]),
  );
  const homes = new Map<string, SplitName>();
  for (const [key, position] of positions) {
    const split = position < HELD_OUT_SHARE ? 'test' : position >= 1 - HELD_OUT_SHARE ? 'dev' : 'train';
    homes.set(key, missing.includes(split) ? split : 'train');
  }
  // Among few texts a split may draw none with triples. It then borrows the one that came closest.
  const inSplit = (split: SplitName): string[] => positives.filter((key) => homes.get(key) === split);
  for (const split of [...missing, 'train'] as const) {
    if (inSplit(split).length > 0) continue;
    const aim = { test: 0, train: 0.5, dev: 1 }[split];
    const distance = (key: string): number => Math.abs(positions.get(key)! - aim);
    const spare = (['train', ...missing] as const).map(inSplit).find(({ length }) => length > 1)!;
    homes.set(
      spare.reduce((best, key) => (distance(key) < distance(best) ? key : best)),
      split,
    );
    notes.push(
      `With so few texts, ${split} drew none with triples and borrowed one, which may go back as you label more.`,
    );
  }
  return homes;
};

/** Moves training texts to each missing split. Copies of a text stay together, and their order plays no part. */
export function makeSplits(
  label: string,
  train: Example[],
  missing: SplitName[],
  draw: Draw,
): { splits: Partial<Record<SplitName, Example[]>>; notes: string[] } {
  const keys = train.map(({ text }) => plainForm(text));
  const positives = new Set(keys.filter((_, index) => train[index].triples.length > 0));
  const negatives = new Set(keys.filter((key) => !positives.has(key)));
  if (positives.size <= missing.length)
    throw new UserError(
      `${label} has too few texts with triples (${positives.size}) to make a ${missing.join(' and a ')} split. ` +
        `It needs at least ${missing.length + 1}.`,
    );
  const notes: string[] = [];
  const homes = draw({ positives: [...positives], negatives: [...negatives] }, missing, notes);
  const examplesOf = (split: SplitName): Example[] =>
    train.filter((_, index) => (homes.get(keys[index]) ?? 'train') === split);
  const held = missing.map(
    (split) =>
      `${label} has no ${split} split, so a seeded split by text held out ${examplesOf(split).length} of its ${train.length} texts as ${split}.`,
  );
  const splits = Object.fromEntries(
    (['train', ...missing] as const).map((split) => [split, examplesOf(split)]),
  );
  return { splits, notes: [...held, ...notes] };
}
