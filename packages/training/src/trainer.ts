import { lossesOf } from '@birte/core';
import type { Model, Part } from '@birte/core';
import type { Tensor, Weight } from '@birte/graph';
import { seedOf } from '@birte/platform';
import { type Precision, TrainingStep, type WeightSource } from '@birte/tensorflow';
import { isShared } from './rates.ts';

class DivergedError extends Error {
  override name = 'DivergedError';
}

/** A model's weights and optimiser state on the device, and the compiled steps that change them. */
export class Trainer {
  readonly #parts: { part: Part; training: TrainingStep<unknown> }[];
  readonly model: Model;

  /** `example` is any batch. */
  constructor(model: Model, example: unknown[], weights: WeightSource, precision: Precision) {
    this.model = model;
    const { train } = model.spec;
    const rateOf = ({ group }: Weight): number => Number(isShared(group, train));
    this.#parts = model.parts.map((part) => ({
      part,
      training: new TrainingStep(lossesOf(part), part.feed(example), 2, weights, {
        name: part.name,
        adam: train,
        precision,
        rateOf,
      }),
    }));
  }

  /** With the step, decides a part's dropout. */
  seedOf(part: Part): number {
    return seedOf(this.model.spec.seed, part.name);
  }

  /** Returns each task's loss. A pipeline's parts take their steps in turn, so only one has gradients in memory. */
  step(batch: unknown[], step: number, rates: number[]): Record<string, number> {
    const all: Record<string, number> = {};
    for (const { part, training } of this.#parts) {
      const { losses, gradientNorm } = training.run(part.feed(batch), {
        step,
        rates,
        seed: this.seedOf(part),
      });
      if (![gradientNorm, ...Object.values(losses)].every(Number.isFinite)) {
        throw new DivergedError(
          `Training diverged at step ${step}: the loss or its gradient is no longer finite. Lower train.learningRate.`,
        );
      }
      Object.assign(all, losses);
    }
    return all;
  }

  /** Lends the weights and the optimiser's state, which are valid until `use` settles. */
  async withState<Result>(use: (state: Map<string, Tensor>) => Promise<Result>): Promise<Result> {
    const state = new Map(this.#parts.flatMap(({ training }) => [...training.save()]));
    try {
      return await use(state);
    } finally {
      for (const tensor of state.values()) tensor.dispose();
    }
  }

  [Symbol.dispose](): void {
    for (const { training } of this.#parts) training[Symbol.dispose]();
  }
}
