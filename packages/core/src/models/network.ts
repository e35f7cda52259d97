import type { TokenRange } from '@birte/datasets';
import type { Compile, Computation } from '@birte/graph';
import type { Random } from '@birte/platform';
import type { Decoding } from '../layers/tagging.ts';
import type { Window } from '../text/tokenizer.ts';

export type Direction = 's2o' | 'o2s';
export type Route = Direction | 'entities';

/** A triple in a window, by positions and the relation's index. */
export interface Link {
  subject: TokenRange;
  relation: number;
  object: TokenRange;
}

export interface LabelledWindow {
  window: Window;
  links: Link[];
}

/** Tasks that share weights, and so train as one. */
export interface Part<Drawn = unknown, Feed = unknown> {
  name: string;
  feed(batch: Drawn[]): Feed;
  losses: Computation<Feed>;
}

/** Hides the type of a part's feed, which only the part itself reads. */
export function part<Drawn, Feed>(definition: Part<Drawn, Feed>): Part<Drawn> {
  return definition as Part<Drawn>;
}

export interface ScoredLink extends Link {
  score: number;
}

export interface WindowPrediction {
  links: ScoredLink[];
  /** What the first stage of each route found. */
  ground: Partial<Record<Route, TokenRange[]>>;
}

export type Predict = (windows: Window[], decoding: Decoding) => Promise<WindowPrediction[]>;

/** `Drawn` is the model's own form of a training sample. */
export interface Network<Drawn = unknown> {
  /** What one step trains on, of a window's labels. */
  sample(labelled: LabelledWindow, random: Random): Drawn;
  parts: Part<Drawn>[];
  predictor(compile: Compile): Predict;
}
