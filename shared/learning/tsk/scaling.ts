/** Standardisation parameters: value = `mean` + `deviation` · standardised value. */
export interface ColumnScale {
  mean: number;
  deviation: number;
}

/** Returns the mean and standard deviation of `values`, ignoring NaN. */
export function computeColumnScale(values: Float64Array): ColumnScale {
  const knownValues = values.filter((value) => !Number.isNaN(value));
  const mean = knownValues.reduce((sum, value) => sum + value / knownValues.length, 0);
  const variance = knownValues.reduce((sum, value) => sum + (value - mean) ** 2 / knownValues.length, 0);
  return { mean, deviation: Math.sqrt(variance) };
}

/** Returns the z-scores of `values`. NaN becomes 0, which is the mean. */
export function standardiseValues(values: Float64Array): Float64Array {
  const { mean, deviation } = computeColumnScale(values);
  return values.map((value) => (value - mean) / deviation || 0);
}
