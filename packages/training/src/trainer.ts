import { lossesOf, type Model, type Part } from '@birte/core';
import type { PackedFeed, Weight } from '@birte/graph';
import { seedOf } from '@birte/platform';
import {
  type Precision,
  type State,
  type StepSettings,
  TrainingStep,
  type WeightSource,
} from '@birte/tensorflow';
import type { FeedPlan } from './feeds.ts';
import { isShared } from './rates.ts';

class DivergedError extends Error {
  override name = 'DivergedError';
}

/** A model's weights and optimiser state on the device, and the compiled steps that change them. */
export class Trainer {
  readonly parts: { part: Part; training: TrainingStep<unknown> }[];
  readonly model: Model;
  /** The steps whose losses have not been read. */
  #unread: number[] = [];

  /** `example` is any batch's samples. */
  constructor(
    model: Model,
    example: unknown[],
    weights: WeightSource,
    precision: Precision,
    { tokens, buckets }: FeedPlan = {},
  ) {
    this.model = model;
    const { train } = model.spec;
    const rateOf = ({ group }: Weight): number => Number(isShared(group, train));
    const options = { adam: train, precision, rateOf, tokens, xla: buckets !== undefined };
    this.parts = model.parts.map((part) => ({
      part,
      training: new TrainingStep(lossesOf(part), part.feed(example), 2, weights, {
        name: part.name,
        ...options,
      }),
    }));
  }

  settingsOf(part: Part, step: number, rates: number[]): StepSettings {
    return { step, rates, seed: seedOf(this.model.spec.seed, part.name) };
  }

  /** A pipeline's parts take their steps in turn, so only one has gradients in memory. */
  step(feeds: PackedFeed[], step: number, rates: number[]): void {
    this.parts.forEach(({ part, training }, index) =>
      training.run(feeds[index], this.settingsOf(part, step, rates)),
    );
    this.#unread.push(step);
  }

  /** Waits for the steps since the last call, at most `LOGGED_STEPS`, and gives each one's loss for each task. */
  losses(): Record<string, number>[] {
    const steps = this.#unread.splice(0);
    const results = this.parts.map(({ training }) => training.results(steps.length));
    return steps.map((step, index) => {
      const own = results.map((ofPart) => ofPart[index]);
      if (
        !own.every(({ gradientNorm, losses }) =>
          [gradientNorm, ...Object.values(losses)].every(Number.isFinite),
        )
      ) {
        throw new DivergedError(
          `Training diverged at step ${step}: the loss or its gradient is no longer finite. Lower train.learningRate.`,
        );
      }
      return Object.assign({}, ...own.map(({ losses }) => losses));
    });
  }

  /** Lends the weights or the optimiser's state. Dispose them before the next step. */
  state(kind: 'weights' | 'optimiser'): State & Disposable {
    const lent = new DisposableStack();
    const state: State = new Map(this.parts.flatMap(({ training }) => [...training.state(kind, lent)]));
    return Object.assign(state, { [Symbol.dispose]: () => lent.dispose() });
  }

  [Symbol.dispose](): void {
    for (const { training } of this.parts) training[Symbol.dispose]();
  }
}
