// Runs matrix products in bf16. Weights, norms, softmax and losses stay in fp32.
import { cast, dtypes, type Node, type Value } from '../node.ts';

const PRODUCTS = new Set(['MatMul', 'BatchMatMulV2']);

/**
 * Ops that stay in bf16 when a product feeds them: they only move numbers, or add a bias.
 * Each has the name of its type attribute, and the count of its leading inputs that have that type.
 */
const FOLLOWERS: Record<string, { type: string; inputs: number } | undefined> = {
  Reshape: { type: 'T', inputs: 1 },
  GatherV2: { type: 'Tparams', inputs: 1 },
  BiasAdd: { type: 'T', inputs: 2 },
};

/**
 * Rewrites the nodes in place. They must be in order, inputs first. In inference no gradient reads an
 * activation's parts, so it too follows its product, and TensorFlow makes one op of them.
 */
export function lowerPrecision(nodes: Node[], isInference: boolean): void {
  /** The bf16 source of each node that has become a cast back to fp32. */
  const lowered = new Map<Node, Value>();
  const rounded = new Map<Node, Value[]>();

  function retyped(node: Node, type: string, count: number): Value {
    const inputs = node.inputs.map((input, position) => (position < count ? low(input) : input));
    return {
      node: {
        op: node.op,
        inputs,
        attributes: { ...node.attributes, [type]: { type: dtypes.bfloat16 } },
        after: node.after,
      },
      index: 0,
    };
  }

  /** Rounds a value once, however many products read it and in whatever shape. */
  function low({ node, index }: Value): Value {
    const outputs = rounded.get(node) ?? [];
    rounded.set(node, outputs);
    outputs[index] ??=
      lowered.get(node) ??
      (node.op === 'Reshape'
        ? retyped(node, 'T', 1)
        : cast({ node, index }, dtypes.float32, dtypes.bfloat16));
    return outputs[index];
  }

  for (const node of nodes) {
    const isProduct = PRODUCTS.has(node.op) && !node.attributes._fp32;
    const isFolded = isInference && node.attributes._foldable;
    const rule = isProduct || isFolded ? { type: 'T', inputs: 2 } : FOLLOWERS[node.op];
    if (!rule || !(isProduct || lowered.has(node.inputs[0].node))) continue;
    const result = retyped(node, rule.type, rule.inputs);
    lowered.set(node, result);
    Object.assign(node, cast(result, dtypes.bfloat16, dtypes.float32).node);
  }
}
