import { toShuffled, type Random } from '../../random';

/** Standardised rows. `values` is row-major, with `columnCount` entries per row. */
export interface Samples {
  rowCount: number;
  columnCount: number;
  values: Float64Array;
  targets: Float64Array;
}

export interface TrainValidationSplit {
  training: Samples;
  validation: Samples;
}

export function createSamples(columns: readonly Float64Array[], targets: Float64Array): Samples {
  return appendSampleColumns(
    { rowCount: targets.length, columnCount: 0, values: new Float64Array(), targets },
    columns,
  );
}

/** Returns a view of `row`, which shares memory with the samples. */
export function getSampleRow({ values, columnCount }: Samples, row: number): Float64Array {
  return values.subarray(row * columnCount, (row + 1) * columnCount);
}

export function appendSampleColumns(samples: Samples, columns: readonly Float64Array[]): Samples {
  const columnCount = samples.columnCount + columns.length;
  const values = new Float64Array(samples.rowCount * columnCount);
  for (let row = 0; row < samples.rowCount; row++) {
    values.set(getSampleRow(samples, row), row * columnCount);
    columns.forEach(
      (column, index) => (values[row * columnCount + samples.columnCount + index] = column[row]),
    );
  }
  return { ...samples, columnCount, values };
}

function selectSampleRows(samples: Samples, rows: readonly number[]): Samples {
  const values = new Float64Array(rows.length * samples.columnCount);
  rows.forEach((row, index) => values.set(getSampleRow(samples, row), index * samples.columnCount));
  const targets = Float64Array.from(rows, (row) => samples.targets[row]);
  return { rowCount: rows.length, columnCount: samples.columnCount, values, targets };
}

export function createShuffledIndices(count: number, random: Random): number[] {
  return toShuffled([...Array(count).keys()], random);
}

/** Returns `samples`, or a random subset if it has more than `maxRows` rows. */
export function subsampleRows(samples: Samples, maxRows: number, random: Random): Samples {
  if (samples.rowCount <= maxRows) return samples;
  return selectSampleRows(samples, createShuffledIndices(samples.rowCount, random).slice(0, maxRows));
}

/** Returns the first `splitCount` splits of a 5-fold cross-validation. */
export function createValidationSplits(
  samples: Samples,
  splitCount: number,
  random: Random,
): TrainValidationSplit[] {
  const rows = createShuffledIndices(samples.rowCount, random);
  const foldCount = Math.min(5, samples.rowCount);
  const selectFolds = (includesFold: (fold: number) => boolean): Samples =>
    selectSampleRows(
      samples,
      rows.filter((_, index) => includesFold(index % foldCount)),
    );
  return Array.from({ length: Math.min(splitCount, foldCount) }, (_, fold) => ({
    training: selectFolds((other) => other !== fold),
    validation: selectFolds((other) => other === fold),
  }));
}

export function computeMeanSquaredError(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += (a[i] - b[i]) ** 2;
  return sum / a.length;
}

/** Returns a copy of `column`. */
export function getSampleColumn({ values, columnCount, targets }: Samples, column: number): Float64Array {
  return targets.map((_, row) => values[row * columnCount + column]);
}
