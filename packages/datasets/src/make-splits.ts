import { seededRandom, UserError } from '@birte/platform';
import type { Example, SplitName } from './example.ts';
import { plainForm } from './mentions.ts';

const HELD_OUT_SHARE = 0.1;

/**
 * Moves a tenth of the training texts to each missing split. Copies of a text stay together, texts with and
 * without triples are drawn apart so that each split gets triples, and the draw depends on the texts alone.
 */
export function makeSplits(
  label: string,
  train: Example[],
  missing: SplitName[],
): Partial<Record<SplitName, Example[]>> {
  const keys = train.map(({ text }) => plainForm(text));
  const positives = new Set(keys.filter((_, index) => train[index].triples.length > 0));
  const negatives = new Set(keys.filter((key) => !positives.has(key)));
  if (positives.size <= missing.length)
    throw new UserError(
      `${label} has too few texts with triples (${positives.size}) to make a ${missing.join(' and a ')} split. ` +
        `It needs at least ${missing.length + 1}.`,
    );
  const homes = new Map<string, SplitName>();
  for (const texts of [positives, negatives]) {
    const order = seededRandom('splits').shuffled([...texts].sort());
    const size = Math.max(texts === positives ? 1 : 0, Math.round(HELD_OUT_SHARE * order.length));
    for (const split of missing) for (const key of order.splice(0, size)) homes.set(key, split);
  }
  const examplesOf = (split: SplitName): Example[] =>
    train.filter((_, index) => (homes.get(keys[index]) ?? 'train') === split);
  return Object.fromEntries((['train', ...missing] as const).map((split) => [split, examplesOf(split)]));
}
