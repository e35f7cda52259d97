/** A matrix as int8, with a scale for each row. */
export interface Rounded {
  values: Int8Array;
  scales: Float32Array;
}

export function roundRows(matrix: Float32Array, rows: number): Rounded {
  const width = matrix.length / rows;
  const [values, scales] = [new Int8Array(matrix.length), new Float32Array(rows)];
  for (let row = 0; row < rows; row++) {
    const [first, end] = [row * width, (row + 1) * width];
    let largest = 0;
    for (let index = first; index < end; index++) largest = Math.max(largest, Math.abs(matrix[index]));
    scales[row] = largest / 127 || 1;
    const inverse = 1 / scales[row];
    for (let index = first; index < end; index++) values[index] = Math.floor(matrix[index] * inverse + 0.5);
  }
  return { values, scales };
}

/** The power of what rounding changed, as a share of the matrix's own. */
export function roundingNoise(matrix: Float32Array, { values, scales }: Rounded): number {
  const width = matrix.length / scales.length;
  let [noise, signal] = [0, 0];
  for (let row = 0; row < scales.length; row++)
    for (let index = row * width; index < (row + 1) * width; index++) {
      noise += (matrix[index] - values[index] * scales[row]) ** 2;
      signal += matrix[index] ** 2;
    }
  return noise / signal || 0;
}
