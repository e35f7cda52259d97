// Losses over [rows, classes]: the sum of each row's terms, times that row's weight.
import type { Tensor } from '@tensorflow/tfjs-core';
import { tf } from '../tfjs.ts';
import { op, withGradient } from './op.ts';

function gradientOf(probabilities: Tensor, targets: Tensor, weights: Tensor, dy: Tensor): Tensor {
  return tf.mul(tf.sub(probabilities, targets), tf.reshape(tf.mul(weights, dy), [-1, 1]));
}

function crossEntropy(
  logits: Tensor,
  targets: Tensor,
  weights: Tensor,
  terms: () => Tensor,
  probabilities: (logits: Tensor) => Tensor,
): Tensor {
  return withGradient(
    [logits],
    () => ({ value: tf.sum(tf.mul(tf.sum(terms(), 1), weights)), saved: [logits, targets, weights] }),
    (dy, [logits, targets, weights]) => [gradientOf(probabilities(logits), targets, weights, dy)],
  );
}

/** Each class is a yes or no of its own. */
export function sigmoidCrossEntropy(logits: Tensor, targets: Tensor, weights: Tensor): Tensor {
  return crossEntropy(
    logits,
    targets,
    weights,
    () => tf.sub(tf.softplus(logits), tf.mul(logits, targets)),
    tf.sigmoid,
  );
}

/** Each row has one class. */
export function softmaxCrossEntropy(logits: Tensor, targets: Tensor, weights: Tensor): Tensor {
  return crossEntropy(
    logits,
    targets,
    weights,
    () => tf.neg(tf.mul(op('LogSoftmax', [logits])[0], targets)),
    tf.softmax,
  );
}

/**
 * A column of the first half and its twin in the second are two classes of one softmax, whose third, "none", has the
 * logit zero. A softmax over rows of three would be many times slower than these passes.
 */
export function oneOfTwoCrossEntropy(logits: Tensor, targets: Tensor, weights: Tensor): Tensor {
  const logSums = (logits: Tensor): Tensor => {
    const [first, second] = tf.split(logits, 2, 1);
    const highest = tf.maximum(tf.maximum(first, second), 0);
    const powers = [tf.neg(highest), tf.sub(first, highest), tf.sub(second, highest)].map((each) =>
      tf.exp(each),
    );
    return tf.add(tf.log(tf.addN(powers)), highest);
  };
  return withGradient(
    [logits],
    () => {
      const sums = logSums(logits);
      const terms = tf.sub(tf.sum(sums, 1), tf.sum(tf.mul(logits, targets), 1));
      return { value: tf.sum(tf.mul(terms, weights)), saved: [logits, sums, targets, weights] };
    },
    (dy, [logits, sums, targets, weights]) => [
      gradientOf(tf.exp(tf.sub(logits, tf.concat([sums, sums], 1))), targets, weights, dy),
    ],
  );
}
