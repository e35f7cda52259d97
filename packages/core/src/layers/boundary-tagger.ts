// ETL-Span's hierarchical boundary tagger: a BiLSTM that labels starts, and above it one that labels ends.
import type { NetworkSpec, TrainSpec } from '@birte/config';
import {
  type Compile,
  type Fed,
  type Field,
  type Scope,
  softmaxCrossEntropy,
  type Tensor,
  tf,
} from '@birte/tensor';
import { carried, intPerRow, type Rows } from '../rows.ts';
import { bilstm, type Columns, type Timeline, timelineOf } from './bilstm.ts';
import { dense } from './dense.ts';
import { embed } from './embedding.ts';
import {
  addMark,
  type Decoding,
  leanToNone,
  markClasses,
  type Marks,
  pairMarks,
  readClasses,
  type Scored,
  sliceOf,
  type Tagged,
  type Targets,
  targetsOf,
} from './tagging.ts';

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
  targets(rows: Rows, spans: Tagged[][], average: TrainSpec['lossAverage']): BoundaryTargets;
  loss(scope: Scope, inputs: TaggerInputs, targets: Fed<BoundaryTargets>): Tensor;
  /** The end layer needs the decoded starts, so inference is two graphs. */
  predictor<Feed>(
    compile: Compile,
    inputsOf: (scope: Scope, feed: Fed<Feed>) => TaggerInputs,
  ): (feed: Feed, rows: Rows, decoding: Decoding) => Scored[][];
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
    return { states, logits: leanToNone(dense(scope.in('tagger'), states, classes, { deviation }), bias) };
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

  function marksOf(logits: Tensor, rows: Rows, threshold: number): Marks[] {
    const values = logits.dataSync<'float32'>();
    return rows.lengths.map((_, sequence) => {
      const marks: Marks = new Map();
      for (const { position, tag, score } of readClasses(
        sliceOf(values, rows, sequence, classes),
        classes,
        threshold,
      ))
        addMark(marks, tag - 1, position, score);
      return marks;
    });
  }

  return {
    targets(rows, spans, average) {
      const [starts, ends] = [0, 1].map((end) => {
        const mark = (tags: Float32Array, own: Tagged[]): void =>
          markClasses(
            tags,
            classes,
            own.map(({ range, label }) => [range[end], 1 + label]),
          );
        return targetsOf({ width: classes, mark }, rows, spans, average);
      });
      const distances = distancesFrom(
        rows,
        spans.map((own) => new Set(own.map(({ range }) => range[0]))),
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
      const tagStarts = compile<{ feed: Feed; timeline: Timeline }>((scope, { feed, timeline }) =>
        startLayer(scope, inputsOf(scope, feed), timeline),
      );
      const tagEnds = compile<{ feed: Feed; states: Field; distances: Field; timeline: Timeline }>(
        (scope, { feed, states, distances, timeline }) => ({
          logits: endLogits(scope, states, inputsOf(scope, feed), distances, timeline),
        }),
      );
      return (feed: Feed, rows: Rows, { threshold, decoder }: Decoding) => {
        const timeline = timelineOf(rows);
        const first = tagStarts({ feed, timeline });
        const starts = marksOf(first.logits, rows, threshold);
        const distances = distancesFrom(
          rows,
          starts.map((marks) => new Set([...marks.values()].flatMap((positions) => [...positions.keys()]))),
        );
        const states = carried(first.states, rows.size);
        const ends = marksOf(tagEnds({ feed, states, distances, timeline }).logits, rows, threshold);
        return starts.map((marks, sequence) => pairMarks(marks, ends[sequence], decoder));
      };
    },
  };
}
