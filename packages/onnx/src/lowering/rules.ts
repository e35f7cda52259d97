// Each op that inference can record, as ONNX.
import { constantOf, dtypes, type Value } from '@birte/graph';
import { lstm } from './lstm.ts';
import { productRules } from './products.ts';
import { types } from './protobuf.ts';
import { type Lowering, onnxTypes, type Rule, setting, shapeOf, valuesOf } from './rule.ts';
import { transformerRules } from './transformer.ts';

const renamed =
  (op: string): Rule =>
  ({ inputs }, { onnx, tensor }) =>
    onnx.add(op, inputs.map(tensor));

const SAME_NAME = 'Add Sub Mul Equal Neg Exp Log Erf Sigmoid Tanh Sqrt Softplus Softmax LogSoftmax';
const OTHER_NAME = {
  AddV2: 'Add',
  AddN: 'Sum',
  RealDiv: 'Div',
  Maximum: 'Max',
  Minimum: 'Min',
  GreaterEqual: 'GreaterOrEqual',
};

/** ONNX takes shapes, axes and some indices only as int64. */
const wide = (value: Value, { onnx, tensor }: Lowering): string => onnx.cast(tensor(value), types.int64);

const reduction =
  (op: string): Rule =>
  (node, { onnx, tensor }) =>
    onnx.add(op, [tensor(node.inputs[0]), onnx.lengths(valuesOf(node.inputs[1]))], {
      keepdims: setting(node, 'keep_dims'),
    });

/** Pools the rows of [rows, width] by group. */
const segments =
  (reduction: string, start: number): Rule =>
  ({ inputs: [x, groups, count] }, lowering) => {
    const { onnx, tensor } = lowering;
    const width = onnx.lengths(shapeOf(x).slice(1));
    const shape = onnx.add('Concat', [onnx.reshape(wide(count, lowering), [1]), width], { axis: 0 });
    const empty = onnx.add('Expand', [onnx.constant(Float32Array.of(start)), shape]);
    const indices = onnx.add('Expand', [onnx.reshape(wide(groups, lowering), [-1, 1]), width]);
    return onnx.add('ScatterElements', [empty, indices, tensor(x)], { reduction });
  };

export const rules: Record<string, Rule | undefined> = {
  ...Object.fromEntries(SAME_NAME.split(' ').map((op) => [op, renamed(op)])),
  ...Object.fromEntries(Object.entries(OTHER_NAME).map(([op, name]) => [op, renamed(name)])),
  ...productRules,
  ...transformerRules,
  BlockLSTMV2: lstm,
  Sum: reduction('ReduceSum'),
  Mean: reduction('ReduceMean'),
  UnsortedSegmentSum: segments('add', 0),
  UnsortedSegmentMax: segments('max', -Infinity),
  Identity: ({ inputs: [x] }, { tensor }) => tensor(x),
  Cast: (node, { onnx, tensor }) => onnx.cast(tensor(node.inputs[0]), onnxTypes[setting(node, 'DstT')]),

  Const(node, { onnx }) {
    const { dtype, shape, values } = constantOf(node)!;
    if (dtype === dtypes.float32) return onnx.constant(Float32Array.from(values), shape);
    return onnx.cast(onnx.constant(Int32Array.from(values), shape), onnxTypes[dtype]);
  },
  ReadVariableOp: (node, { onnx, arithmetic, stored }) =>
    arithmetic.weight(onnx, stored({ node, index: 0 })!),
  Fill: ({ inputs: [shape, value] }, lowering) =>
    lowering.onnx.add('Expand', [lowering.tensor(value), wide(shape, lowering)]),
  Diag({ inputs: [diagonal] }, { onnx, tensor }) {
    const [width] = shapeOf(diagonal);
    const square = onnx.add('Expand', [tensor(diagonal), onnx.lengths([width, width])]);
    return onnx.add('Trilu', [onnx.add('Trilu', [square], { upper: 0 })]);
  },

  GatherV2({ inputs: [x, rows] }, { onnx, arithmetic, tensor, stored }) {
    const table = stored(x);
    return table ? arithmetic.rows(onnx, table, tensor(rows)) : onnx.add('Gather', [tensor(x), tensor(rows)]);
  },
  Reshape({ inputs: [x, shape], outputs }, lowering) {
    const { onnx, tensor } = lowering;
    const known = outputs![0].shape;
    return known.filter((length) => length < 0).length <= 1
      ? onnx.reshape(tensor(x), known)
      : onnx.add('Reshape', [tensor(x), wide(shape, lowering)]);
  },
  Transpose: ({ inputs: [x, order] }, { onnx, tensor }) =>
    onnx.add('Transpose', [tensor(x)], { perm: valuesOf(order) }),
  ConcatV2: ({ inputs }, { onnx, tensor }) =>
    onnx.add('Concat', inputs.slice(0, -1).map(tensor), { axis: valuesOf(inputs.at(-1)!)[0] }),
  SplitV({ inputs: [x, parts, axis] }, { onnx, tensor }) {
    const lengths = valuesOf(parts);
    return onnx.addMany(
      'Split',
      [tensor(x), onnx.lengths(lengths)],
      { axis: valuesOf(axis)[0] },
      lengths.length,
    );
  },
  Pack(node, { onnx, tensor }) {
    const axis = setting(node, 'axis');
    const parts = node.inputs.map((part) => onnx.add('Unsqueeze', [tensor(part), onnx.lengths([axis])]));
    return onnx.add('Concat', parts, { axis });
  },
  Unpack: (node, { onnx, tensor }) =>
    Array.from({ length: setting(node, 'num') }, (_, index) =>
      onnx.add('Gather', [tensor(node.inputs[0]), onnx.constant(Int32Array.of(index), [])], {
        axis: setting(node, 'axis'),
      }),
    ),
};
