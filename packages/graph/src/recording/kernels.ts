// Each tfjs kernel that can be recorded, as the op that it stands for.
import type { Tensor } from '@tensorflow/tfjs-core';
import { type Attribute, dtypes } from '../node.ts';
import { INT, OP_KERNEL, type OpCall, type Operand } from '../ops/op.ts';
import { tf } from '../tfjs.ts';

type Dtype = keyof typeof dtypes;

/** What tfjs gives these kernels beside their tensors. */
interface Settings {
  axis: number;
  keepDims: boolean;
  shape: number[];
  perm: number[];
  dtype: Dtype;
  value: number;
  numOrSizeSplits: number | number[];
}

export type Kernel = (inputs: Tensor[], settings: Settings) => Omit<OpCall, 'outputs'>;

const typeOf = ({ dtype }: { dtype: string }): Attribute => ({ type: dtypes[dtype as Dtype] });
const axisOf = (axis: number, x: Tensor): number => (axis + x.rank) % x.rank;

/** An op whose type is that of its first operand. */
function call(name: string, operands: Operand[], attributes: OpCall['attributes'] = {}): ReturnType<Kernel> {
  return { name, operands, attributes: { T: typeOf(operands[0] as Tensor), ...attributes } };
}

const ELEMENTWISE =
  'Add Sub RealDiv Maximum Minimum Equal GreaterEqual Neg Exp Log Erf Sigmoid Tanh Sqrt Rsqrt Square Softplus ZerosLike';

const reduction =
  (name: string): Kernel =>
  ([x], { axis, keepDims }) =>
    call(name, [x, tf.util.parseAxisParam(axis, x.shape)], { Tidx: INT, keep_dims: { bool: keepDims } });

export const kernels: Record<string, Kernel> = {
  ...Object.fromEntries(
    ELEMENTWISE.split(' ').map((name): [string, Kernel] => [name, (inputs) => call(name, inputs)]),
  ),
  [OP_KERNEL]: (_, settings) => settings as unknown as OpCall,
  Multiply: (inputs) => call('Mul', inputs),
  AddN: (inputs) => call('AddN', inputs, { N: { int: inputs.length } }),
  Softmax: (inputs) => call('Softmax', inputs),
  Sum: reduction('Sum'),
  Mean: reduction('Mean'),
  Reshape: ([x], { shape }) => call('Reshape', [x, shape], { Tshape: INT }),
  Transpose: ([x], { perm }) => call('Transpose', [x, perm], { Tperm: INT }),
  Pack: (inputs, { axis }) => call('Pack', inputs, { N: { int: inputs.length }, axis: { int: axis } }),
  Unpack: ([x], { axis }) =>
    call('Unpack', [x], { num: { int: x.shape.at(axis)! }, axis: { int: axisOf(axis, x) } }),
  Concat: (inputs, { axis }) => call('ConcatV2', [...inputs, axis], { N: { int: inputs.length }, Tidx: INT }),
  SplitV([x], { numOrSizeSplits, axis }) {
    const [along] = tf.util.parseAxisParam(axis, x.shape);
    const lengths = tf.backend_util.prepareSplitSize(x, numOrSizeSplits, along);
    return call('SplitV', [x, lengths, along], { num_split: { int: lengths.length }, Tlen: INT });
  },
  Cast: ([x], settings) => ({
    name: 'Cast',
    operands: [x],
    attributes: { SrcT: typeOf(x), DstT: typeOf(settings) },
  }),
  Fill: (_, { shape, value, dtype }) => ({
    name: 'Fill',
    operands: [shape, tf.scalar(value, dtype as 'float32')],
    attributes: { T: typeOf({ dtype }), index_type: INT },
  }),
};
