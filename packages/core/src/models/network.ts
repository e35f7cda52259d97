import type { TokenRange } from '@birte/datasets';
import type { Compile, Computation } from '@birte/tensor';
import type { Decoding } from '../layers/tagging.ts';
import type { Link, Route, Teaching } from '../teaching.ts';
import type { Window } from '../text/tokenizer.ts';

/** Tasks that share weights, and so train as one. */
export interface Part<Feed = unknown> {
  name: string;
  feed(batch: Teaching[]): Feed;
  losses: Computation<Feed>;
}

/** Hides the type of a part's feed, which only the part itself reads. */
export function part<Feed>(definition: Part<Feed>): Part {
  return definition as Part;
}

export interface ScoredLink extends Link {
  score: number;
}

export interface Found {
  links: ScoredLink[];
  /** What the first stage of each route found. */
  ground: Partial<Record<Route, TokenRange[]>>;
}

/** Leaves its tensors to the caller's `tf.tidy`. */
export type Predict = (windows: Window[], decoding: Decoding) => Found[];

export interface Network {
  parts: Part[];
  predictor(compile: Compile): Predict;
}
