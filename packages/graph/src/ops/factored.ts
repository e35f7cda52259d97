// A product of a few rows with a very large weight. Its gradient, x' dy, is as large as the weight but has the
// rank of those rows, so it is kept as the two factors.
import type { Tensor } from '@tensorflow/tfjs-core';
import { tf } from '../tfjs.ts';
import { withGradient } from './op.ts';
import { matMul, type ProductOptions } from './products.ts';

export interface Factors {
  x: Tensor;
  dy: Tensor;
  /** Gives the gradient of one piece. */
  gradient(piece: number): Tensor;
}

/** x times the weight whose columns are those of the pieces, side by side. The backward pass calls `onFactors`. */
export function productInPieces(
  x: Tensor,
  pieces: Tensor[],
  { fp32 }: ProductOptions,
  onFactors: (factors: Factors) => void,
): Tensor {
  return withGradient(
    [x],
    () => ({
      value: tf.concat(
        pieces.map((piece) => matMul(x, piece, { fp32 })),
        1,
      ),
      saved: [x],
    }),
    (dy, [x]) => {
      const parts = tf
        .split(
          dy,
          pieces.map(({ shape }) => shape[1]!),
          1,
        )
        .map(tf.keep);
      onFactors({
        x: tf.keep(x),
        dy: tf.keep(dy),
        gradient: (piece) => matMul(x, parts[piece], { transposeA: true, fp32 }),
      });
      // The matrix library repacks the second operand, which must therefore be the small one.
      const terms = pieces.map((piece, index) => matMul(piece, parts[index], { transposeB: true, fp32 }));
      return [tf.transpose(tf.addN(terms))];
    },
  );
}

/** |x' dy|² is the sum of the products of the entries of the two Gram matrices. */
export function squaredNormOf({ x, dy }: Factors): Tensor {
  const gram = (rows: Tensor): Tensor => matMul(rows, rows, { transposeB: true, fp32: true });
  return tf.maximum(tf.sum(tf.mul(gram(x), gram(dy))), 0);
}
