// A tfjs backend that notes each op, works out its shape, and computes nothing.
import type * as Tfjs from '@tensorflow/tfjs-core';
import { constant, dtypes, type Node, type Value } from '../node.ts';
import { OP_KERNEL, type OpCall, type Operand } from '../ops/op.ts';
import { setTfjs, tf } from '../tfjs.ts';
import { type Kernel, kernels } from './kernels.ts';
import { inferOutputs, type Known } from './shapes.ts';
import { Length, lengthOf } from './stand-ins.ts';

const BACKEND = 'birte-recorder';

export interface Recording<Result> {
  /** In the order in which they were made, so inputs come first. */
  nodes: Node[];
  /** The nodes that have no output: they are there to change a variable. */
  effects: Node[];
  result: Result;
}

/** All that the recorder knows of a tensor is in its id. */
interface Recorded extends Known {
  value: Value;
}

let current: Omit<Recording<never>, 'result'>;
let primes: number[];

function recordConstant(dtype: number, shape: number[], values: number[]): Recorded {
  const value = constant(dtype, shape, values.map(Number));
  value.node.outputs = [{ dtype, shape }];
  current.nodes.push(value.node);
  return { dtype, shape, values, value };
}

function lookUp(operand: Operand): Recorded {
  if (typeof operand === 'bigint') return recordConstant(dtypes.int64, [], [Number(operand)]);
  if (typeof operand === 'number' || operand instanceof Length)
    return recordConstant(dtypes.int32, [], [operand as number]);
  if (Array.isArray(operand)) return recordConstant(dtypes.int32, [operand.length], [...operand]);
  if ('value' in operand.dataId) return operand.dataId as Recorded;
  throw new Error('A compiled function used a tensor from outside. Feed it, or make it a weight.');
}

function recordOp({ name, operands, attributes }: Omit<OpCall, 'outputs'>): Tfjs.TensorInfo[] {
  const inputs = operands.map(lookUp);
  const settings = Object.entries(attributes).map(([key, attribute]) => [key, Object.values(attribute)[0]]);
  const outputs = inferOutputs(name, inputs, Object.fromEntries(settings));
  // The one op that makes a length of its own, from its -1.
  if (name === 'Reshape')
    outputs[0].shape = outputs[0].shape.map((length) => lengthOf(Number(length), primes));
  const node: Node = {
    op: name,
    inputs: inputs.map(({ value }) => value),
    attributes: { ...attributes },
    outputs: outputs.map(({ dtype, shape }) => ({ dtype, shape: shape.map(Number) })),
  };
  current.nodes.push(node);
  if (outputs.length === 0) {
    // Changes to one variable keep their order.
    node.after = current.effects.filter((earlier) => earlier.inputs[0] === node.inputs[0]);
    current.effects.push(node);
  }
  return outputs.map(({ dtype, shape }, index) => ({
    dataId: { dtype, shape, value: { node, index } } satisfies Recorded,
    shape,
    dtype: dtype === dtypes.int32 ? 'int32' : dtype === dtypes.bool ? 'bool' : 'float32',
  }));
}

function newBackend(): Tfjs.KernelBackend {
  return Object.assign(new tf.KernelBackend(), {
    write: (values: ArrayLike<number>, shape: number[], dtype: keyof typeof dtypes) =>
      recordConstant(dtypes[dtype], shape, Array.from(values)),
    readSync() {
      throw new Error('A compiled function cannot read the values of a tensor.');
    },
    numDataIds: () => 0,
    disposeData: () => true,
    memory: () => ({ unreliable: true }),
  });
}

/** Gives model code its tfjs: the core alone for inference, or one with gradients for training. */
export function useTfjs(tfjs: typeof Tfjs): void {
  setTfjs(tfjs);
  if (tf.findBackendFactory(BACKEND)) return;
  tf.registerBackend(BACKEND, newBackend, -1);
  const register = (kernelName: string, run: (...call: Parameters<Kernel>) => Tfjs.TensorInfo[]): void => {
    const isList = ['SplitV', 'Unpack', OP_KERNEL].includes(kernelName);
    const kernelFunc: Tfjs.KernelFunc = ({ inputs, attrs }) => {
      const outputs = run(Object.values(inputs) as Tfjs.Tensor[], attrs as never);
      return isList ? outputs : outputs[0];
    };
    tf.registerKernel({ kernelName, backendName: BACKEND, kernelFunc });
  };
  for (const [name, kernel] of Object.entries(kernels))
    register(name, (...call) => recordOp(kernel(...call)));
  register('Identity', ([x]) => [{ dataId: { ...lookUp(x) }, shape: x.shape, dtype: x.dtype }]);
}

export const isRecording = (): boolean => tf.getBackend() === BACKEND;

/** The output that a tensor of the recording stands for. */
export const valueOf = (tensor: Tfjs.Tensor): Value => lookUp(tensor).value;

/** Holds back the op that gives the tensor until a change to a variable is done: the latest, or `ago` before it. */
export function afterEffect(tensor: Tfjs.Tensor, ago: number): Tfjs.Tensor {
  valueOf(tensor).node.after = current.effects.slice(-1 - ago, -ago || undefined);
  return tensor;
}

/** Runs tfjs code on the recorder, with these values for its sizes. The code must make all its tensors itself. */
export function record<Result>(sizes: number[], run: () => Result): Recording<Result> {
  const previous = tf.getBackend();
  primes = sizes;
  current = { nodes: [], effects: [] };
  // Both backends start synchronously, so each is set before its promise is returned.
  void tf.setBackend(BACKEND);
  try {
    let result: Result;
    tf.tidy(() => void (result = run()));
    return { ...current, result: result! };
  } finally {
    if (previous) void tf.setBackend(previous);
  }
}
