// A tagging scheme bundles a tagger's width, targets, loss and decoding.
import type { NetworkSpec, TrainSpec } from '@birte/config';
import { pairSpans, type TokenRange } from '@birte/datasets';
import {
  type Fed,
  type Field,
  floats,
  type Matrix,
  sigmoidCrossEntropy,
  softmaxCrossEntropy,
  type Tensor,
  tf,
} from '@birte/graph';
import { floatPerRow, type Rows } from '../rows.ts';

/** A span, with the relation that it stands in where the tagger names one, and otherwise 0. */
export interface Tagged {
  range: TokenRange;
  label: number;
}

/** The spans that one sequence should get. */
export interface Gold {
  spans: Tagged[];
  /** Other tokens may be in spans too, so only these spans' tokens count in the loss. */
  isPartial: boolean;
}

export interface Scored extends Tagged {
  score: number;
}

/** The positions of one sequence that got each label, with their probabilities. */
export type TagScores = Map<number, Map<number, number>>;

export type Decoding = Pick<NetworkSpec, 'threshold' | 'decoder'>;

/** `tags` and `logits` are [length, width] for one sequence. Decoding skips [CLS] and [SEP]. */
export interface Scheme {
  width: number;
  /** Shifts the logits of all tags but "none" by a fixed bias. */
  withBias(logits: Tensor, bias: number): Tensor;
  writeTargets(tags: Float32Array, spans: Tagged[]): void;
  /** The weighted sum over rows of the mean of a row's terms. */
  loss(logits: Tensor, targets: Fed<Targets>): Tensor;
  decode(logits: Float32Array, decoding: Decoding): Scored[];
}

export interface Targets {
  tags: Field;
  weights: Field;
}

export const sigmoid = (logit: number): number => 1 / (1 + Math.exp(-logit));
export const logitOf = (probability: number): number => Math.log(probability / (1 - probability));

export function addTag(scores: TagScores, label: number, position: number, score: number): void {
  scores.set(label, (scores.get(label) ?? new Map<number, number>()).set(position, score));
}

/** Joins starts to ends of the same label. */
export function pairTags(starts: TagScores, ends: TagScores, decoder: Decoding['decoder']): Scored[] {
  return [...starts].flatMap(([label, startScores]) => {
    const endScores = ends.get(label) ?? new Map<number, number>();
    return pairSpans([...startScores.keys()], [...endScores.keys()], decoder).map((range) => ({
      range,
      label,
      score: Math.min(startScores.get(range[0])!, endScores.get(range[1])!),
    }));
  });
}

/** Eq. 3 and 5: each token may start, and may end, a span of each label. */
export function binaryScheme(labels = 1): Scheme {
  const width = 2 * labels;
  return {
    width,
    withBias: (logits, bias) => tf.add(logits, bias),
    writeTargets(tags, spans) {
      for (const { range, label } of spans)
        tags[range[0] * width + label] = tags[range[1] * width + labels + label] = 1;
    },
    loss: (logits, { tags, weights }) => tf.mul(sigmoidCrossEntropy(logits, tags, weights), 1 / width),
    decode(logits, { threshold, decoder }) {
      const [starts, ends]: TagScores[] = [new Map(), new Map()];
      const least = logitOf(threshold);
      for (let index = width; index < logits.length - width; index++) {
        if (logits[index] <= least) continue;
        addTag(
          index % width < labels ? starts : ends,
          index % labels,
          Math.floor(index / width),
          sigmoid(logits[index]),
        );
      }
      return pairTags(starts, ends, decoder);
    },
  };
}

export function withClassBias(logits: Tensor, bias: number): Tensor {
  return tf.add(logits, tf.tensor1d(Array<number>(logits.shape[1]!).fill(bias).with(0, 0)));
}

/** Gives every position class 0, "none", and then each listed position its class. */
export function writeClasses(
  tags: Float32Array,
  width: number,
  classes: [position: number, tag: number][],
): void {
  for (let row = 0; row < tags.length; row += width) tags[row] = 1;
  for (const [position, tag] of classes)
    tags.fill(0, position * width, (position + 1) * width)[position * width + tag] = 1;
}

/** The positions whose best class beats "none" by the threshold. At 0.5 that is the plain argmax. */
export function readClasses(
  logits: Float32Array,
  width: number,
  threshold: number,
): { position: number; tag: number; score: number }[] {
  const found = [];
  for (let position = 1; (position + 1) * width < logits.length; position++) {
    const none = position * width;
    let tag = 1;
    for (let other = 2; other < width; other++) if (logits[none + other] > logits[none + tag]) tag = other;
    const score = sigmoid(logits[none + tag] - logits[none]);
    if (score > threshold) found.push({ position, tag, score });
  }
  return found;
}

const [BEGIN, INSIDE] = [1, 2];

export const bioScheme: Scheme = {
  width: 3,
  withBias: withClassBias,
  writeTargets(tags, spans) {
    const insides = spans.flatMap(({ range: [first, last] }) =>
      Array.from({ length: last - first }, (_, step): [number, number] => [first + 1 + step, INSIDE]),
    );
    writeClasses(tags, 3, [...insides, ...spans.map(({ range }): [number, number] => [range[0], BEGIN])]);
  },
  loss: (logits, { tags, weights }) => softmaxCrossEntropy(logits, tags, weights),
  decode(logits, { threshold }) {
    const spans: Scored[] = [];
    for (const { position, tag, score } of readClasses(logits, 3, threshold)) {
      const open = spans.at(-1);
      if (tag === BEGIN) spans.push({ range: [position, position], label: 0, score });
      else if (open?.range[1] === position - 1) open.range[1] = position;
    }
    return spans;
  },
};

/** The part of a packed [rows, width] matrix that belongs to one sequence. */
export function sliceOf(
  values: Float32Array,
  { offsets, lengths }: Rows,
  sequence: number,
  width: number,
): Float32Array {
  return values.subarray(offsets[sequence] * width, (offsets[sequence] + lengths[sequence]) * width);
}

/** `gold` has an entry for each sequence. */
export function targetsOf(
  { width, writeTargets }: Pick<Scheme, 'width' | 'writeTargets'>,
  rows: Rows,
  gold: Gold[],
  average: TrainSpec['lossAverage'],
): Targets {
  const tags = new Float32Array(rows.size.value * width);
  gold.forEach(({ spans }, sequence) => writeTargets(sliceOf(tags, rows, sequence, width), spans));
  const weights = floatPerRow(rows, (sequence, position) => {
    const { spans, isPartial } = gold[sequence];
    if (isPartial && !spans.some(({ range }) => range[0] <= position && position <= range[1])) return 0;
    return 1 / (average === 'token' ? rows.count : rows.lengths[sequence] * rows.lengths.length);
  });
  return { tags: floats(tags, rows.size, width), weights };
}

/** The spans of each sequence. */
export function decodeRows(scheme: Scheme, rows: Rows, { values }: Matrix, decoding: Decoding): Scored[][] {
  return rows.lengths.map((_, sequence) =>
    scheme.decode(sliceOf(values, rows, sequence, scheme.width), decoding),
  );
}
