import {
  type Fed,
  type Field,
  gather,
  identity,
  ints,
  lstm,
  matMul,
  type Scope,
  Size,
  type Tensor,
  tf,
} from '@birte/graph';
import { intPerRow, longest, type Rows } from '../rows.ts';

/** For each direction, the way from packed rows to a grid of [steps, sequences], and back. */
export type Timeline = Record<'forward' | 'backward', { toGrid: Field; toRows: Field }>;

/** Either direction starts every sequence at step 0, so padding comes last and reaches no real state. */
export function timelineOf(rows: Rows): Timeline {
  const [steps, sequences] = [longest(rows.lengths), Math.max(1, rows.lengths.length)].map(
    (needed) => new Size(rows.room(needed)),
  );
  const direction = (stepOf: (position: number, length: number) => number): Timeline['forward'] => {
    const grid = new Int32Array(steps.value * sequences.value);
    const toRows = intPerRow(rows, (sequence, position) => {
      const cell = stepOf(position, rows.lengths[sequence]) * sequences.value + sequence;
      grid[cell] = rows.offsets[sequence] + position;
      return cell;
    });
    return { toGrid: ints(grid, steps, sequences), toRows };
  };
  return {
    forward: direction((position) => position),
    backward: direction((position, length) => length - 1 - position),
  };
}

/** Some columns of a layer's input: `x`, or its rows `at`, which may repeat. */
export interface Columns {
  x: Tensor;
  at?: Tensor;
}

const picked = (x: Tensor, at: Tensor | undefined): Tensor => (at ? gather(x, at) : x);

/**
 * The input and kernel of an equal LSTM whose input has already been multiplied by its weights. That is one
 * large product in place of one for each step, and a row that repeats is multiplied once.
 */
function premultiplied(input: Columns[], kernel: Tensor, units: number): [Tensor, Tensor] {
  const blocks = tf.split(kernel, [...input.map(({ x }) => x.shape[1]!), units]);
  const gates = input.map(({ x, at }, index) => picked(matMul(x, blocks[index]), at));
  return [tf.addN(gates), tf.concat([identity(4 * units), blocks[input.length]])];
}

/** [rows, inputs] to [rows, width], half from each direction. */
export function bilstm(scope: Scope, input: Columns[], timeline: Fed<Timeline>, width: number): Tensor {
  const units = width / 2;
  const inputs = input.reduce((sum, { x }) => sum + x.shape[1]!, 0);
  const narrow =
    inputs <= 4 * units &&
    tf.concat(
      input.map(({ x, at }) => picked(x, at)),
      1,
    );
  const states = Object.entries(timeline).map(([name, { toGrid, toRows }]) => {
    const stored = scope
      .in(name)
      .weight('kernel', [inputs + units, 4 * units], { deviation: (3 * units) ** -0.5 });
    const bias = scope.in(name).weight('bias', [4 * units], { constant: 0 });
    const [x, kernel] = narrow ? [narrow, stored] : premultiplied(input, stored, units);
    return gather(tf.reshape(lstm(gather(x, toGrid), kernel, bias), [-1, units]), toRows);
  });
  return tf.concat(states, 1);
}
