import { type Fed, type Field, gather, ints, lstm, type Scope, Size, type Tensor, tf } from '@birte/tensor';
import { intPerRow, longest, type Rows } from '../rows';

/** For each direction, the way from packed rows to a grid of [steps, sequences], and back. */
export type Timeline = Record<'forward' | 'backward', { toGrid: Field; toRows: Field }>;

/** Either direction starts every sequence at step 0, so padding comes last and reaches no real state. */
export function timelineOf(rows: Rows): Timeline {
  const [steps, sequences] = [new Size(longest(rows.lengths)), new Size(Math.max(1, rows.lengths.length))];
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

/** [rows, inputs] to [rows, width], half from each direction. */
export function bilstm(scope: Scope, x: Tensor, timeline: Fed<Timeline>, width: number): Tensor {
  const units = width / 2;
  const states = Object.entries(timeline).map(([name, { toGrid, toRows }]) => {
    const kernel = scope
      .in(name)
      .weight('kernel', [x.shape[1]! + units, 4 * units], { deviation: (3 * units) ** -0.5 });
    const bias = scope.in(name).weight('bias', [4 * units], { constant: 0 });
    return gather(tf.reshape(lstm(gather(x, toGrid), kernel, bias), [-1, units]), toRows);
  });
  return tf.concat(states, 1);
}
