import { dtypes, type Node, reachable, type Value } from '../node.ts';
import type { Graph } from '../recording/record-graph.ts';

/** Stores in bf16 the variables that are only ever rounded to it. Returns their handles. */
export function storeRounded({ variables, outputs }: Graph): Set<Value> {
  const readers = new Map<Node, Node[]>(variables.map(({ read }) => [read, []]));
  for (const node of reachable(Object.values(outputs)))
    for (const input of node.inputs) readers.get(input.node)?.push(node);
  const rounded = variables.filter(
    ({ read }) => readers.get(read)!.length === 1 && readers.get(read)![0].op === 'Cast',
  );
  for (const { handle, read } of rounded) {
    handle.node.attributes.dtype = read.attributes.dtype = { type: dtypes.bfloat16 };
    Object.assign(readers.get(read)![0], read);
  }
  return new Set(rounded.map(({ handle }) => handle));
}
