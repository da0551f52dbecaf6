import type { DatasetColumn, Dataset } from './learner';

export function getRowCount(dataset: Dataset): number {
  return dataset.target.values.length;
}

/** Returns a copy of `dataset` with only the row indices in `rows`, in that order. */
export function selectRows(dataset: Dataset, rows: ArrayLike<number>): Dataset {
  const selectColumnRows = (column: DatasetColumn): DatasetColumn => {
    const values = new Float64Array(rows.length);
    for (let index = 0; index < rows.length; index++) values[index] = column.values[rows[index]];
    return { ...column, values };
  };
  return { inputs: dataset.inputs.map(selectColumnRows), target: selectColumnRows(dataset.target) };
}

/**
 * Returns the minimum and maximum of `values`, ignoring NaN. If there is no other value, `min` is greater
 * than `max`.
 */
export function computeValueRange(values: Float64Array): { min: number; max: number } {
  let min = Infinity;
  let max = -Infinity;
  for (const value of values) {
    if (value < min) min = value;
    if (value > max) max = value;
  }
  return { min, max };
}

/** True if `column` has at least two distinct non-missing values. */
export function hasDistinctValues(column: DatasetColumn): boolean {
  const { min, max } = computeValueRange(column.values);
  return min < max;
}

/**
 * Returns the best constant prediction: the mean of a numeric column, or the index of the most frequent
 * label.
 */
export function computeMeanOrMode({ scale, labels, values }: DatasetColumn): number {
  if (scale === 'numeric') return values.reduce((sum, value) => sum + value / values.length, 0);
  const counts = labels.map(() => 0);
  for (const label of values) counts[label]++;
  return counts.reduce((bestLabel, count, label) => (count > counts[bestLabel] ? label : bestLabel), 0);
}

/**
 * Returns `dataset` without the nominal labels that none of its rows has, so that no label name leaks from
 * the test rows.
 */
export function removeUnusedLabels(dataset: Dataset): Dataset {
  const reindexLabels = (column: DatasetColumn): DatasetColumn => {
    // Unused labels of an ordered column are retained, because they determine the spacing of the others.
    if (column.scale !== 'nominal') return column;
    const usedLabels = new Set(column.values);
    let usedCount = 0;
    const newIndices = column.labels.map((_, label) => (usedLabels.has(label) ? usedCount++ : NaN));
    const labels = column.labels.filter((_, label) => usedLabels.has(label));
    return { ...column, labels, values: column.values.map((label) => newIndices[label] ?? NaN) };
  };
  return { inputs: dataset.inputs.map(reindexLabels), target: reindexLabels(dataset.target) };
}
