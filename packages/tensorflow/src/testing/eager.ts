// Runs computations op by op, as plain tfjs would, for comparing with their compiled form.
import { differentiate, mapFeed, rootScope, tf, weightsOf } from '@birte/graph';
import { tensorOf, weightTensor } from '../tensors.ts';

const fed = (feed) => mapFeed(feed, { field: tensorOf, size: ({ value }) => value });

/** Stands in for `Inference.compile`. */
export const eagerly = (source) => (_, computation) => async (feed) => {
  const outputs = {};
  tf.tidy(() => {
    const scope = rootScope((weight) => weightTensor(source, weight), null);
    for (const [name, tensor] of Object.entries(computation(scope, fed(feed))))
      outputs[name] = { values: tensor.dataSync(), width: tensor.shape.at(-1) ?? 1 };
  });
  return outputs;
};

/** The losses, and each weight's gradient. `seed` is the two ints that decide the dropout. */
export function eagerGradients(computation, feed, source, seed = null) {
  const weights = weightsOf(computation, feed);
  let result;
  tf.tidy(() => {
    const values = new Map(weights.map((weight) => [weight.name, weightTensor(source, weight)]));
    const { losses, gradients } = differentiate(
      computation,
      fed(feed),
      values,
      seed && tf.tensor1d(seed, 'int32'),
    );
    result = {
      losses: Object.fromEntries(Object.entries(losses).map(([name, loss]) => [name, loss.dataSync()[0]])),
      gradients: new Map(weights.map(({ name }, index) => [name, gradients[index].dataSync()])),
    };
  });
  return result;
}

export function largestGap(actual, expected) {
  if (actual.length !== expected.length) return Infinity;
  return actual.reduce((most, value, index) => Math.max(most, Math.abs(value - expected[index])), 0);
}
