// How weights are stored and multiplied. It is all that differs between an fp32 export and an int8 one.
import type { Builder } from './builder.ts';

export interface Stored {
  name: string;
  shape: number[];
  read(): Float32Array;
}

/** A dense layer, or several side by side. Its weights are [outputs, inputs]. */
export interface Product extends Stored {
  bias(): Float32Array;
}

export interface Arithmetic {
  /** [rows, inputs] to [rows, outputs]. */
  product(onnx: Builder, x: string, product: Product): string;
  /** Some rows of an embedding table. */
  rows(onnx: Builder, table: Stored, ids: string): string;
  /** Any other weight. */
  weight(onnx: Builder, weight: Stored): string;
}

/** `weights` is the product's, as a tensor. */
export function floatProduct(onnx: Builder, x: string, weights: string, product: Product): string {
  return onnx.add('Gemm', [x, weights, onnx.constant(product.bias())], { transB: 1 });
}

export const exact: Arithmetic = {
  product: (onnx, x, product) => floatProduct(onnx, x, exact.weight(onnx, product), product),
  rows: (onnx, table, ids) => onnx.add('Gather', [exact.weight(onnx, table), ids]),
  weight: (onnx, { shape, read }) => onnx.constant(read(), shape),
};

/** [rows, columns] to [columns, rows]. */
export function transposed<Matrix extends Float32Array | Int8Array>(values: Matrix, rows: number): Matrix {
  const TILE = 32;
  const result = values.slice() as Matrix;
  const columns = values.length / rows;
  for (let first = 0; first < rows; first += TILE) {
    const end = Math.min(first + TILE, rows);
    for (let column = 0; column < columns; column++)
      for (let row = first; row < end; row++) result[column * rows + row] = values[row * columns + column];
  }
  return result;
}
