// Writes nodes as a SavedModel, the one kind of graph that the addon can load.
import { type Attribute, type Constant, dtypes, type Node, type Value } from '@birte/graph';
import protobuf from 'protobufjs';

/** The fields of TensorFlow's messages that we set. */
const SCHEMA = `
  syntax = "proto2";
  message Dim { optional int64 size = 1; }
  message Shape { repeated Dim dim = 2; }
  message Tensor { optional int32 dtype = 1; optional Shape shape = 2; optional bytes content = 4; }
  message Attr {
    optional bytes text = 2; optional int64 int = 3; optional float float = 4; optional bool bool = 5;
    optional int32 type = 6; optional Shape shape = 7; optional Tensor tensor = 8;
  }
  message Node { optional string name = 1; optional string op = 2; repeated string input = 3; map<string, Attr> attr = 5; }
  message Versions { optional int32 producer = 1; }
  message Graph { repeated Node node = 1; optional Versions versions = 4; }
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

export function serialise(nodes: Node[]): { bytes: Uint8Array; nameOf: (value: Value) => string } {
  const names = new Map(nodes.map((node, index) => [node, `${node.op}_${index}`]));
  const nameOf = ({ node, index }: Value): string => `${names.get(node)}:${index}`;
  const node = nodes.map((each) => ({
    name: names.get(each),
    op: each.op,
    input: [...each.inputs.map(nameOf), ...(each.after ?? []).map((earlier) => `^${names.get(earlier)}`)],
    // Attributes that start with an underscore are notes to ourselves.
    attr: Object.fromEntries(
      Object.entries(each.attributes)
        .filter(([name]) => !name.startsWith('_'))
        .map(([name, attribute]) => [name, attributeMessage(attribute)]),
    ),
  }));
  const graphs = [{ info: { tags: [TAG] }, graph: { node, versions: { producer: PRODUCER } } }];
  return { bytes: SavedModel.encode({ version: 1, graphs }).finish(), nameOf };
}
