// Lowers weights and products to int8, but for those that are spared.
import { type Arithmetic, exact, floatProduct, type Stored } from '../lowering/arithmetic.ts';
import type { Builder } from '../lowering/builder.ts';
import { types } from '../lowering/protobuf.ts';
import type { Observed } from './calibration.ts';
import { type IntegerProduct, integerProduct } from './integer-product.ts';
import { type Rounded, roundingNoise, roundRows } from './rounding.ts';

/** A matrix with a shorter side than this saves too little to be worth rounding. */
const NARROW = 16;

/** One source of error: rounding a product's inputs, or rounding a matrix. */
export interface Rounding {
  of: 'inputs' | 'weights';
  name: string;
  /** Its power, as a share of the signal's. */
  noise: number;
}

const isWide = ({ shape }: Stored): boolean => shape.length === 2 && Math.min(...shape) >= NARROW;

function emitProduct(onnx: Builder, x: string, product: IntegerProduct, [outputs, inputs]: number[]): string {
  const { factors, weights, weightScales, bias } = product;
  const scale = onnx.constant(Float32Array.of(product.scale), []);
  const zeroPoint = onnx.constant(Uint8Array.of(product.zeroPoint), []);
  const smooth = factors.every((factor) => factor === 1) ? x : onnx.add('Mul', [x, onnx.constant(factors)]);
  return onnx.add('com.microsoft.MatMulIntegerToFloat', [
    onnx.add('QuantizeLinear', [smooth, scale, zeroPoint]),
    onnx.constant(weights, [inputs, outputs]),
    scale,
    onnx.constant(weightScales),
    zeroPoint,
    '',
    onnx.constant(bias),
  ]);
}

/** Rounds each matrix once, however many exports are tried. */
export class Quantiser {
  readonly #observed: Map<string, Observed>;
  readonly #matrices = new Map<string, Rounded & { noise: number }>();
  readonly #products = new Map<string, IntegerProduct>();

  constructor(observed: Map<string, Observed>) {
    this.#observed = observed;
  }

  #rounded({ name, shape, read }: Stored): Rounded & { noise: number } {
    return this.#matrices.getOrInsertComputed(name, () => {
      const matrix = read();
      const rounded = roundRows(matrix, shape[0]);
      return { ...rounded, noise: roundingNoise(matrix, rounded) };
    });
  }

  /**
   * A product whose inputs are spared, or that calibration never reached, runs in fp32 from weights stored in
   * int8. `applied` fills, as the arithmetic is used, with the rounding that it makes of each matrix.
   */
  arithmetic(spared: Rounding[]): Arithmetic & { applied: Map<string, Rounding> } {
    const applied = new Map<string, Rounding>();
    const isSpared = (of: Rounding['of'], name: string): boolean =>
      spared.some((each) => each.of === of && each.name === name);

    /** With `ids`, those rows alone. Without, the runtime works it out once, as it loads the graph. */
    const restored = (onnx: Builder, matrix: Stored, ids?: string): string => {
      const picked = (tensor: string): string => (ids ? onnx.add('Gather', [tensor, ids]) : tensor);
      const { name, shape } = matrix;
      if (!isWide(matrix) || isSpared('weights', name)) return picked(exact.weight(onnx, matrix));
      const { values, scales, noise } = this.#rounded(matrix);
      applied.set(name, { of: 'weights', name, noise });
      return onnx.add('Mul', [
        onnx.cast(picked(onnx.constant(values, shape)), types.float32),
        picked(onnx.constant(scales, [scales.length, 1])),
      ]);
    };

    return {
      applied,
      weight: restored,
      rows: restored,
      product: (onnx, x, product) => {
        const { name, shape } = product;
        const observed = this.#observed.get(name);
        if (!observed || !isWide(product) || isSpared('inputs', name))
          return floatProduct(onnx, x, restored(onnx, product), product);
        const rounded = this.#products.getOrInsertComputed(name, () => integerProduct(product, observed));
        applied.set(name, { of: 'inputs', name, noise: rounded.noise });
        return emitProduct(onnx, x, rounded, shape);
      },
    };
  }
}
