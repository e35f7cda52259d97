// XLA compiles a step for each set of sizes, so every batch is padded to one of a few such sets: a bucket.
import type { Room } from '@birte/core';

/** The sizes of a feed, in the order in which it asks for them. The first is its rows of tokens. */
export type Sizes = number[];

/** Each bucket costs a compilation, so one is added only while more than this share of the rows is padding. */
const ENOUGH = 0.12;
const MOST_BUCKETS = 6;
/** The largest bucket has room for batches somewhat larger than any that it was planned from. */
const HEADROOM = 1.125;

const total = (values: number[]): number => values.reduce((sum, value) => sum + value, 0);
const roundedUp = (size: number): number => (size <= 8 ? size : 8 * Math.ceil(size / 8));

/** From the smallest to the largest. Each holds every batch of as many rows or fewer. */
export function planBuckets(needs: Sizes[]): Sizes[] {
  const rows = needs.map(([count]) => count);
  const most = Math.max(...rows);
  const padded = (cuts: number[]): number =>
    total(rows.map((count) => Math.min(...cuts.filter((cut) => cut >= count))));
  let cuts = [most];
  while (cuts.length < MOST_BUCKETS && total(rows) < (1 - ENOUGH) * padded(cuts)) {
    const choices = [...new Set(rows)]
      .map((cut) => [...cuts, cut])
      .map((choice) => ({ choice, cost: padded(choice) }));
    cuts = choices.reduce((best, next) => (next.cost < best.cost ? next : best)).choice;
  }
  return cuts
    .toSorted((a, b) => a - b)
    .map((cut) => {
      const held = needs.filter(([count]) => count <= cut);
      return needs[0].map((_, axis) => {
        const sizes = held.map((need) => need[axis]);
        const [least, largest] = [Math.min(...sizes), Math.max(...sizes)];
        if (least === largest) return largest;
        return roundedUp(cut === most ? Math.ceil(HEADROOM * largest) : largest);
      });
    });
}

/** The sizes that a feed asks for. */
export function needsOf(feed: (room: Room) => unknown): Sizes {
  const needs: Sizes = [];
  feed((needed) => (needs.push(needed), needed));
  return needs;
}

/**
 * The room of the first bucket that holds the batch. Past the largest, a size doubles until it fits. That depends
 * on the batch alone, as it must for a resumed run to draw the same dropout.
 */
export function roomIn(buckets: Sizes[], needs: Sizes): Room {
  const bucket = buckets.find((sizes) => needs.every((need, axis) => need <= sizes[axis])) ?? buckets.at(-1)!;
  let axis = 0;
  return (needed) => {
    let size = bucket[axis++];
    while (size < needed) size = Math.max(8, 2 * size);
    return size;
  };
}
