import type { Tensor } from '@tensorflow/tfjs-core';
import { type Executor, runtime, tf } from '../runtime.ts';
import { fromOpAttributes } from './attributes.ts';
import { constant, dtypes, type Node, type Value } from './node.ts';
import { inferOutputs, type Operand } from './shapes.ts';

export interface Recording<Result> {
  /** In the order in which they were made, so inputs come first. */
  nodes: Node[];
  /** The nodes that have no output: they are there to change a variable. */
  effects: Node[];
  result: Result;
}

/**
 * Runs tfjs code with a stand-in for the addon, which notes each op and computes nothing.
 * The code must make all its tensors itself; `valueOf` tells which output a tensor stands for.
 */
export function record<Result>(run: (valueOf: (tensor: Tensor) => Value) => Result): Recording<Result> {
  const nodes: Node[] = [];
  const effects: Node[] = [];
  const tensors: (Operand & { value: Value })[] = [];
  // The backend takes -1 for "no id", and never asks the addon to delete a negative one.
  const idOf = (tensor: (typeof tensors)[number]): number => -1 - tensors.push(tensor);
  const lookUp = (id: number): (typeof tensors)[number] => {
    if (id >= 0)
      throw new Error('A compiled function used a tensor from outside. Feed it, or make it a weight.');
    return tensors[-2 - id];
  };
  let fetched: Value | undefined;

  const recorder: Executor = {
    createTensor(shape, dtype, array) {
      // The addon spells an int64 as two int32s.
      const values = Array.from(array).slice(0, dtype === dtypes.int64 ? 1 : undefined);
      const value = constant(dtype, shape, values);
      nodes.push(value.node);
      return idOf({ shape, dtype, values, value });
    },
    executeOp(op, attributes, ids) {
      const inputs = ids.map(lookUp);
      if (op === 'Fetch') {
        fetched = inputs[0].value;
        return [];
      }
      const node: Node = {
        op,
        inputs: inputs.map(({ value }) => value),
        attributes: fromOpAttributes(attributes),
      };
      const outputs = inferOutputs(
        op,
        inputs,
        Object.fromEntries(attributes.map(({ name, value }) => [name, value])),
      );
      nodes.push(node);
      if (outputs.length === 0) {
        // Changes to one variable keep their order.
        node.after = effects.filter((earlier) => earlier.inputs[0] === node.inputs[0]);
        effects.push(node);
      }
      return outputs.map((output, index) => ({ ...output, id: idOf({ ...output, value: { node, index } }) }));
    },
    tensorDataSync() {
      throw new Error('A compiled function cannot read the values of a tensor.');
    },
    deleteTensor: () => undefined,
  };

  const { backend } = runtime;
  const addon = backend.binding;
  const valueOf = (tensor: Tensor): Value => {
    backend.executeMultipleOutputs('Fetch', [], [tensor], 0);
    return fetched as Value;
  };
  backend.binding = Object.create(addon, Object.getOwnPropertyDescriptors(recorder));
  try {
    let result: Result | undefined;
    tf.tidy(() => void (result = run(valueOf)));
    return { nodes, effects, result: result as Result };
  } finally {
    backend.binding = addon;
  }
}
