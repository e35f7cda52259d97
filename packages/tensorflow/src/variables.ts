// The ways into a graph that set, read and free its variables.
import { apply, cast, completion, dtypes, type Graph, placeholder, type Value } from '@birte/graph';
import type { Entry } from './session.ts';

type Variables = Graph['variables'];

/** Is fed a value in fp32 for each. Those whose handles are `rounded` are stored in bf16. */
export function loadEntry(variables: Variables, rounded = new Set<Value>()): Entry {
  const feeds = variables.map(({ weight }) => placeholder(dtypes.float32, weight.shape));
  const assignments = variables.map(({ handle }, index) => {
    const value = rounded.has(handle) ? cast(feeds[index], dtypes.float32, dtypes.bfloat16) : feeds[index];
    return apply('AssignVariableOp', [handle, value], { dtype: handle.node.attributes.dtype }).node;
  });
  return { feeds, fetches: [completion(assignments)] };
}

/** On a CPU what it fetches shares the variables' memory, and a step copies each that has not been disposed. */
export function readEntry(variables: Variables): Entry {
  return { feeds: [], fetches: variables.map(({ read }) => ({ node: read, index: 0 })) };
}

export function unloadEntry(variables: Variables): Entry {
  const removals = variables.map(({ handle }) => apply('DestroyResourceOp', [handle], {}).node);
  return { feeds: [], fetches: [completion(removals)] };
}
