// What a model needs of the runtime that it predicts on.
import type { Tensor } from '@tensorflow/tfjs-core';
import type { Fed } from './feed.ts';
import type { Scope } from './scope.ts';

/** Plain tfjs code. It may branch on settings, but not on sizes or values. */
export type Computation<Feed> = (scope: Scope, feed: Fed<Feed>) => Record<string, Tensor>;

/** An output of a graph: [rows, width], row by row. */
export interface Matrix {
  values: Float32Array;
  width: number;
}

export type Outputs = Record<string, Matrix>;

/** Makes a computation callable. `stage` tells it from the model's others. */
export type Compile = <Feed>(
  stage: string,
  computation: Computation<Feed>,
) => (feed: Feed) => Promise<Outputs>;

export interface Runtime extends AsyncDisposable {
  compile: Compile;
}
