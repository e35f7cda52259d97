import { constantOf, dtypes, type Node, type Value } from '@birte/graph';
import type { Arithmetic, Stored } from './arithmetic.ts';
import type { Builder } from './builder.ts';
import { types } from './protobuf.ts';

export interface Lowering {
  onnx: Builder;
  arithmetic: Arithmetic;
  /** Lowers a value, and all that it depends on. */
  tensor(value: Value): string;
  /** The weight that a value is, if it is one. */
  stored(value: Value): Stored | undefined;
}

/** Gives the ONNX tensor of each of a node's outputs. */
export type Rule = (node: Node, lowering: Lowering) => string | string[];

export const onnxTypes: Record<number, number> = {
  [dtypes.float32]: types.float32,
  [dtypes.int32]: types.int32,
  [dtypes.int64]: types.int64,
  [dtypes.bool]: types.bool,
};

/** The value of an attribute, with false as 0 and true as 1. */
export const setting = ({ attributes }: Node, name: string): number =>
  Number(Object.values(attributes[name] ?? { absent: 0 })[0]);

export const shapeOf = ({ node, index }: Value): number[] => node.outputs![index].shape;

/** Axes and permutations are always constants. */
export const valuesOf = ({ node }: Value): number[] => constantOf(node)!.values;
