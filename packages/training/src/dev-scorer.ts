import type { Model } from '@birte/core';
import { Predictor } from '@birte/extraction';
import type { Prediction } from '@birte/metrics';
import { Inference, type Precision, type WeightSource } from '@birte/tensorflow';
import { heartbeat, type RunSetup } from './run-setup.ts';

/** Predicts the dev split with one set of weights after another, on graphs that are compiled once. */
export class DevScorer {
  readonly #setup: RunSetup;
  readonly #inference: Inference;
  readonly #predictor: Predictor;

  constructor(model: Model, setup: RunSetup, precision: Precision) {
    this.#setup = setup;
    this.#inference = new Inference(precision);
    this.#predictor = new Predictor(model, this.#inference.compile);
  }

  /** The weights are freed again before it returns. */
  async predict(weights: WeightSource, threshold?: number): Promise<Prediction[]> {
    this.#inference.useWeights(weights);
    try {
      return await this.#predictor.predictSplit(this.#setup.dataset.splits.dev, {
        threshold,
        onBatch: () => heartbeat(this.#setup),
      });
    } finally {
      this.#inference.useWeights(undefined);
    }
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.#inference[Symbol.asyncDispose]();
  }
}
