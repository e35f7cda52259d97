import {
  type Body,
  type Computation,
  differentiate,
  type Field,
  floats,
  ints,
  type Tensor,
  tf,
  type Weight,
  weightsOf,
} from '@birte/graph';
import { type AdamSettings, applyAdam, biasCorrections } from './adam.ts';
import { Program } from './program.ts';
import type { Precision } from './runtime.ts';
import type { WeightSource } from './tensors.ts';

export interface TrainingOptions {
  /** Tells this training's optimiser state from that of others in the same checkpoint. */
  name: string;
  adam: AdamSettings;
  precision: Precision;
  /** The position of a weight's learning rate in `StepSettings.rates`. */
  rateOf(weight: Weight): number;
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

/**
 * A whole training step as one graph: the losses, their gradients, clipping and AdamW. Weights and
 * optimiser state stay on the device.
 */
export class TrainingStep<Feed> {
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
        rate: rateList[options.rateOf(weight)],
      }));
      this.#lossNames = Object.keys(losses);
      const norm = applyAdam(options.name, updates, corrections, options.adam, variable);
      return { figures: tf.stack([norm, ...Object.values(losses)]) };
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

  run(batch: Feed, settings: StepSettings): StepResult {
    const [gradientNorm, ...losses] = this.#program.run(this.#feed(batch, settings)).figures.values;
    return {
      gradientNorm,
      losses: Object.fromEntries(losses.map((loss, index) => [this.#lossNames[index], loss])),
    };
  }

  /** The weights and the optimiser's state. Dispose them before the next step. */
  save(): Map<string, Tensor> {
    return this.#program.save();
  }

  [Symbol.dispose](): void {
    this.#program[Symbol.dispose]();
  }
}
