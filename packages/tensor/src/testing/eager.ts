// Runs computations op by op, as plain tfjs would, for comparing with their compiled form.
import { differentiate, weightsOf } from '../compile-training.ts';
import { mapFeed, tensorOf } from '../feed.ts';
import { tf } from '../runtime.ts';
import { rootScope } from '../scope.ts';

const fed = (feed) => mapFeed(feed, { field: tensorOf, size: ({ value }) => value });

/** Stands in for `Inference.compile`. */
export const eagerly = (source) => (computation) => (feed) =>
  tf.tidy(() => computation(rootScope(source, null), fed(feed)));

/** The losses, and each weight's gradient. `seed` is the two ints that decide the dropout. */
export function eagerGradients(computation, feed, source, seed = null) {
  const weights = weightsOf(computation, feed);
  let result;
  tf.tidy(() => {
    const values = new Map(weights.map((weight) => [weight.name, source(weight)]));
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
