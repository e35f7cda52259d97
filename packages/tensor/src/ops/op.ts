import type { Tensor } from '@tensorflow/tfjs-core';
import { toOpAttributes } from '../graph/attributes.ts';
import { type Attribute, dtypes } from '../graph/node.ts';
import { runtime, tf } from '../runtime.ts';

export const FLOAT = { type: dtypes.float32 };
export const INT = { type: dtypes.int32 };

/** Runs any TensorFlow op, including those that tfjs has no function for. It has no gradient of its own. */
export function op(
  name: string,
  inputs: (Tensor | bigint)[],
  attributes: Record<string, Attribute> = { T: FLOAT },
  outputs = 1,
): Tensor[] {
  const operands = inputs.map((input) => (typeof input === 'bigint' ? runtime.int64(Number(input)) : input));
  return runtime.backend.executeMultipleOutputs(name, toOpAttributes(attributes), operands, outputs);
}

export const intScalar = (value: number): Tensor => tf.scalar(value, 'int32');

export interface Forward {
  value: Tensor;
  /** The tensors that the gradient needs. Any other is gone by the time that it runs. */
  saved: Tensor[];
}

/** An op with a gradient written by hand, which takes fewer passes over memory than tfjs would derive. */
export function withGradient(
  inputs: Tensor[],
  forward: () => Forward,
  backward: (dy: Tensor, saved: Tensor[]) => Tensor[],
): Tensor {
  return tf.customGrad((...given) => {
    const { value, saved } = forward();
    (given[inputs.length] as (tensors: Tensor[]) => void)(saved);
    return { value, gradFunc: backward };
  })(...inputs);
}
