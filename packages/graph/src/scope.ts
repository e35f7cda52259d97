import type { Tensor } from '@tensorflow/tfjs-core';
import { dropout } from './ops/activations.ts';
import { matMul, type ProductOptions } from './ops/products.ts';
import { tf } from './tfjs.ts';

/** How a weight starts: normal around zero, or the same everywhere. */
export type Start = ({ deviation: number } | { constant: number }) & {
  /** Its first axis is this many blocks, and a model with more labels has more at the end of each. The default is 1. */
  blocks?: number;
  /** It has a row for each token id, and is read by nothing else. */
  byToken?: boolean;
};

/** Weights of one group share a learning rate. A `task`'s weights serve that task alone. */
export type RateGroup = 'encoder' | 'projection' | 'task';

export interface Weight {
  name: string;
  shape: number[];
  start: Start;
  group: RateGroup;
  /** Its name from where its group begins. An encoder's weight has that name in a checkpoint. */
  nameInGroup: string;
  /** It was asked for through `Scope.times`. */
  isFactor?: boolean;
}

/** What model code draws its weights and its noise from. A weight exists by being asked for. */
export interface Scope {
  weight(name: string, shape: number[], start: Start): Tensor;
  /** x times a weight of [x's width, `width`] that nothing else reads, which training may then store as it likes. */
  times(x: Tensor, name: string, width: number, start: Start, options: ProductOptions): Tensor;
  /** A scope whose weights' names begin with `name` and a dot. They are in `group`, or else in this scope's. */
  in(name: string | number, group?: RateGroup): Scope;
  /** Does nothing outside training. */
  dropout(x: Tensor, rate: number): Tensor;
}

/** Computes `Scope.times`, or gives nothing for a plain product. */
export type Multiply = (x: Tensor, weight: Weight, options: ProductOptions) => Tensor | undefined;

/** `seed` is two ints that change with every training step, or null for no dropout. */
export function rootScope(
  lookUp: (weight: Weight) => Tensor,
  seed: Tensor | null,
  multiply?: Multiply,
): Scope {
  let sites = 0;
  const scopeAt = (group: RateGroup, outer: string, inner: string): Scope => ({
    weight: (name, shape, start) =>
      lookUp({ name: outer + inner + name, shape, start, group, nameInGroup: inner + name }),
    times(x, name, width, start, options) {
      const shape = [x.shape[1]!, width];
      const weight = {
        name: outer + inner + name,
        shape,
        start,
        group,
        nameInGroup: inner + name,
        isFactor: true,
      };
      return multiply?.(x, weight, options) ?? matMul(x, lookUp(weight), options);
    },
    in: (name, newGroup) =>
      newGroup
        ? scopeAt(newGroup, `${outer}${inner}${name}.`, '')
        : scopeAt(group, outer, `${inner}${name}.`),
    dropout: (x, rate) =>
      seed && rate > 0 ? dropout(x, rate, tf.add(seed, tf.tensor1d([sites++, 0], 'int32'))) : x,
  });
  return scopeAt('task', '', '');
}
