import type { TokenRange } from '@birte/datasets';
import type { Compile, Computation, Fed, Outputs, Scope, Tensor } from '@birte/graph';
import type { Random } from '@birte/platform';
import type { SentenceBatch, Sentences } from '../encoders/encoder.ts';
import type { Decoding } from '../layers/tagging.ts';
import type { Room } from '../rows.ts';
import type { Window } from '../text/tokenizer.ts';

export type Direction = 's2o' | 'o2s';
export type Route = Direction | 'entities';

/** A triple in a window, by positions and the relation's index. */
export interface Link {
  subject: TokenRange;
  relation: number;
  object: TokenRange;
}

/** An entity in a window, with its type's index. */
export interface TypedSpan {
  range: TokenRange;
  type: number;
}

export interface LabelledWindow {
  window: Window;
  links: Link[];
  /** Empty where the data has no entity types. */
  typed: TypedSpan[];
  /** Some label of its text could not be found in it, so what is not labelled is not known to be wrong. */
  isPartial: boolean;
  /** Where it is two texts: the position at which the second begins. */
  joinedAt?: number;
}

/** Tasks that share weights, and so train as one. */
export interface Part<Drawn = unknown, Feed extends { sentences: Sentences } = { sentences: Sentences }> {
  name: string;
  feed(batch: Drawn[], room?: Room): Feed;
  /** The named losses, whose sum is minimised, and the encoder's states: [rows, width]. */
  forward(scope: Scope, feed: Fed<Feed>): { losses: Record<string, Tensor>; states: Tensor };
}

/** Hides the type of a part's feed, which only the part itself reads. */
export function part<Drawn, Feed extends { sentences: Sentences }>(
  definition: Part<Drawn, Feed>,
): Part<Drawn> {
  return definition as unknown as Part<Drawn>;
}

export function lossesOf({ forward }: Part): Computation<{ sentences: Sentences }> {
  return (scope, feed) => forward(scope, feed).losses;
}

export interface ScoredLink extends Link {
  score: number;
}

export interface WindowPrediction {
  links: ScoredLink[];
  /** What the first stage of each route found. */
  ground: Partial<Record<Route, TokenRange[]>>;
  /** With entity types: every entity, those of `links` too. */
  typed?: (TypedSpan & { score: number })[];
  /** From a model that finds breaks: the positions at which another text begins. */
  breaks?: number[];
}

/** A batch after the stage that encodes it. Its `states` are those of the first part's encoder. */
export interface EncodedBatch extends SentenceBatch {
  outputs: Outputs;
}

export type Predict = (
  windows: Window[],
  decoding: Decoding,
) => Promise<{ batch: EncodedBatch; predictions: WindowPrediction[] }>;

/** `Drawn` is the model's own form of a training sample. */
export interface Network<Drawn = unknown> {
  /** What one step trains on, of a window's labels. */
  sample(labelled: LabelledWindow, random: Random, step: number): Drawn;
  parts: Part<Drawn>[];
  predictor(compile: Compile): Predict;
}
