// Writes nodes as a SavedModel, the one kind of graph that the addon can load.
import {
  type Attribute,
  type Callee,
  type Constant,
  dtypes,
  type Node,
  reachable,
  type Value,
} from '@birte/graph';
import protobuf from 'protobufjs';

/** The fields of TensorFlow's messages that we set. */
const SCHEMA = `
  syntax = "proto2";
  message Dim { optional int64 size = 1; }
  message Shape { repeated Dim dim = 2; }
  message Tensor { optional int32 dtype = 1; optional Shape shape = 2; optional bytes content = 4; }
  message List { repeated int32 types = 6 [packed = true]; }
  message Name { optional string name = 1; }
  message Attr {
    optional List list = 1; optional Name callee = 10;
    optional bytes text = 2; optional int64 int = 3; optional float float = 4; optional bool bool = 5;
    optional int32 type = 6; optional Shape shape = 7; optional Tensor tensor = 8;
  }
  message Node { optional string name = 1; optional string op = 2; repeated string input = 3; map<string, Attr> attr = 5; }
  message Versions { optional int32 producer = 1; }
  message Argument { optional string name = 1; optional int32 type = 3; }
  message Signature {
    optional string name = 1; repeated Argument parameters = 2; repeated Argument results = 3;
    optional bool isStateful = 17; repeated string effects = 20;
  }
  message Callee {
    optional Signature signature = 1; repeated Node node = 3; map<string, string> results = 4;
    map<string, Attr> attr = 5; map<string, string> effects = 6;
  }
  message Library { repeated Callee callees = 1; }
  message Graph { repeated Node node = 1; optional Library library = 2; optional Versions versions = 4; }
  message Info { repeated string tags = 4; }
  message MetaGraph { optional Info info = 1; optional Graph graph = 2; }
  message SavedModel { optional int64 version = 1; repeated MetaGraph graphs = 2; }
`;
const SavedModel = protobuf.parse(SCHEMA).root.lookupType('SavedModel');
/** The GraphDef version of TensorFlow 2.16. */
const PRODUCER = 1766;
export const TAG = 'serve';

const shapeMessage = (shape: number[]): object => ({ dim: shape.map((size) => ({ size })) });

function bytesOf({ dtype, values }: Constant): Uint8Array {
  if (dtype === dtypes.int64) return new Uint8Array(BigInt64Array.from(values, BigInt).buffer);
  return new Uint8Array((dtype === dtypes.float32 ? Float32Array : Int32Array).from(values).buffer);
}

function attributeMessage(attribute: Attribute): object {
  if ('text' in attribute) return { text: Buffer.from(attribute.text) };
  if ('shape' in attribute) return { shape: shapeMessage(attribute.shape) };
  if (!('constant' in attribute)) return attribute;
  const { dtype, shape } = attribute.constant;
  return { tensor: { dtype, shape: shapeMessage(shape), content: bytesOf(attribute.constant) } };
}

const MUST_COMPILE = { _XlaMustCompile: { bool: true } };

/** Inside a function, an output goes by its name in the op's definition. Any op not listed calls it `output`. */
const OUTPUT_NAMES = new Map(
  Object.entries({
    z: 'Add AddV2 Sub Mul RealDiv Maximum Minimum Equal GreaterEqual',
    y: 'Neg Exp Log Erf Sigmoid Tanh Sqrt Rsqrt Square ZerosLike Cast Transpose',
    activations: 'Softplus',
    softmax: 'Softmax',
    logsoftmax: 'LogSoftmax',
    product: 'MatMul',
    sum: 'AddN',
    value: 'ReadVariableOp',
  }).flatMap(([name, ops]) => ops.split(' ').map((op) => [op, name])),
);

type NameOf = (value: Value) => string;

const namesOf = (nodes: Node[]): Map<Node, string> =>
  new Map(nodes.map((node, index) => [node, `${node.op}_${index}`]));

function callAttributes({ name, parameters, results }: Callee): object {
  const [Tin, Tout] = [parameters, results].map((typed) => ({
    list: { types: typed.map(({ dtype }) => dtype) },
  }));
  return { Tin, Tout, f: { callee: { name } }, ...MUST_COMPILE };
}

function nodeMessage(node: Node, names: Map<Node, string>, nameOf: NameOf): object {
  // Attributes that start with an underscore are notes to ourselves.
  const attributes = Object.entries(node.attributes).filter(([name]) => !name.startsWith('_'));
  return {
    name: names.get(node),
    op: node.op,
    input: [...node.inputs.map(nameOf), ...(node.after ?? []).map((earlier) => `^${names.get(earlier)}`)],
    attr: node.callee
      ? callAttributes(node.callee)
      : Object.fromEntries(attributes.map(([name, attribute]) => [name, attributeMessage(attribute)])),
  };
}

function calleeMessage({ name, parameters, results, effects }: Callee): object {
  const given = new Map(parameters.map(({ value }, index) => [value.node, `parameter${index}`]));
  const ends = [...results.map(({ value }) => value), ...effects.map((node) => ({ node, index: 0 }))];
  const nodes = reachable(ends).filter((node) => !given.has(node));
  const names = namesOf(nodes);
  const nameOf: NameOf = ({ node, index }) =>
    given.get(node) ?? `${names.get(node)}:${OUTPUT_NAMES.get(node.op) ?? 'output'}:${index}`;
  const effectNames = effects.map((effect) => names.get(effect));
  return {
    signature: {
      name,
      parameters: parameters.map(({ value, dtype }) => ({ name: nameOf(value), type: dtype })),
      results: results.map(({ dtype }, index) => ({ name: `result${index}`, type: dtype })),
      isStateful: true,
      effects: effectNames,
    },
    node: nodes.map((node) => nodeMessage(node, names, nameOf)),
    results: Object.fromEntries(results.map(({ value }, index) => [`result${index}`, nameOf(value)])),
    effects: Object.fromEntries(effectNames.map((effect) => [effect, effect])),
    attr: { ...MUST_COMPILE, _noinline: { bool: true } },
  };
}

export function serialise(nodes: Node[]): { bytes: Uint8Array; nameOf: NameOf } {
  const names = namesOf(nodes);
  const nameOf: NameOf = ({ node, index }) => `${names.get(node)}:${index}`;
  const graph = {
    node: nodes.map((node) => nodeMessage(node, names, nameOf)),
    library: { callees: nodes.flatMap(({ callee }) => (callee ? calleeMessage(callee) : [])) },
    versions: { producer: PRODUCER },
  };
  const graphs = [{ info: { tags: [TAG] }, graph }];
  return { bytes: SavedModel.encode({ version: 1, graphs }).finish(), nameOf };
}
