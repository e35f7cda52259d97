// What one training step computes: the losses, their gradients, clipping and AdamW.
import {
  afterEffect,
  type Body,
  type Computation,
  differentiate,
  type Factors,
  type Field,
  FLOAT,
  type Multiply,
  op,
  productInPieces,
  squaredNormOf,
  type Tensor,
  tf,
  type Weight,
} from '@birte/graph';
import { type AdamSettings, applyAdam, type Update } from './adam.ts';
import { type Layout, piecesOf } from './layouts.ts';

/** How many steps' figures stay on the device, so that nothing need wait for each step's. */
export const LOGGED_STEPS = 32;

export interface StepOptions {
  /** Tells this training's optimiser state from that of others in the same checkpoint. */
  name: string;
  adam: AdamSettings;
  /** The position of a weight's learning rate in `StepSettings.rates`. */
  rateOf(weight: Weight): number;
}

export type StepFeed<Feed> = [batch: Feed, settings: { seed: Field; rates: Field; corrections: Field }];

/** A row for each of the latest steps, the last of them last: the gradient's norm, and then each loss. */
export function logOf(losses: number): Weight {
  return {
    name: 'log',
    shape: [LOGGED_STEPS, 1 + losses],
    start: { constant: 0 },
    group: 'task',
    nameInGroup: 'log',
  };
}

export function stepBody<Feed>(
  computation: Computation<Feed>,
  layouts: Map<Weight, Layout>,
  options: StepOptions,
  onLosses: (names: string[]) => void,
): Body<StepFeed<Feed>> {
  const all = [...layouts].map(([weight, layout]) => ({ weight, layout, pieces: piecesOf(weight, layout) }));
  const whole = all.filter(({ layout }) => !layout.isFactored);
  const factored = all.filter(({ layout }) => layout.isFactored);

  return ([batch, { seed, rates, corrections }], variable) => {
    const factors = new Map<string, Factors>();
    const multiply: Multiply = (x, { name }, product) => {
      const pieces = factored
        .find(({ weight }) => weight.name === name)
        ?.pieces.map((piece) => variable(piece).value);
      return pieces && productInPieces(x, pieces, product, (found) => factors.set(name, found));
    };
    const turned = (tensor: Tensor, { isTransposed }: Layout): Tensor =>
      isTransposed ? tf.transpose(tensor) : tensor;
    const values = new Map(
      whole.map(({ weight, layout, pieces }) => [weight.name, turned(variable(pieces[0]).value, layout)]),
    );
    const { losses, gradients: asAsked } = differentiate(computation, batch, values, seed, multiply);
    const gradients = asAsked.map((gradient, index) => turned(gradient, whole[index].layout));
    onLosses(Object.keys(losses));

    const halves = gradients.map((gradient) => op('L2Loss', [gradient])[0]);
    const squares = [...factors.values()].map(squaredNormOf);
    const norm = tf.sqrt(
      squares.reduce((sum, square) => tf.add(sum, square), tf.mul(tf.sum(tf.stack(halves)), 2)),
    );

    const rateList = tf.unstack(rates);
    const updates: Update[] = [
      ...whole.map(({ weight, pieces }, index) => ({
        weight: pieces[0],
        gradient: () => gradients[index],
        rate: rateList[options.rateOf(weight)],
      })),
      ...factored.flatMap(({ weight, pieces }) =>
        pieces.map((piece, index) => ({
          weight: piece,
          // Left to itself, TensorFlow would make every piece's gradient first, and each would leave the cache.
          gradient: () => afterEffect(factors.get(weight.name)!.gradient(index), 1),
          rate: rateList[options.rateOf(weight)],
        })),
      ),
    ];
    applyAdam(options.name, updates, norm, corrections, options.adam, variable);

    const log = variable(logOf(Object.keys(losses).length));
    const [, kept] = tf.split(log.value, [1, LOGGED_STEPS - 1]);
    const figures = tf.reshape(tf.stack([norm, ...Object.values(losses)]), [1, -1]);
    op('AssignVariableOp', [log.handle, tf.concat([kept, figures])], { dtype: FLOAT }, 0);
    return {};
  };
}
