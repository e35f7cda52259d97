/** One figure over the seeds of a configuration. */
export interface Summary {
  mean: number;
  /** The sample deviation; null for a single seed. */
  sd: number | null;
  n: number;
}

export function meanAndDeviation(values: number[]): Summary {
  const n = values.length;
  // Summing the distances from the first value gives equal values a deviation of exactly zero.
  const mean = values[0] + values.reduce((sum, value) => sum + (value - values[0]), 0) / n;
  const squares = values.reduce((sum, value) => sum + (value - mean) ** 2, 0);
  return { mean, sd: n > 1 ? Math.sqrt(squares / (n - 1)) : null, n };
}
