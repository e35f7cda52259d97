import type { Tensor } from '@tensorflow/tfjs-core';
import { fill, FLOAT, op, withGradient } from './op.ts';

const attributes = { T: FLOAT, use_peephole: { bool: false } };

/**
 * An LSTM over [steps, sequences, inputs], from a zero state, as one op. `kernel` is
 * [inputs + units, 4 * units], with the gates in the order input, forget, cell, output.
 */
export function lstm(x: Tensor, kernel: Tensor, bias: Tensor): Tensor {
  const [steps, sequences] = x.shape;
  const units = bias.shape[0] / 4;
  const operands = (x: Tensor, kernel: Tensor, bias: Tensor): (Tensor | bigint)[] => {
    const [state, peephole] = [fill([sequences, units], 0), fill([units], 0)];
    return [BigInt(steps), x, state, state, kernel, peephole, peephole, peephole, bias];
  };
  return withGradient(
    [x, kernel, bias],
    () => {
      const gates = op('BlockLSTMV2', operands(x, kernel, bias), attributes, 7);
      return { value: gates[6], saved: [x, kernel, bias, ...gates] };
    },
    (dy, [x, kernel, bias, ...gates]) => {
      const gradients = op(
        'BlockLSTMGradV2',
        [...operands(x, kernel, bias), ...gates, fill(dy.shape, 0), dy],
        attributes,
        8,
      );
      return [gradients[0], gradients[3], gradients[7]];
    },
  );
}
