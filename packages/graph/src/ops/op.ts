import type { NamedAttrMap, Tensor } from '@tensorflow/tfjs-core';
import { type Attribute, dtypes } from '../node.ts';
import { tf } from '../tfjs.ts';

export const FLOAT = { type: dtypes.float32 };
export const INT = { type: dtypes.int32 };

/** The tfjs kernel behind `op`, which each backend registers. Its attributes are an `OpCall`. */
export const OP_KERNEL = 'GraphOp';

/** A bigint is an int64 scalar, a number an int32 scalar, and a list an int32 vector. */
export type Operand = Tensor | bigint | number | number[];

export interface OpCall {
  name: string;
  operands: Operand[];
  attributes: Record<string, Attribute>;
  outputs: number;
}

/** Any op by TensorFlow's name, including those that tfjs has no function for. It has no gradient of its own. */
export function op(
  name: string,
  operands: Operand[],
  attributes: OpCall['attributes'] = { T: FLOAT },
  outputs = 1,
): Tensor[] {
  const call: OpCall = { name, operands, attributes, outputs };
  return tf.engine().runKernel(OP_KERNEL, {}, call as unknown as NamedAttrMap);
}

/** `tf.fill` for a shape that has a varying length. */
export function fill(shape: number[], value: number): Tensor {
  return tf.engine().runKernel('Fill', {}, { shape, value, dtype: 'float32' });
}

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
