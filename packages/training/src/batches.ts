// The order in which an epoch draws the training windows.
import type { RunSpec } from '@birte/config';
import { chunksOf, type LabelledWindow, longest } from '@birte/core';
import { type Random, seededRandom } from '@birte/platform';

/** Sorting by length within this many batches saves most of the padding, and keeps batches varied. */
const BATCHES_SORTED_TOGETHER = 16;

/**
 * As many draws as there are windows, with more of them to windows of rare relations. Evenly spaced
 * draws give each window its due to within one draw.
 */
function favourRare(windows: LabelledWindow[], boost: number, random: Random): LabelledWindow[] {
  const counts: number[] = [];
  for (const { links } of windows)
    for (const { relation } of links) counts[relation] = (counts[relation] ?? 0) + 1;
  const commonest = longest(Object.values(counts));
  const weights = windows.map(
    ({ links }) =>
      links.reduce((least, { relation }) => Math.min(least, counts[relation]), commonest) ** -boost,
  );
  const spacing = weights.reduce((total, weight) => total + weight) / windows.length;
  let [index, reach] = [0, weights[0]];
  const draws = windows.map((_, draw) => {
    while (reach < (draw + 0.5) * spacing) reach += weights[++index];
    return windows[index];
  });
  return random.shuffled(draws);
}

/** Every epoch has the same number of batches. */
export function batchesOf(
  windows: LabelledWindow[],
  { seed, train }: RunSpec,
  epoch: number,
): LabelledWindow[][] {
  const random = seededRandom(seed, 'order', epoch);
  const once = random.shuffled(windows);
  const order = train.rareBoost > 0 ? favourRare(once, train.rareBoost, random) : once;
  if (train.batching === 'random') return chunksOf(order, train.batchSize, () => 1);
  const pools = chunksOf(order, train.batchSize * BATCHES_SORTED_TOGETHER, () => 1);
  const sorted = pools.flatMap((pool) => pool.sort((a, b) => a.window.ids.length - b.window.ids.length));
  return random.shuffled(chunksOf(sorted, train.batchSize, () => 1));
}
