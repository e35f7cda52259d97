/** A matrix as int8, with a scale for each row. */
export interface Rounded {
  values: Int8Array;
  scales: Float32Array;
}

/** The step that makes a row's largest weight 127. */
function stepOfLargest(row: Float32Array): number {
  let largest = 0;
  for (let index = 0; index < row.length; index++) largest = Math.max(largest, Math.abs(row[index]));
  return largest / 127;
}

/**
 * Without VNNI, x86 adds the products of each two neighbouring weights in 16 bits. With inputs up to 255, that
 * cannot overflow if the two add up to 128 at most, rounding included. Every processor then gives the same sums.
 */
export function stepForProducts(row: Float32Array): number {
  let largest = 0;
  for (let index = 1; index < row.length; index += 2)
    largest = Math.max(largest, Math.abs(row[index - 1] + row[index]));
  return Math.max(largest / 127, stepOfLargest(row));
}

export function roundRows(matrix: Float32Array, rows: number, stepOf = stepOfLargest): Rounded {
  const width = matrix.length / rows;
  const [values, scales] = [new Int8Array(matrix.length), new Float32Array(rows)];
  for (let row = 0; row < rows; row++) {
    const [first, end] = [row * width, (row + 1) * width];
    scales[row] = stepOf(matrix.subarray(first, end)) || 1;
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
