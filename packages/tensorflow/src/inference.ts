import { setImmediate } from 'node:timers/promises';
import { type Compile, type Computation, type Runtime } from '@birte/graph';
import { Program } from './program.ts';
import type { Precision } from './runtime.ts';
import type { WeightSource } from './tensors.ts';

/** Owns the graphs of a model's inference. Each is built when it is first called. */
export class Inference implements Runtime {
  readonly #precision: Precision;
  readonly #programs = new DisposableStack();
  readonly #loaded = new Set<Program<never>>();
  #source: WeightSource | undefined;

  constructor(precision: Precision, source?: WeightSource) {
    this.#precision = precision;
    this.#source = source;
  }

  readonly compile: Compile = <Feed>(_: string, computation: Computation<Feed>) => {
    let program: Program<Feed> | undefined;
    return async (feed: Feed) => {
      if (!this.#source) throw new Error('Give the weights with useWeights() first.');
      program ??= this.#programs.use(new Program(computation, feed, this.#precision));
      if (!this.#loaded.has(program)) program.load(this.#source);
      this.#loaded.add(program);
      const outputs = program.run(feed);
      // A run blocks the event loop. Without this, signals and messages would not be seen until the last.
      await setImmediate();
      return outputs;
    };
  };

  /** Frees the weights in use. Each graph takes its own from `source` when it next runs. */
  useWeights(source: WeightSource | undefined): void {
    for (const program of this.#loaded) program.unload();
    this.#loaded.clear();
    this.#source = source;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#programs.dispose();
    this.#loaded.clear();
    this.#source = undefined;
  }
}
