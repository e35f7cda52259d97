import { type Rule, shapeOf } from './rule.ts';

/** TensorFlow's gates are in the order input, forget, cell, output, and ONNX's input, output, forget, cell. */
const GATES = [0, 3, 1, 2];
/** Of BlockLSTMV2's outputs, only the states are read in inference. */
const STATES = 6;

/** The runtime rearranges the weights once, as it loads the graph. */
export const lstm: Rule = ({ inputs }, { onnx, tensor }) => {
  const [x, kernel, bias] = [inputs[1], inputs[4], inputs[8]];
  const units = shapeOf(bias)[0] / 4;
  const reordered = (byGate: string, shape: number[]): string =>
    onnx.reshape(onnx.add('Gather', [onnx.reshape(byGate, [4, -1]), onnx.lengths(GATES)]), shape);

  const both = reordered(onnx.add('Transpose', [tensor(kernel)]), [1, 4 * units, -1]);
  const weights = onnx.addMany('Split', [both, onnx.lengths([shapeOf(x)[2], units])], { axis: 2 }, 2);
  // ONNX has a second bias, for the recurrent product.
  const biases = onnx.add('Pad', [reordered(tensor(bias), [1, -1]), onnx.lengths([0, 0, 0, 4 * units])]);
  const states = onnx.add('LSTM', [tensor(x), ...weights, biases], { hidden_size: units });
  return Object.assign([], { [STATES]: onnx.add('Squeeze', [states, onnx.lengths([1])]) });
};
