// A recorded graph as an ONNX graph. Only what the outputs depend on is lowered.
import { type Graph, leavesOf, type Node, type Value, type Weight } from '@birte/graph';
import { INPUT, OUTPUT } from '../reading/ports.ts';
import type { Arithmetic } from './arithmetic.ts';
import type { Builder } from './builder.ts';
import { types } from './protobuf.ts';
import { type Lowering, onnxTypes } from './rule.ts';
import { rules } from './rules.ts';

/** One of a model's graphs, with a feed that it was recorded for. */
export interface Stage {
  graph: Graph;
  feed: unknown;
}

export type ReadWeight = (weight: Weight) => Float32Array;

export function lower({ graph, feed }: Stage, read: ReadWeight, arithmetic: Arithmetic, onnx: Builder): void {
  const { fields, sizes, names } = leavesOf(feed);
  const [sizeVector, ...placeholders] = graph.inputs.map(({ node }) => node);
  const weights = new Map(graph.variables.map(({ read, weight }) => [read, weight]));
  const lowered = new Map<Node, string[]>();

  function portOf({ node, index }: Value, name: string): Parameters<Builder['input']>[0] {
    const { dtype, shape } = node.outputs![index];
    return { name, type: onnxTypes[dtype], shape };
  }

  function tensor(value: Value): string {
    const { node, index } = value;
    // Each size is an input of its own, so that every input goes by a name and none by its place.
    if (node.inputs[0]?.node === sizeVector)
      return onnx.input({ name: INPUT + names.get(sizes[index]), type: types.int32, shape: [] });
    if (placeholders.includes(node))
      return onnx.input(portOf(value, INPUT + names.get(fields[placeholders.indexOf(node)])));
    const whole = node.composite ?? node;
    const rule = rules[whole.op];
    if (!rule) throw new Error(`${whole.op} cannot be exported yet. Add it to lowering/rules.ts.`);
    return lowered.getOrInsertComputed(node, () => {
      const outputs = rule(whole, lowering);
      return Array.isArray(outputs) ? outputs : [outputs];
    })[index];
  }

  const lowering: Lowering = {
    onnx,
    arithmetic,
    tensor,
    stored({ node }) {
      const weight = weights.get(node);
      return weight && { name: weight.name, shape: weight.shape, read: () => read(weight) };
    },
  };
  for (const [name, value] of Object.entries(graph.outputs))
    onnx.output(tensor(value), portOf(value, OUTPUT + name));
}
