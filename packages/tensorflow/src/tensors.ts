// Puts fields and weights on the device.
import { type Field, FLOAT, floats, INT, op, shapeOf, type Tensor, tf, type Weight } from '@birte/graph';
import { seedOf } from '@birte/platform';

/** Gives a weight's values, or a new tensor of them, which the caller disposes. */
export type WeightSource = (weight: Weight) => Float32Array | Tensor;

export function tensorOf(field: Field): Tensor {
  // TensorFlow shares the memory of a typed array that happens to be 64-byte aligned, and may then
  // release it from one of its own threads, which corrupts V8. This array is never aligned, so it copies.
  const copy = new (field.dtype === 'int32' ? Int32Array : Float32Array)(field.values.length + 1).subarray(1);
  copy.set(field.values);
  return tf.tensor(copy, shapeOf(field), field.dtype);
}

export function weightTensor(source: WeightSource, weight: Weight): Tensor {
  const given = source(weight);
  // An op hands the values to TensorFlow now, which frees our copy before the next weight is read.
  return given instanceof Float32Array
    ? tf.tidy(() => tf.reshape(tensorOf(floats(given, given.length)), weight.shape))
    : given;
}

/** A weight's first value depends on the seed and its name alone, so variants share what they have in common. */
export function freshWeights(seed: number): (weight: Weight) => Tensor {
  return ({ name, shape, start }) =>
    tf.tidy(() => {
      if ('constant' in start) return tf.fill(shape, start.constant, 'float32');
      const [normal] = op('StatelessRandomNormal', [shape, [seed, seedOf(name)]], {
        dtype: FLOAT,
        T: INT,
        Tseed: INT,
      });
      return tf.mul(normal, start.deviation);
    });
}

/** Takes a tensor's values, and disposes it. `tf.tidy` would search every one of them for tensors. */
export function takeValues(tensor: Tensor): Float32Array {
  const values = tensor.dataSync<'float32'>();
  tensor.dispose();
  return values;
}
