// The output shapes and types of the ops that can be recorded, so that recording computes nothing.
import { tf } from '../tfjs.ts';
import { dtypes, type TensorType } from '../node.ts';

export interface Known extends TensorType {
  /** Known for constants. */
  values?: number[];
}

type Attributes = Record<string, unknown>;
type Rule = (inputs: Known[], attributes: Attributes) => Known[];

function known({ values }: Known): number[] {
  if (!values) throw new Error('A shape or an axis must be a constant in a compiled function.');
  return values;
}

const like = ({ dtype }: Known, shape: number[]): Known => ({ dtype, shape });
const axisOf = (axis: number, { shape }: Known): number => (axis + shape.length) % shape.length;
const broadcastShape = (a: number[], b: number[]): number[] =>
  tf.backend_util.assertAndGetBroadcastShape(a, b);

const same: Rule = ([x]) => [like(x, x.shape)];
const broadcast: Rule = ([a, b]) => [like(a, broadcastShape(a.shape, b.shape))];
const compare: Rule = ([a, b]) => [{ dtype: dtypes.bool, shape: broadcastShape(a.shape, b.shape) }];
const segment: Rule = ([x, ids, count]) => [like(x, [known(count)[0], ...x.shape.slice(ids.shape.length)])];

const reduce: Rule = ([x, axes], { keep_dims }) => {
  const reduced = known(axes).map((axis) => axisOf(axis, x));
  return [
    like(
      x,
      x.shape.flatMap((length, axis) => (reduced.includes(axis) ? (keep_dims ? [1] : []) : [length])),
    ),
  ];
};

function product(a: Known, b: Known, transposeA: unknown, transposeB: unknown): Known[] {
  const shape = broadcastShape(a.shape.slice(0, -2), b.shape.slice(0, -2));
  return [
    like(a, [
      ...shape,
      ...(transposeA ? a.shape.slice(-1) : a.shape.slice(-2, -1)),
      ...(transposeB ? b.shape.slice(-2, -1) : b.shape.slice(-1)),
    ]),
  ];
}

const each = (ops: string, rule: Rule): Record<string, Rule> =>
  Object.fromEntries(ops.split(' ').map((op) => [op, rule]));

const rules: Record<string, Rule> = {
  ...each(
    'Identity Neg Exp Log Erf Sigmoid Tanh Sqrt Rsqrt Square Softplus Softmax LogSoftmax BiasAdd AddN ZerosLike',
    same,
  ),
  ...each('Add AddV2 Sub Mul RealDiv Maximum Minimum', broadcast),
  ...each('Equal GreaterEqual', compare),
  ...each('Sum Mean', reduce),
  ...each('UnsortedSegmentSum UnsortedSegmentMax', segment),
  ...each('ResourceApplyAdam AssignVariableOp', () => []),
  Placeholder: (_, { dtype, shape }) => [{ dtype: dtype as number, shape: shape as number[] }],
  VarHandleOp: () => [{ dtype: dtypes.resource, shape: [] }],
  ReadVariableOp: (_, { dtype, _shape }) => [{ dtype: dtype as number, shape: _shape as number[] }],
  Cast: ([x], { DstT }) => [{ dtype: DstT as number, shape: x.shape }],
  Fill: ([shape, value]) => [like(value, known(shape))],
  StatelessRandomUniform: ([shape]) => [{ dtype: dtypes.float32, shape: known(shape) }],
  Diag: ([x]) => [like(x, [...x.shape, ...x.shape])],
  L2Loss: ([x]) => [like(x, [])],
  BiasAddGrad: ([x]) => [like(x, x.shape.slice(-1))],
  Reshape: ([x, shape]) => [
    like(x, tf.util.inferFromImplicitShape(known(shape), tf.util.sizeFromShape(x.shape))),
  ],
  Transpose: ([x, order]) => [
    like(
      x,
      known(order).map((axis) => x.shape[axis]),
    ),
  ],
  GatherV2: ([x, rows]) => [like(x, [...rows.shape, ...x.shape.slice(1)])],
  MatMul: ([a, b], { transpose_a, transpose_b }) => product(a, b, transpose_a, transpose_b),
  BatchMatMulV2: ([a, b], { adj_x, adj_y }) => product(a, b, adj_x, adj_y),
  Pack: (parts, { axis }) => [like(parts[0], parts[0].shape.toSpliced(axis as number, 0, parts.length))],
  Unpack: ([x], { num, axis }) =>
    Array.from({ length: num as number }, () => like(x, x.shape.toSpliced(axis as number, 1))),
  SplitV: ([x, lengths, axis]) =>
    known(lengths).map((length) => like(x, x.shape.with(known(axis)[0], length))),
  ConcatV2(inputs) {
    const parts = inputs.slice(0, -1);
    const axis = axisOf(known(inputs[parts.length])[0], parts[0]);
    return [
      like(
        parts[0],
        parts[0].shape.with(
          axis,
          parts.reduce((sum, part) => sum + part.shape[axis], 0),
        ),
      ),
    ];
  },
  BlockLSTMV2: ([, x, state]) => Array.from({ length: 7 }, () => like(x, [x.shape[0], ...state.shape])),
  BlockLSTMGradV2: (inputs) => inputs.slice(1, 9).map((input) => like(input, input.shape)),
};

export function inferOutputs(op: string, inputs: Known[], attributes: Attributes): Known[] {
  if (!rules[op])
    throw new Error(`${op} cannot be compiled yet. Add its output shape to recording/shapes.ts.`);
  return rules[op](inputs, attributes);
}
