import { apply, dtypes, type Node } from '../node.ts';

/** With AVX-512, fp32 MatMul repacks both operands, which dwarfs a thin product. The batched op does not. */
export function batchThinProducts(nodes: Node[]): void {
  for (const node of nodes) {
    if (node.op !== 'MatMul' || !node.attributes._fp32) continue;
    const { transpose_a, transpose_b, ...others } = node.attributes;
    node.op = 'BatchMatMulV2';
    node.attributes = { ...others, adj_x: transpose_a, adj_y: transpose_b };
  }
}

/**
 * With AVX2 alone, oneDNN's plain product is much its fastest. An op that costs nothing keeps TensorFlow
 * from folding a bias into the product before it.
 */
export function separateBiases(nodes: Node[]): void {
  for (const node of nodes) {
    if (node.op !== 'BiasAdd') continue;
    const [{ shape }] = node.outputs!;
    node.inputs[0] = apply('EnsureShape', [node.inputs[0]], {
      T: { type: dtypes.float32 },
      shape: { shape },
    });
  }
}
