// A graph as plain data. Its ops and their attributes have TensorFlow's names. An attribute that starts
// with an underscore is a note to a pass or a lowering.

/** TensorFlow's DataType numbers. */
export const dtypes = { float32: 1, int32: 3, int64: 9, bool: 10, bfloat16: 14, resource: 20 } as const;

export interface Constant {
  dtype: number;
  shape: number[];
  values: number[];
}

export type Attribute =
  | { type: number }
  | { int: number }
  | { float: number }
  | { bool: boolean }
  | { text: string }
  /** -1 is a length that is known only when the graph runs. */
  | { shape: number[] }
  | { constant: Constant };

export interface TensorType {
  dtype: number;
  /** -1 is a length that is known only when the graph runs. */
  shape: number[];
}

export interface Node {
  op: string;
  inputs: Value[];
  attributes: Record<string, Attribute>;
  /** Known for the nodes that were recorded, and not for those that a pass adds. */
  outputs?: TensorType[];
  /** Nodes that must have run first. */
  after?: Node[];
  /** One larger op that gives the same value in inference, for a runtime that has a kernel for it. */
  composite?: Node;
  /** Of a call. */
  callee?: Callee;
}

/** A function that XLA compiles as one program. */
export interface Callee {
  name: string;
  parameters: { value: Value; dtype: number }[];
  results: { value: Value; dtype: number }[];
  effects: Node[];
}

/** One output of a node. */
export interface Value {
  node: Node;
  index: number;
}

export function apply(op: string, inputs: Value[], attributes: Node['attributes'], after?: Node[]): Value {
  return { node: { op, inputs, attributes, after }, index: 0 };
}

export function constant(dtype: number, shape: number[], values: number[]): Value {
  return apply('Const', [], { dtype: { type: dtype }, value: { constant: { dtype, shape, values } } });
}

export function cast(value: Value, from: number, to: number): Value {
  return apply('Cast', [value], { SrcT: { type: from }, DstT: { type: to } });
}

export function placeholder(dtype: number, shape: number[]): Value {
  return apply('Placeholder', [], { dtype: { type: dtype }, shape: { shape } });
}

/**
 * A value that is ready once all the nodes have run, or are queued on a GPU. A session can fetch only values,
 * and an int is the one kind that stays on the host.
 */
export function completion(nodes: Node[]): Value {
  return apply('Identity', [constant(dtypes.int32, [], [0])], { T: { type: dtypes.int32 } }, nodes);
}

export function constantOf({ attributes: { value } }: Node): Constant | undefined {
  return value && 'constant' in value ? value.constant : undefined;
}

/** The nodes that the values depend on. */
export function reachable(values: Value[]): Node[] {
  const found = new Set(values.map(({ node }) => node));
  for (const node of found) {
    for (const input of node.inputs) found.add(input.node);
    for (const earlier of node.after ?? []) found.add(earlier);
  }
  return [...found];
}

/** The nodes and all that they depend on, inputs first. */
export function inOrder(nodes: Node[]): Node[] {
  const done = new Set<Node>();
  const waiting = [...nodes];
  for (let node; (node = waiting.at(-1));) {
    const needed = [...node.inputs.map((input) => input.node), ...(node.after ?? [])].filter(
      (each) => !done.has(each),
    );
    if (needed.length > 0) waiting.push(...needed);
    else done.add(waiting.pop()!);
  }
  return [...done];
}
