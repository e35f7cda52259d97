// Writes an ONNX model file.
import protobuf from 'protobufjs';

/** The fields of ONNX's messages that we set. */
const SCHEMA = `
  syntax = "proto2";
  message Entry { optional string key = 1; optional string value = 2; }
  message Tensor {
    repeated int64 dims = 1; optional int32 type = 2; optional string name = 8; optional bytes bytes = 9;
    repeated Entry external = 13; optional int32 location = 14;
  }
  message Attribute {
    optional string name = 1; optional float float = 2; optional int64 int = 3; optional bytes text = 4;
    repeated int64 ints = 8; optional int32 kind = 20;
  }
  message Node {
    repeated string inputs = 1; repeated string outputs = 2; optional string name = 3; optional string op = 4;
    repeated Attribute attributes = 5; optional string domain = 7;
  }
  message Dimension { optional int64 length = 1; }
  message Shape { repeated Dimension axes = 1; }
  message TensorType { optional int32 type = 1; optional Shape shape = 2; }
  message Type { optional TensorType tensor = 1; }
  message Port { optional string name = 1; optional Type type = 2; }
  message Graph {
    repeated Node nodes = 1; optional string name = 2; repeated Tensor initializers = 5;
    repeated Port inputs = 11; repeated Port outputs = 12;
  }
  message OperatorSet { optional string domain = 1; optional int64 version = 2; }
  message Model {
    optional int64 version = 1; optional string producer = 2; optional Graph graph = 7;
    repeated OperatorSet operatorSets = 8;
  }
`;
const Model = protobuf.parse(SCHEMA).root.lookupType('Model');
const IR_VERSION = 10;
const OPERATOR_SETS = [
  { domain: '', version: 21 },
  { domain: 'com.microsoft', version: 1 },
];
const EXTERNAL = 1;

/** ONNX's DataType numbers. */
export const types = { float32: 1, uint8: 2, int8: 3, int32: 6, int64: 7, bool: 9 } as const;

/** A plain number is an integer. */
export type Attributes = Record<string, number | number[] | string | { float: number }>;

export interface OnnxNode {
  /** With `com.microsoft.` before it for an op of ONNX Runtime's own. */
  op: string;
  inputs: string[];
  outputs: string[];
  attributes: Attributes;
}

/** An input or output. -1 is a length that is known only when the graph runs. */
export interface Port {
  name: string;
  type: number;
  shape: number[];
}

/** Where a tensor's bytes are, in a file beside the model. */
export interface Extent {
  location: string;
  offset: number;
  length: number;
}

export interface Initializer extends Port {
  data: Uint8Array | Extent;
}

export interface OnnxGraph {
  nodes: OnnxNode[];
  initializers: Initializer[];
  inputs: Port[];
  outputs: Port[];
}

/** `kind` is ONNX's AttributeType number. */
function attributeMessage([name, value]: [string, Attributes[string]]): object {
  if (typeof value === 'number') return { name, kind: 2, int: value };
  if (typeof value === 'string') return { name, kind: 3, text: Buffer.from(value) };
  return Array.isArray(value) ? { name, kind: 7, ints: value } : { name, kind: 1, ...value };
}

const nodeMessage = ({ op, inputs, outputs, attributes }: OnnxNode): object => ({
  name: outputs[0],
  op: op.split('.').at(-1),
  domain: op.split('.').slice(0, -1).join('.'),
  inputs,
  outputs,
  attributes: Object.entries(attributes).map(attributeMessage),
});

const portMessage = ({ name, type, shape }: Port): object => ({
  name,
  type: { tensor: { type, shape: { axes: shape.map((length) => (length < 0 ? {} : { length })) } } },
});

const tensorMessage = ({ name, type, shape, data }: Initializer): object => ({
  name,
  type,
  dims: shape,
  ...(data instanceof Uint8Array
    ? { bytes: data }
    : {
        location: EXTERNAL,
        external: Object.entries(data).map(([key, value]) => ({ key, value: `${value}` })),
      }),
});

export function serialise(name: string, { nodes, initializers, inputs, outputs }: OnnxGraph): Uint8Array {
  const graph = {
    name,
    nodes: nodes.map(nodeMessage),
    initializers: initializers.map(tensorMessage),
    inputs: inputs.map(portMessage),
    outputs: outputs.map(portMessage),
  };
  return Model.encode({
    version: IR_VERSION,
    producer: 'birte',
    operatorSets: OPERATOR_SETS,
    graph,
  }).finish();
}
