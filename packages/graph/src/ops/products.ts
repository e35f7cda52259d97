import type { Tensor } from '@tensorflow/tfjs-core';
import { tf } from '../tfjs.ts';
import { FLOAT, op, withGradient } from './op.ts';

export interface ProductOptions {
  transposeA?: boolean;
  transposeB?: boolean;
  /** Keeps a product in fp32 where rounding its operands would cost more than it saves. */
  fp32?: boolean;
}

function product(a: Tensor, b: Tensor, transposeA: boolean, transposeB: boolean, fp32: boolean): Tensor {
  const [name, first, second] =
    a.rank === 2 ? ['MatMul', 'transpose_a', 'transpose_b'] : ['BatchMatMulV2', 'adj_x', 'adj_y'];
  const attributes = { T: FLOAT, [first]: { bool: transposeA }, [second]: { bool: transposeB } };
  return op(name, [a, b], fp32 ? { ...attributes, _fp32: { bool: true } } : attributes)[0];
}

/** The product over the last two axes. Any axes before them must be equal. */
export function matMul(
  a: Tensor,
  b: Tensor,
  { transposeA = false, transposeB = false, fp32 = false }: ProductOptions = {},
): Tensor {
  return withGradient(
    [a, b],
    () => ({ value: product(a, b, transposeA, transposeB, fp32), saved: [a, b] }),
    (dy, [a, b]) => [
      transposeA ? product(b, dy, transposeB, true, fp32) : product(dy, b, false, !transposeB, fp32),
      transposeB ? product(dy, a, true, transposeA, fp32) : product(a, dy, !transposeA, false, fp32),
    ],
  );
}

/** [rows, width] + [width] */
export function addBias(x: Tensor, bias: Tensor): Tensor {
  return withGradient(
    [x, bias],
    () => ({ value: op('BiasAdd', [x, bias])[0], saved: [] }),
    (dy) => [dy, op('BiasAddGrad', [dy])[0]],
  );
}

/** `tf.eye` would write every entry into the graph. */
export function identity(width: number): Tensor {
  return op('Diag', [tf.fill([width], 1)])[0];
}
