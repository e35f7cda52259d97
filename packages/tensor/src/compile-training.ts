import type { Tensor } from '@tensorflow/tfjs-core';
import { type AdamSettings, applyAdam, biasCorrections } from './adam.ts';
import type { Computation } from './compile.ts';
import { type Fed, type Field, floats, ints, leavesOf } from './feed.ts';
import { standIns } from './graph/generalise.ts';
import { type Body, Program, trace } from './program.ts';
import { type Precision, tf } from './runtime.ts';
import { rootScope, type Weight, type WeightSource } from './scope.ts';

export interface TrainingOptions {
  /** Tells this training's optimiser state from that of others in the same checkpoint. */
  name: string;
  adam: AdamSettings;
  precision: Precision;
  /** The position of a weight's learning rate in `StepSettings.rates`. */
  rateOf(weightName: string): number;
}

export interface StepSettings {
  /** From 1. */
  step: number;
  rates: number[];
  /** With the step, decides the dropout. */
  seed: number;
}

export interface StepResult {
  losses: Record<string, number>;
  gradientNorm: number;
}

type StepFeed<Feed> = { batch: Feed; seed: Field; rates: Field; corrections: Field };

/** The weights that a computation asks for. */
export function weightsOf<Feed>(computation: Computation<Feed>, example: Feed): Weight[] {
  const body: Body<Feed> = (feed, variable) =>
    Object.values(
      computation(
        rootScope((weight) => variable(weight).value, null),
        feed,
      ),
    );
  const [lengths] = standIns(leavesOf(example).sizes.length);
  return trace(body, example, lengths).result.variables.map(({ weight }) => weight);
}

/** The named losses, and the gradient of their sum for each weight. */
export function differentiate<Feed>(
  computation: Computation<Feed>,
  feed: Fed<Feed>,
  weights: Map<string, Tensor>,
  seed: Tensor | null,
): { losses: Record<string, Tensor>; gradients: Tensor[] } {
  let losses: Record<string, Tensor> = {};
  const gradients = tf.grads(() => {
    losses = computation(
      rootScope(({ name }) => weights.get(name)!, seed),
      feed,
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

/**
 * A whole training step as one graph: the losses, their gradients, clipping and AdamW. Weights and
 * optimiser state stay on the device.
 */
export class Training<Feed> {
  readonly #program: Program<StepFeed<Feed>>;
  #lossNames: string[] = [];
  readonly options: TrainingOptions;

  /** `computation` returns the named losses, whose sum is minimised. */
  constructor(
    computation: Computation<Feed>,
    example: Feed,
    rateCount: number,
    source: WeightSource,
    options: TrainingOptions,
  ) {
    this.options = options;
    const weights = weightsOf(computation, example);
    const body: Body<StepFeed<Feed>> = ({ batch, seed, rates, corrections }, variable) => {
      const values = new Map(weights.map((weight) => [weight.name, variable(weight).value]));
      const { losses, gradients } = differentiate(computation, batch, values, seed);
      const rateList = tf.unstack(rates);
      const updates = weights.map((weight, index) => ({
        weight,
        gradient: gradients[index],
        rate: rateList[options.rateOf(weight.name)],
      }));
      this.#lossNames = Object.keys(losses);
      return [
        tf.stack([
          applyAdam(options.name, updates, corrections, options.adam, variable),
          ...Object.values(losses),
        ]),
      ];
    };
    this.#program = new Program(
      body,
      this.#feed(example, { step: 1, seed: 0, rates: Array(rateCount).fill(0) }),
      options.precision,
    );
    this.#program.load(source);
  }

  #feed(batch: Feed, { step, rates, seed }: StepSettings): StepFeed<Feed> {
    const corrections = floats(biasCorrections(this.options.adam, step), 2);
    return { batch, seed: ints([seed, step], 2), rates: floats(rates, rates.length), corrections };
  }

  step(batch: Feed, settings: StepSettings): StepResult {
    const [gradientNorm, ...losses] = tf.tidy(() => [
      ...this.#program.run(this.#feed(batch, settings))[0].dataSync(),
    ]);
    return {
      gradientNorm,
      losses: Object.fromEntries(losses.map((loss, index) => [this.#lossNames[index], loss])),
    };
  }

  /** The weights and the optimiser's state. Dispose them before the next step. */
  save(): Map<string, Tensor> {
    return this.#program.save();
  }

  dispose(): void {
    this.#program.dispose();
  }
}
