import type { Node, Value } from '../node.ts';

interface Operand {
  value: Value;
  isTransposed: boolean;
}

function operandsOf({ inputs, attributes }: Node): Operand[] {
  return [attributes.transpose_a, attributes.transpose_b].map((flag, place) => {
    const [value, isTransposed] = [inputs[place], (flag as { bool: boolean }).bool];
    return value.node.op === 'Transpose'
      ? { value: value.node.inputs[0], isTransposed: !isTransposed }
      : { value, isTransposed };
  });
}

/** Leaves the transposing of a product's operand, or of its result, to the product. Nodes must be in order, inputs first. */
export function foldTransposes(nodes: Node[]): void {
  for (const node of nodes) {
    const isOfResult = node.op === 'Transpose' && node.inputs[0].node.op === 'MatMul';
    const product = isOfResult ? node.inputs[0].node : node;
    if (product.op !== 'MatMul') continue;
    // (AB)' is B'A'.
    const [a, b] = isOfResult ? operandsOf(product).toReversed() : operandsOf(product);
    const [transpose_a, transpose_b] = [a, b].map(({ isTransposed }) => ({
      bool: isTransposed !== isOfResult,
    }));
    Object.assign(node, {
      op: 'MatMul',
      inputs: [a.value, b.value],
      attributes: { ...product.attributes, transpose_a, transpose_b },
    });
  }
}
