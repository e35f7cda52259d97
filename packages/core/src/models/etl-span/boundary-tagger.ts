// ETL-Span's hierarchical boundary tagger: a BiLSTM that labels starts, and above it one that labels ends.
import type { NetworkSpec, TrainSpec } from '@birte/config';
import {
  type Compile,
  type Fed,
  type Field,
  type Matrix,
  type Scope,
  softmaxCrossEntropy,
  type Tensor,
  tf,
} from '@birte/graph';
import { bilstm, type Columns, type Timeline, timelineOf } from '../../layers/bilstm.ts';
import { dense } from '../../layers/dense.ts';
import { embed } from '../../layers/embedding.ts';
import {
  addTag,
  type Decoding,
  type Gold,
  pairTags,
  readClasses,
  type Scored,
  sliceOf,
  type Tagged,
  type TagScores,
  type Targets,
  targetsOf,
  withClassBias,
  writeClasses,
} from '../../layers/tagging.ts';
import { carried, intPerRow, type Rows } from '../../rows.ts';

/** The width of a distance's embedding. */
export const DISTANCE_WIDTH = 20;
/** Distances from the latest start run from 0 to 10. This one stands for further, or no start. */
const FAR = 11;

/** The start layer reads both, and the end layer reads `context` again. */
export interface TaggerInputs {
  tokens: Columns;
  context: Columns[];
}

export interface BoundaryTargets {
  timeline: Timeline;
  distances: Field;
  starts: Targets;
  ends: Targets;
}

export interface BoundaryTagger {
  targets(rows: Rows, gold: Gold[], average: TrainSpec['lossAverage']): BoundaryTargets;
  loss(scope: Scope, inputs: TaggerInputs, targets: Fed<BoundaryTargets>): Tensor;
  /** The end layer needs the decoded starts, so inference is two graphs. */
  predictor<Feed>(
    compile: Compile,
    inputsOf: (scope: Scope, feed: Fed<Feed>) => TaggerInputs,
  ): (feed: Feed, rows: Rows, decoding: Decoding) => Promise<Scored[][]>;
}

function distancesFrom(rows: Rows, starts: Set<number>[]): Field {
  let distance = FAR;
  return intPerRow(
    rows,
    (sequence, position) =>
      (distance = starts[sequence].has(position) ? 0 : position === 0 ? FAR : Math.min(distance + 1, FAR)),
  );
}

export function boundaryTagger(
  name: string,
  labels: number,
  width: number,
  bias: number,
  { dropout, initialDeviation: deviation }: NetworkSpec,
): BoundaryTagger {
  const classes = 1 + labels;

  function layer(
    scope: Scope,
    input: Columns[],
    timeline: Fed<Timeline>,
  ): { states: Tensor; logits: Tensor } {
    const states = scope.dropout(bilstm(scope.in('bilstm'), input, timeline, width), dropout);
    return { states, logits: withClassBias(dense(scope.in('tagger'), states, classes, { deviation }), bias) };
  }
  const startLayer = (
    scope: Scope,
    { tokens, context }: TaggerInputs,
    timeline: Fed<Timeline>,
  ): ReturnType<typeof layer> => layer(scope.in(`${name}.start`), [tokens, ...context], timeline);
  function endLogits(
    scope: Scope,
    startStates: Tensor,
    { context }: TaggerInputs,
    distances: Tensor,
    timeline: Fed<Timeline>,
  ): Tensor {
    const distance = embed(scope.in(`${name}.distance`), distances, [FAR + 1, DISTANCE_WIDTH], 1);
    return layer(scope.in(`${name}.end`), [{ x: startStates }, ...context, { x: distance }], timeline).logits;
  }

  function tagScoresOf({ values }: Matrix, rows: Rows, threshold: number): TagScores[] {
    return rows.lengths.map((_, sequence) => {
      const scores: TagScores = new Map();
      for (const { position, tag, score } of readClasses(
        sliceOf(values, rows, sequence, classes),
        classes,
        threshold,
      ))
        addTag(scores, tag - 1, position, score);
      return scores;
    });
  }

  return {
    targets(rows, gold, average) {
      const [starts, ends] = [0, 1].map((end) => {
        const writeTargets = (tags: Float32Array, own: Tagged[]): void =>
          writeClasses(
            tags,
            classes,
            own.map(({ range, label }) => [range[end], 1 + label]),
          );
        return targetsOf({ width: classes, writeTargets }, rows, gold, average);
      });
      const distances = distancesFrom(
        rows,
        gold.map(({ spans }) => new Set(spans.map(({ range }) => range[0]))),
      );
      return { timeline: timelineOf(rows), distances, starts, ends };
    },

    loss(scope, inputs, { timeline, distances, starts, ends }) {
      const { states, logits } = startLayer(scope, inputs, timeline);
      const endScores = endLogits(scope, states, inputs, distances, timeline);
      return tf.add(
        softmaxCrossEntropy(logits, starts.tags, starts.weights),
        softmaxCrossEntropy(endScores, ends.tags, ends.weights),
      );
    },

    predictor<Feed>(compile: Compile, inputsOf: (scope: Scope, feed: Fed<Feed>) => TaggerInputs) {
      const tagStarts = compile<{ feed: Feed; timeline: Timeline }>(
        `${name}.start`,
        (scope, { feed, timeline }) => startLayer(scope, inputsOf(scope, feed), timeline),
      );
      const tagEnds = compile<{ feed: Feed; states: Field; distances: Field; timeline: Timeline }>(
        `${name}.end`,
        (scope, { feed, states, distances, timeline }) => ({
          logits: endLogits(scope, states, inputsOf(scope, feed), distances, timeline),
        }),
      );
      return async (feed: Feed, rows: Rows, { threshold, decoder }: Decoding) => {
        const timeline = timelineOf(rows);
        const first = await tagStarts({ feed, timeline });
        const starts = tagScoresOf(first.logits, rows, threshold);
        const distances = distancesFrom(
          rows,
          starts.map((scores) => new Set([...scores.values()].flatMap((positions) => [...positions.keys()]))),
        );
        const states = carried(first.states, rows.size);
        const ends = tagScoresOf(
          (await tagEnds({ feed, states, distances, timeline })).logits,
          rows,
          threshold,
        );
        return starts.map((scores, sequence) => pairTags(scores, ends[sequence], decoder));
      };
    },
  };
}
