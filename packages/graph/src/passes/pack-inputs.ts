import { type Axis, leavesOf, Size } from '../feed.ts';
import { apply, constant, dtypes, placeholder, type Value } from '../node.ts';
import { INT } from '../ops/op.ts';
import type { Graph } from '../recording/record-graph.ts';

const FIRST = { int: 0 };
const int = (value: number): Value => constant(dtypes.int32, [], [value]);
const listOf = (values: Value[]): Value =>
  values.length === 0
    ? constant(dtypes.int32, [0], [])
    : apply('Pack', values, { T: INT, N: { int: values.length }, axis: FIRST });

/** Makes a graph take `packedInputsOf` its feed. */
export function packInputs(graph: Graph, example: unknown): void {
  const { fields, sizes } = leavesOf(example);
  const [sizeList, ...fed] = graph.inputs;
  const { node: lengths } = apply('Unpack', [sizeList], { T: INT, num: { int: sizes.length }, axis: FIRST });
  const lengthOf = (axis: Axis): Value =>
    axis instanceof Size ? { node: lengths, index: sizes.indexOf(axis) } : int(axis);

  const packed = (['int32', 'float32'] as const).map((dtype) => {
    const T = { type: dtypes[dtype] };
    const own = fields.filter((field) => field.dtype === dtype);
    const counts = own.map(({ axes }) =>
      axes.reduce<Value>((count, axis) => apply('Mul', [count, lengthOf(axis)], { T: INT }), int(1)),
    );
    const whole = placeholder(T.type, [-1]);
    const { node } = apply('SplitV', [whole, listOf(counts), int(0)], {
      T,
      Tlen: INT,
      num_split: { int: own.length },
    });
    own.forEach((field, index) => {
      const shaped = apply('Reshape', [{ node, index }, listOf(field.axes.map(lengthOf))], {
        T,
        Tshape: INT,
      });
      Object.assign(fed[fields.indexOf(field)].node, shaped.node);
    });
    return whole;
  });
  graph.inputs = [sizeList, ...packed];
}
