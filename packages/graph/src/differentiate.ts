import type { Tensor } from '@tensorflow/tfjs-core';
import type { Fed } from './feed.ts';
import { asModelCode } from './recording/stand-ins.ts';
import type { Computation } from './runtime.ts';
import { type Multiply, rootScope } from './scope.ts';
import { tf } from './tfjs.ts';

/** The named losses, and the gradient of their sum for each weight. */
export function differentiate<Feed>(
  computation: Computation<Feed>,
  feed: Fed<Feed>,
  weights: Map<string, Tensor>,
  seed: Tensor | null,
  multiply?: Multiply,
): { losses: Record<string, Tensor>; gradients: Tensor[] } {
  let losses: Record<string, Tensor> = {};
  const gradients = tf.grads(() => {
    losses = asModelCode(() =>
      computation(
        rootScope(({ name }) => weights.get(name)!, seed, multiply),
        feed,
      ),
    );
    return Object.values(losses)
      .map(tf.keep)
      .reduce((sum, loss) => tf.add(sum, loss));
  })([...weights.values()]);
  // Kept only to outlive tfjs's own scope. As clones they belong to the caller's.
  const owned = Object.entries(losses).map(([name, loss]) => [name, tf.clone(loss)] as const);
  tf.dispose(losses);
  return { losses: Object.fromEntries(owned), gradients };
}
