import type { Model } from '@birte/core';
import type { Example } from '@birte/datasets';
import { Predictor, predictSplit } from '@birte/extraction';
import type { Prediction } from '@birte/metrics';
import { Inference, type Precision, type WeightSource } from '@birte/tensorflow';
import { withHeartbeat, type RunSetup } from './run-setup.ts';

/** Predicts the dev split with one set of weights after another, on graphs that are compiled once. */
export class DevScorer {
  readonly #dev: Example[];
  readonly #inference: Inference;
  readonly #predictor: Predictor;

  constructor(model: Model, setup: RunSetup, precision: Precision) {
    this.#dev = setup.dataset.splits.dev;
    this.#inference = new Inference(precision);
    this.#predictor = new Predictor(model, withHeartbeat(this.#inference.compile, setup));
  }

  /** The weights are freed again before it returns. */
  async predict(weights: WeightSource, threshold?: number): Promise<Prediction[]> {
    this.#inference.useWeights(weights);
    try {
      return await predictSplit(this.#dev, this.#predictor, { threshold });
    } finally {
      this.#inference.useWeights(undefined);
    }
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.#inference[Symbol.asyncDispose]();
  }
}
