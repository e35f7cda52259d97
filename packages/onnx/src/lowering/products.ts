import type { Node, Value } from '@birte/graph';
import { type Product, transposed } from './arithmetic.ts';
import { type Lowering, type Rule, setting } from './rule.ts';

interface Dense {
  x: Value;
  product: Product;
}

/** The node as x times a weight, with or without a bias, if that is what it is. */
export function denseOf(node: Node, lowering: Lowering): Dense | undefined {
  if (node.op === 'BiasAdd') {
    const [sum, bias] = [node.inputs[0].node, lowering.stored(node.inputs[1])];
    const dense = sum.op === 'MatMul' ? denseOf(sum, lowering) : undefined;
    return dense && bias && { x: dense.x, product: { ...dense.product, bias: bias.read } };
  }
  const weight = node.op === 'MatMul' && !setting(node, 'transpose_a') && lowering.stored(node.inputs[1]);
  if (!weight) return undefined;
  const { name, shape, read } = weight;
  const byOutput = setting(node, 'transpose_b')
    ? weight
    : { name, shape: shape.toReversed(), read: () => transposed(read(), shape[0]) };
  return { x: node.inputs[0], product: { ...byOutput, bias: () => new Float32Array(byOutput.shape[0]) } };
}

const joined = (parts: Float32Array[]): Float32Array => {
  const whole = new Float32Array(parts.reduce((sum, { length }) => sum + length, 0));
  parts.reduce((offset, part) => (whole.set(part, offset), offset + part.length), 0);
  return whole;
};

/** Dense layers that read the same x, as one product whose outputs are theirs side by side. */
export function lowerDense(layers: Dense[], { onnx, arithmetic, tensor }: Lowering): string {
  const products = layers.map(({ product }) => product);
  return arithmetic.product(onnx, tensor(layers[0].x), {
    name: products.map(({ name }) => name).join('+'),
    shape: [products.reduce((sum, { shape }) => sum + shape[0], 0), products[0].shape[1]],
    read: () => joined(products.map(({ read }) => read())),
    bias: () => joined(products.map(({ bias }) => bias())),
  });
}

const denseOr =
  (plain: Rule): Rule =>
  (node, lowering) => {
    const dense = denseOf(node, lowering);
    return dense ? lowerDense([dense], lowering) : plain(node, lowering);
  };

const product =
  (first: string, second: string): Rule =>
  (node, { onnx, tensor }) =>
    onnx.add('com.microsoft.FusedMatMul', node.inputs.map(tensor), {
      transA: setting(node, first),
      transB: setting(node, second),
    });

export const productRules: Record<string, Rule> = {
  MatMul: denseOr(product('transpose_a', 'transpose_b')),
  BatchMatMulV2: product('adj_x', 'adj_y'),
  BiasAdd: denseOr(({ inputs }, { onnx, tensor }) => onnx.add('Add', inputs.map(tensor))),
};
