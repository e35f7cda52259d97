import type { Tensor } from '@tensorflow/tfjs-core';
import type { Fed } from './feed.ts';
import { Program } from './program.ts';
import type { Precision } from './runtime.ts';
import { rootScope, type Scope, type WeightSource } from './scope.ts';

/** Plain tfjs code. It may branch on settings, but not on sizes or values. */
export type Computation<Feed> = (scope: Scope, feed: Fed<Feed>) => Record<string, Tensor>;

/** Makes computations callable. The caller disposes the tensors that a call returns. */
export type Compile = <Feed>(computation: Computation<Feed>) => (feed: Feed) => Record<string, Tensor>;

/** Owns the graphs of a model's inference. Each is built when it is first called. */
export class Inference {
  readonly #programs = new Set<Program<never>>();
  readonly #loaded = new Set<Program<never>>();
  #source: WeightSource | undefined;
  readonly precision: Precision;

  constructor(precision: Precision) {
    this.precision = precision;
  }

  readonly compile: Compile = <Feed>(computation: Computation<Feed>) => {
    let program: Program<Feed> | undefined;
    let names: string[] = [];
    return (feed: Feed) => {
      if (!this.#source) throw new Error('Give the weights with useWeights() first.');
      program ??= new Program<Feed>(
        (fed, variable) => {
          const outputs = computation(
            rootScope((weight) => variable(weight).value, null),
            fed,
          );
          names = Object.keys(outputs);
          return Object.values(outputs);
        },
        feed,
        this.precision,
      );
      this.#programs.add(program);
      if (!this.#loaded.has(program)) program.load(this.#source);
      this.#loaded.add(program);
      return Object.fromEntries(program.run(feed).map((output, index) => [names[index], output]));
    };
  };

  /** Frees the weights in use. Each graph takes its own from `source` when it next runs. */
  useWeights(source: WeightSource | undefined): void {
    for (const program of this.#loaded) program.unload();
    this.#loaded.clear();
    this.#source = source;
  }

  dispose(): void {
    for (const program of this.#programs) program.dispose();
    this.#programs.clear();
    this.#loaded.clear();
    this.#source = undefined;
  }
}
