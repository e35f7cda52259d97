// Losses over [rows, classes]: the sum of each row's terms, times that row's weight.
import type { Tensor } from '@tensorflow/tfjs-core';
import { tf } from '../tfjs.ts';
import { op, withGradient } from './op.ts';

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
    (dy, [logits, targets, weights]) => [
      tf.mul(tf.sub(probabilities(logits), targets), tf.reshape(tf.mul(weights, dy), [-1, 1])),
    ],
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
