// The composite ops of a transformer's layer.
import { denseOf, lowerDense } from './products.ts';
import { type Rule, setting, shapeOf } from './rule.ts';

/**
 * Query, key and value are one product over packed rows, and one gather each takes them to the padded grid.
 * On a processor, MultiHeadAttention takes about twice as long as the four ops that follow.
 */
const attention: Rule = (node, lowering) => {
  const { onnx, tensor } = lowering;
  const projections = node.inputs.slice(0, 3);
  const [toGrid, toRows, mask] = node.inputs.slice(3).map(tensor);
  const [heads, width] = [setting(node, 'heads'), shapeOf(projections[0])[1]];
  const headWidth = width / heads;
  const layers = projections.map(({ node }) => denseOf(node, lowering)!);
  const byHead = onnx.reshape(lowerDense(layers, lowering), [-1, headWidth]);

  // `toGrid` counts `heads` pieces to a row, and a row of the one product has three times as many.
  const int = (value: number): string => onnx.constant(Int32Array.of(value), []);
  const skipped = onnx.add('Mul', [onnx.add('Div', [toGrid, int(heads)]), int(2 * heads)]);
  const [query, key, value] = [0, 1, 2].map((part) =>
    onnx.add('Gather', [byHead, onnx.add('Add', [onnx.add('Add', [toGrid, skipped]), int(part * heads)])]),
  );
  const scores = onnx.add('com.microsoft.FusedMatMul', [query, key], {
    transB: 1,
    alpha: { float: headWidth ** -0.5 },
  });
  const mixed = onnx.add('MatMul', [onnx.add('Softmax', [onnx.add('Add', [scores, mask])]), value]);
  return onnx.reshape(onnx.add('Gather', [onnx.reshape(mixed, [-1, headWidth]), toRows]), [-1, width]);
};

export const transformerRules: Record<string, Rule> = {
  Attention: attention,
  // SkipLayerNormalization would take in the residual sum, but its kernel is several times slower than the two.
  LayerNorm: (node, { onnx, tensor }) =>
    onnx.add('LayerNormalization', node.inputs.map(tensor), { epsilon: { float: setting(node, 'epsilon') } }),
  Gelu: ({ inputs }, { onnx, tensor }) => onnx.add('Gelu', inputs.map(tensor)),
};
