// Picking and pooling rows. With these, tokens stay packed and no work is spent on padding.
import type { Tensor } from '@tensorflow/tfjs-core';
import { tf } from '../tfjs.ts';
import { FLOAT, INT, op, withGradient } from './op.ts';

function take(x: Tensor, rows: Tensor): Tensor {
  return op('GatherV2', [x, rows, 0], { Tparams: FLOAT, Tindices: INT, Taxis: INT })[0];
}

function pool(kind: 'Sum' | 'Max', x: Tensor, groups: Tensor, count: number): Tensor {
  return op(`UnsortedSegment${kind}`, [x, groups, count], {
    T: FLOAT,
    Tindices: INT,
    Tnumsegments: INT,
  })[0];
}

/** [n, ...rest] at rows of any shape gives [...rows.shape, ...rest]. */
export function gather(x: Tensor, rows: Tensor): Tensor {
  return withGradient(
    [x],
    () => ({ value: take(x, rows), saved: [rows] }),
    (dy, [rows]) => [pool('Sum', dy, rows, x.shape[0])],
  );
}

/** The maximum over the rows of each group, none of which may be empty. Ties share the gradient. */
export function maxByGroup(x: Tensor, groups: Tensor, count: number): Tensor {
  return withGradient(
    [x],
    () => {
      const value = pool('Max', x, groups, count);
      return { value, saved: [x, value, groups] };
    },
    (dy, [x, maxima, groups]) => {
      const isMaximum = tf.cast(tf.equal(x, take(maxima, groups)), 'float32');
      return [tf.mul(isMaximum, take(tf.div(dy, pool('Sum', isMaximum, groups, count)), groups))];
    },
  );
}
