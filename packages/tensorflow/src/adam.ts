// AdamW with clipping by the global norm.
//
// The update is bound by memory, so the clipping scale s never multiplies the gradients. The stored
// moments M and V are weighted means of g and g², and the true ones are aM and bV, where the scalars
// a and b follow Adam's own recurrences over s and s². All of that folds into the betas, rate and
// epsilon that TensorFlow's fused op takes.
import { FLOAT, op, tf, type Variable, type Weight } from '@birte/graph';
import type { Tensor } from '@tensorflow/tfjs-core';

export interface AdamSettings {
  beta1: number;
  beta2: number;
  epsilon: number;
  /** Applies to matrices, and not to biases and norms. */
  weightDecay: number;
  clipNorm: number | null;
}

export interface Update {
  weight: Weight;
  /** Called just before the update is recorded. */
  gradient(): Tensor;
  rate: Tensor;
}

/** The optimiser's own variables have names that start with this. */
export const OPTIMISER_PREFIX = 'adam.';

/** 1 - beta^t for both moments, with steps counted from 1. */
export function biasCorrections({ beta1, beta2 }: AdamSettings, step: number): number[] {
  return [1 - beta1 ** step, 1 - beta2 ** step];
}

function slotOf(key: string, shape: number[]): Weight {
  return { name: OPTIMISER_PREFIX + key, shape, start: { constant: 0 }, group: 'task', nameInGroup: key };
}

export const momentsOf = ({ name, shape }: Weight): Weight[] =>
  ['m', 'v'].map((moment) => slotOf(`${moment}.${name}`, shape));

/** The scalars a and b. `name` keeps two optimisers apart. */
export const massesOf = (name: string): Weight[] => [1, 2].map((order) => slotOf(`${name}.mass${order}`, []));

/** Records one update of every weight. `norm` is that of the whole gradient. */
export function applyAdam(
  name: string,
  updates: Update[],
  norm: Tensor,
  corrections: Tensor,
  settings: AdamSettings,
  variable: (weight: Weight) => Variable,
): void {
  // Every update waits for the norm, even with no clipping, so none changes a weight that is still being read.
  const scale = tf.minimum(tf.div(settings.clipNorm ?? Infinity, tf.add(norm, 1e-6)), 1);

  const [first, second] = tf.unstack(corrections).map((correction, index) => {
    const [beta, weight] = index === 0 ? [settings.beta1, scale] : [settings.beta2, tf.square(scale)];
    const { handle, value } = variable(massesOf(name)[index]);
    const kept = tf.mul(value, beta);
    const mass = tf.add(kept, tf.mul(weight, 1 - beta));
    op('AssignVariableOp', [handle, mass], { dtype: FLOAT }, 0);
    return { beta: tf.div(kept, mass), factor: tf.div(mass, correction) };
  });
  const spread = tf.sqrt(second.factor);
  const [rateFactor, epsilon, zero] = [
    tf.div(first.factor, spread),
    tf.div(settings.epsilon, spread),
    tf.scalar(0),
  ];

  for (const { weight, gradient, rate } of updates) {
    const { handle, value } = variable(weight);
    const moments = momentsOf(weight).map((moment) => variable(moment).handle);
    if (settings.weightDecay > 0 && weight.shape.length > 1) {
      op(
        'AssignVariableOp',
        [handle, tf.mul(value, tf.sub(1, tf.mul(rate, settings.weightDecay)))],
        { dtype: FLOAT },
        0,
      );
    }
    const scalars = [zero, zero, tf.mul(rate, rateFactor), first.beta, second.beta, epsilon];
    op('ResourceApplyAdam', [handle, ...moments, ...scalars, gradient()], { T: FLOAT }, 0);
  }
}
