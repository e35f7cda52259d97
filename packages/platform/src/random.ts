import { hash } from 'node:crypto';
import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';

export interface Random {
  /** A whole number from 0 up to, but not including, `limit`. */
  below(limit: number): number;
  chance(probability: number): boolean;
  pick<Item>(items: readonly Item[]): Item;
  shuffled<Item>(items: readonly Item[]): Item[];
}

/** A 31-bit seed that depends on all the parts, such as (seed, 'epoch', 3). */
export function seedOf(...parts: (string | number)[]): number {
  return hash('sha1', parts.join('/'), 'buffer').readUInt32LE() >>> 1;
}

/** The same parts give the same draws on every machine. */
export function seededRandom(...parts: (string | number)[]): Random {
  const generator = xoroshiro128plus(seedOf(...parts));
  const below = (limit: number): number => uniformInt(generator, 0, limit - 1);
  return {
    below,
    chance: (probability) => below(2 ** 24) < probability * 2 ** 24,
    pick: (items) => items[below(items.length)],
    shuffled(items) {
      const order = [...items];
      for (let last = order.length - 1; last > 0; last--) {
        const other = below(last + 1);
        [order[last], order[other]] = [order[other], order[last]];
      }
      return order;
    },
  };
}
