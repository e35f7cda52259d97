import { type Attributes, type Extent, type OnnxGraph, type Port, types } from './protobuf.ts';

export type Values = Float32Array | Int8Array | Uint8Array | Int32Array | BigInt64Array;

/** Puts bytes in the file that a model's graphs share. */
export type Store = (bytes: Uint8Array) => Extent;

/** Shapes and axes must be in the graph itself, where shape inference can read them. */
const INLINE_BYTES = 256;

const TYPES = new Map<unknown, number>([
  [Float32Array, types.float32],
  [Int8Array, types.int8],
  [Uint8Array, types.uint8],
  [Int32Array, types.int32],
  [BigInt64Array, types.int64],
]);

/** Builds an ONNX graph, in which a tensor is its name. What is asked for twice is made once. */
export class Builder {
  readonly graph: OnnxGraph = { nodes: [], initializers: [], inputs: [], outputs: [] };
  readonly #made = new Map<string, string[]>();
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  #once(description: unknown, make: (id: number) => string[]): string[] {
    return this.#made.getOrInsertComputed(JSON.stringify(description), () => make(this.#made.size));
  }

  input(port: Port): string {
    return this.#once(port, () => (this.graph.inputs.push(port), [port.name]))[0];
  }

  output(tensor: string, port: Port): void {
    this.graph.nodes.push({ op: 'Identity', inputs: [tensor], outputs: [port.name], attributes: {} });
    this.graph.outputs.push(port);
  }

  constant(values: Values, shape: number[] = [values.length]): string {
    const bytes = new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
    const data = bytes.length <= INLINE_BYTES ? bytes : this.#store(bytes);
    const tensor = { type: TYPES.get(values.constructor)!, shape, data };
    return this.#once(tensor, (id) => {
      this.graph.initializers.push({ name: `constant_${id}`, ...tensor });
      return [`constant_${id}`];
    })[0];
  }

  /** A shape, or a list of axes. */
  lengths(values: number[]): string {
    return this.constant(BigInt64Array.from(values, BigInt));
  }

  /** An op with several outputs. */
  addMany(op: string, inputs: string[], attributes: Attributes, count: number): string[] {
    return this.#once([op, inputs, attributes], (id) => {
      const outputs = Array.from({ length: count }, (_, index) => `${op.split('.').at(-1)}_${id}_${index}`);
      this.graph.nodes.push({ op, inputs, outputs, attributes });
      return outputs;
    });
  }

  add(op: string, inputs: string[], attributes: Attributes = {}): string {
    return this.addMany(op, inputs, attributes, 1)[0];
  }

  reshape(x: string, shape: number[]): string {
    return this.add('Reshape', [x, this.lengths(shape)]);
  }

  cast(x: string, to: number): string {
    return this.add('Cast', [x], { to });
  }
}
