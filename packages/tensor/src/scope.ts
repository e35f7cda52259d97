import { seedOf } from '@birte/platform';
import type { Tensor } from '@tensorflow/tfjs-core';
import { dropout } from './ops/activations.ts';
import { FLOAT, INT, op } from './ops/op.ts';
import { tf } from './runtime.ts';

/** How a weight starts: normal around zero, or the same everywhere. */
export type Start = { deviation: number } | { constant: number };

export interface Weight {
  name: string;
  shape: number[];
  start: Start;
}

/** Gives a weight's value as a new tensor, which the caller disposes. */
export type WeightSource = (weight: Weight) => Tensor;

/** What model code draws its weights and its noise from. A weight exists by being asked for. */
export interface Scope {
  weight(name: string, shape: number[], start: Start): Tensor;
  /** A scope whose weights' names begin with `name` and a dot. */
  in(name: string | number): Scope;
  /** Does nothing outside training. */
  dropout(x: Tensor, rate: number): Tensor;
}

/** `seed` is two ints that change with every training step, or null for no dropout. */
export function rootScope(lookUp: (weight: Weight) => Tensor, seed: Tensor | null): Scope {
  let sites = 0;
  const scopeAt = (prefix: string): Scope => ({
    weight: (name, shape, start) => lookUp({ name: prefix + name, shape, start }),
    in: (name) => scopeAt(`${prefix}${name}.`),
    dropout: (x, rate) =>
      seed && rate > 0 ? dropout(x, rate, tf.add(seed, tf.tensor1d([sites++, 0], 'int32'))) : x,
  });
  return scopeAt('');
}

/** A weight's first value depends on the seed and its name alone, so variants share what they have in common. */
export function freshWeights(seed: number): WeightSource {
  return ({ name, shape, start }) =>
    tf.tidy(() => {
      if ('constant' in start) return tf.fill(shape, start.constant, 'float32');
      const operands = [shape, [seed, seedOf(name)]].map((values) => tf.tensor1d(values, 'int32'));
      return tf.mul(
        op('StatelessRandomNormal', operands, { dtype: FLOAT, T: INT, Tseed: INT })[0],
        start.deviation,
      );
    });
}
