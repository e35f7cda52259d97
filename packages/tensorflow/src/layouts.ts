// How a training step stores a weight and its moments. Checkpoints and models have each whole, as it was asked for.
import { gather, op, FLOAT, INT, type Tensor, tf, type Weight } from '@birte/graph';

/** A piece, its gradient and its two moments stay in a processor's cache through one update. */
const PIECE_SIZE = 2 ** 21;

export interface Layout {
  /** The shape of each variable. */
  shapes: number[][];
  split(whole: Tensor): Tensor[];
  /** `start` is the weight as training found it, and nothing for a moment. */
  join(pieces: Tensor[], start?: Tensor): Tensor;
  /** Its gradient is never made whole. */
  isFactored?: boolean;
  needsStart?: boolean;
  isTransposed?: boolean;
}

const plain = ({ shape }: Weight): Layout => ({
  shapes: [shape],
  split: (whole) => [whole],
  join: ([whole]) => tf.clone(whole),
});

/** With AVX2, a product that walks down the columns of rows this long, or a multiple, runs at half speed. */
const CLASHING_ROW = 1024;

const transposed = ({ shape }: Weight): Layout => ({
  shapes: [shape.toReversed()],
  isTransposed: true,
  split: (whole) => [tf.transpose(whole)],
  join: ([stored]) => tf.transpose(stored),
});

/** A row that no batch reads has no gradient and no moments, so leaving it out is exact. */
function someRows({ shape }: Weight, rows: number[]): Layout {
  return {
    shapes: [[rows.length, shape[1]]],
    needsStart: true,
    split: (whole) => [gather(whole, tf.tensor1d(rows, 'int32'))],
    join([some], start = tf.zeros(shape)) {
      const places = tf.tensor2d(rows, [rows.length, 1], 'int32');
      return op('TensorScatterUpdate', [start, places, some], { T: FLOAT, Tindices: INT })[0];
    },
  };
}

function columnsInPieces({ shape: [rows, columns] }: Weight, count: number): Layout {
  // Rows that are a multiple of 16 numbers long all start on a cache line.
  const step = count === 1 ? columns : 16 * Math.ceil(columns / count / 16);
  const widths = Array.from({ length: Math.ceil(columns / step) }, (_, piece) =>
    Math.min(step, columns - piece * step),
  );
  return {
    shapes: widths.map((width) => [rows, width]),
    isFactored: true,
    split: (whole) => tf.split(whole, widths, 1),
    join: (pieces) => tf.concat(pieces, 1),
  };
}

export interface LayoutOptions {
  /** The only token ids that the batches have. They are then fed each id's place in this list. */
  tokens?: number[];
  /** The step runs op by op on a processor, and which kind. */
  processor?: 'avx2' | 'other';
}

export function layoutOf(weight: Weight, { tokens, processor }: LayoutOptions): Layout {
  if (weight.start.byToken && tokens) return someRows(weight, tokens);
  const pieces = Math.round(tf.util.sizeFromShape(weight.shape) / PIECE_SIZE);
  if (weight.isFactor && pieces > 1) return columnsInPieces(weight, processor ? pieces : 1);
  const [rows, columns] = weight.shape;
  return processor === 'avx2' && columns > rows && columns % CLASHING_ROW === 0
    ? transposed(weight)
    : plain(weight);
}

/** The variables that hold a weight. */
export function piecesOf(weight: Weight, { shapes }: Layout): Weight[] {
  return shapes.map((shape, piece) => ({ ...weight, name: `${weight.name}#${piece}`, shape }));
}
