import type { Tensor } from '@tensorflow/tfjs-core';
import { tf } from '../tfjs.ts';
import { composite } from './composite.ts';
import { FLOAT, INT, op, withGradient } from './op.ts';
import { addBias } from './products.ts';

/** An op of the sequence that TensorFlow knows as GELU, and can fold into the product before it. */
function geluOp(name: string, ...inputs: (Tensor | number)[]): Tensor {
  const operands = inputs.map((input) => (typeof input === 'number' ? tf.scalar(input) : input));
  return op(name, operands, { T: FLOAT, _foldable: { bool: true } })[0];
}

/** x times the normal distribution function, as in BERT. */
export function gelu(x: Tensor): Tensor {
  return withGradient(
    [x],
    () => {
      const below = geluOp('Mul', geluOp('AddV2', geluOp('Erf', geluOp('Mul', x, Math.SQRT1_2)), 1), 0.5);
      return { value: composite('Gelu', [x], {}, geluOp('Mul', below, x)), saved: [x, below] };
    },
    (dy, [x, below]) => {
      const density = tf.exp(tf.add(tf.mul(tf.square(x), -0.5), -0.5 * Math.log(2 * Math.PI)));
      return [tf.mul(tf.add(tf.mul(density, x), below), dy)];
    },
  );
}

export function relu(x: Tensor): Tensor {
  return withGradient(
    [x],
    () => ({ value: tf.maximum(x, 0), saved: [x] }),
    (dy, [x]) => [tf.mul(dy, tf.cast(tf.greaterEqual(x, 0), 'float32'))],
  );
}

/** softmax(scale * x + mask) over the last axis. */
export function softmax(x: Tensor, scale: number, mask: Tensor): Tensor {
  return withGradient(
    [x],
    () => {
      const value = tf.softmax(tf.add(tf.mul(x, scale), mask));
      return { value, saved: [value] };
    },
    (dy, [y]) => {
      const weighted = tf.mul(dy, y);
      return [tf.mul(tf.sub(weighted, tf.mul(y, tf.sum(weighted, -1, true))), scale)];
    },
  );
}

/** Normalises each row of [rows, width]. */
export function layerNorm(x: Tensor, scale: Tensor, bias: Tensor, epsilon: number): Tensor {
  const rowMean = (rows: Tensor): Tensor => tf.mean(rows, 1, true);
  const scaled = withGradient(
    [x, scale],
    () => {
      const centred = tf.sub(x, rowMean(x));
      const precision = tf.rsqrt(tf.add(rowMean(tf.square(centred)), epsilon));
      const normal = tf.mul(centred, precision);
      return { value: tf.mul(normal, scale), saved: [normal, precision, scale] };
    },
    (dy, [normal, precision, scale]) => {
      const dNormal = tf.mul(dy, scale);
      const along = tf.mul(normal, rowMean(tf.mul(dNormal, normal)));
      const dx = tf.mul(tf.sub(tf.sub(dNormal, rowMean(dNormal)), along), precision);
      return [dx, op('BiasAddGrad', [tf.mul(dy, normal)])[0]];
    },
  );
  return composite('LayerNorm', [x, scale, bias], { epsilon: { float: epsilon } }, addBias(scaled, bias));
}

/** The draws depend on `seed`, two ints, alone. tf.dropout draws in JavaScript, which a graph would freeze. */
export function dropout(x: Tensor, rate: number, seed: Tensor): Tensor {
  return withGradient(
    [x],
    () => {
      const [uniform] = op('StatelessRandomUniform', [x.shape, seed], {
        dtype: FLOAT,
        T: INT,
        Tseed: INT,
      });
      const mask = tf.mul(tf.cast(tf.greaterEqual(uniform, rate), 'float32'), 1 / (1 - rate));
      return { value: tf.mul(x, mask), saved: [mask] };
    },
    (dy, [mask]) => [tf.mul(dy, mask)],
  );
}
