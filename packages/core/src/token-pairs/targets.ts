// The pairs of tokens that a step trains on, and their labels.
import type { RunSpec } from '@birte/config';
import type { TokenRange } from '@birte/datasets';
import { type Field, floats } from '@birte/graph';
import type { Random } from '@birte/platform';
import { z } from 'zod';
import type { LabelledWindow } from '../models/network.ts';
import { straySpan } from '../negative-spans.ts';
import type { Rows } from '../rows.ts';
import {
  cellsOf,
  distinctPairs,
  everyPair,
  keyOf,
  type Positions,
  positionsOf,
  type TokenPairs,
  tokenPairsOf,
} from './layer.ts';

export const tokenPairSettings = {
  /**
   * Relations are trained on the pairs of tokens at which entities begin or end, and on this many others drawn from each
   * sentence. With null they are trained on every pair, as in the papers.
   */
  otherPairs: z.int().min(0).nullable().default(null),
};

export type TokenPairSpec = RunSpec & { train: z.output<z.ZodObject<typeof tokenPairSettings>> };

/** The shared settings that a model of token pairs does not read. */
export const CASCADE_SETTINGS = [
  'network.routes',
  'network.pooling',
  'train.supervision',
  'train.negatives',
  'train.nearMisses',
  'train.shared',
];

/** The ordered pairs on which a step trains the relations. `labelled` are those that have one. */
export function drawPairs(
  { window, links, isPartial }: LabelledWindow,
  labelled: Positions[],
  others: number | null,
  random: Random,
): Positions[] {
  if (isPartial) return distinctPairs(labelled);
  const positions = positionsOf(window);
  if (others === null || positions.length === 0) return everyPair(positions);
  const entities: TokenRange[] = links.flatMap(({ subject, object }) => [subject, object]);
  const ends = [...new Set([...entities, straySpan(positions.length, entities, random)].flat())];
  // A mistake most often has one of its tokens right.
  const drawn = Array.from({ length: others }, (_, draw): Positions => [
    random.pick(draw % 3 === 0 ? ends : positions),
    random.pick(draw % 3 === 1 ? ends : positions),
  ]);
  return distinctPairs([...everyPair(ends), ...drawn]);
}

/** One sentence's pairs in a step, and the columns that are 1 for each that has any. */
export interface PairSample {
  pairs: Positions[];
  marks: { positions: Positions; column: number }[];
}

export interface PairTargets {
  pairs: TokenPairs;
  /** [pairs, width] */
  labels: Field;
  weights: Field;
}

/** The pairs' weights add up to `weight`. */
export function pairTargets(rows: Rows, batch: PairSample[], width: number, weight: number): PairTargets {
  const cells = cellsOf(batch.map(({ pairs }) => pairs));
  const { size, pairs } = tokenPairsOf(rows, cells);
  const labels = new Float32Array(size.value * width);
  let offset = 0;
  for (const { pairs, marks } of batch) {
    const places = new Map(pairs.map((pair, index) => [keyOf(pair), offset + index]));
    for (const { positions, column } of marks) labels[places.get(keyOf(positions))! * width + column] = 1;
    offset += pairs.length;
  }
  const weights = new Float32Array(size.value).fill(weight / cells.length, 0, cells.length);
  return { pairs, labels: floats(labels, size, width), weights: floats(weights, size) };
}
