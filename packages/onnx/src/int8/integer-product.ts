// A product of 8-bit inputs and 8-bit weights. The inputs' scale is fixed by calibration, so a text's result
// does not depend on its batch mates.
//
// A few of BERT's channels are far larger than the rest, and one scale for all would leave the rest few levels.
// So large channels are shrunk, and their weights grown to match (SmoothQuant, Xiao et al. 2023).
import { type Product, transposed } from '../lowering/arithmetic.ts';
import type { Observed } from './calibration.ts';
import { roundRows, stepForProducts } from './rounding.ts';

/** The powers of a channel's size that it may be divided by. */
const STRENGTHS = [0, 0.25, 0.5, 0.75, 1];

interface InputRounding {
  /** What each channel is multiplied by first. */
  factors: Float32Array;
  scale: number;
  zeroPoint: number;
}

export interface IntegerProduct extends InputRounding {
  /** [inputs, outputs], with a scale for each output. */
  weights: Int8Array;
  weightScales: Float32Array;
  bias: Float32Array;
  /** The expected power of its error, as a share of its outputs' variance. */
  noise: number;
}

const sum = (values: Float32Array): number => values.reduce((total, value) => total + value, 0);

/** No channel is grown: one that was quiet in calibration may not be on other text. */
function inputRounding({ least, most }: Observed, strength: number): InputRounding {
  const sizes = most.map((value, channel) => Math.max(value, -least[channel]));
  const typical = sizes.toSorted()[sizes.length >> 1] || 1;
  const factors = sizes.map((size) => Math.max(1, size / typical) ** -strength);
  const low = least.reduce((low, value, channel) => Math.min(low, value * factors[channel]), 0);
  const high = most.reduce((high, value, channel) => Math.max(high, value * factors[channel]), 0);
  const scale = (high - low) / 255 || 1;
  return { factors, scale, zeroPoint: Math.round(-low / scale) };
}

export function integerProduct(product: Product, observed: Observed): IntegerProduct {
  const [outputs, inputs] = product.shape;
  const matrix = product.read();
  const variances = observed.power.map((power, channel) => Math.max(0, power - observed.mean[channel] ** 2));
  /** How much of each channel reaches the outputs. */
  const gains = new Float32Array(inputs);
  for (let output = 0; output < outputs; output++)
    for (let input = 0; input < inputs; input++) gains[input] += matrix[output * inputs + input] ** 2;
  const signal = sum(gains.map((gain, channel) => gain * variances[channel]));

  /** Rounding to steps of s adds a variance of s^2 / 12, to the inputs and to the weights. */
  function noiseOf({ factors, scale }: InputRounding): number {
    const growth = factors.map((factor) => 1 / factor);
    const row = new Float32Array(inputs);
    let weightSteps = 0;
    for (let output = 0; output < outputs; output++) {
      for (let input = 0; input < inputs; input++)
        row[input] = matrix[output * inputs + input] * growth[input];
      weightSteps += stepForProducts(row) ** 2;
    }
    const fromInputs = sum(gains.map((gain, channel) => gain * (scale * growth[channel]) ** 2));
    const fromWeights =
      weightSteps * sum(variances.map((variance, channel) => variance * factors[channel] ** 2));
    return (fromInputs + fromWeights) / 12 / signal || 0;
  }
  const [best] = STRENGTHS.map((strength) => inputRounding(observed, strength))
    .map((rounding) => ({ ...rounding, noise: noiseOf(rounding) }))
    .sort((a, b) => a.noise - b.noise);

  for (let output = 0; output < outputs; output++)
    for (let input = 0; input < inputs; input++) matrix[output * inputs + input] /= best.factors[input];
  const { values, scales } = roundRows(matrix, outputs, stepForProducts);
  // The bias makes up for what the weights' rounding does to the mean input.
  const means = observed.mean.map((mean, channel) => mean * best.factors[channel]);
  const bias = product.bias().map((bias, output) => {
    for (let input = 0, index = output * inputs; input < inputs; input++, index++)
      bias += means[input] * (matrix[index] - values[index] * scales[output]);
    return bias;
  });
  return { ...best, weights: transposed(values, outputs), weightScales: scales, bias };
}
