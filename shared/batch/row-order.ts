// Filtering and sorting the rows of a batch.
import { countLessThan } from '../collections/arrays';
import type { NumberStyle } from '../data-files/data-table';
import { parseCellNumber } from '../data-files/numbers';
import type { CellValue } from '../data-files/write-csv';
import type { Caution } from '../explain/cautions';
import { STATUSES, type Status } from '../rule-base';
import type { BatchRun, OutputResults } from './batch-run';

/**
 * The object form selects one cell of a confusion matrix by label indices; a `predicted` of `null` means
 * undecided.
 */
export type RowFilter =
  | 'all'
  | Status
  | Caution
  | 'unreadable'
  | 'outlier'
  | 'wrong'
  | { actual: number; predicted: number | null };

export function createRowPredicate(
  run: BatchRun,
  results: OutputResults,
  filter: RowFilter,
): (rowIndex: number) => boolean {
  const { statuses, values, outlierFlags, cautionFlags, actualValues } = results;
  if (typeof filter === 'object') {
    return (rowIndex) =>
      actualValues?.[rowIndex] === filter.actual && Object.is(values[rowIndex], filter.predicted ?? NaN);
  }
  if (filter === 'all') return () => true;
  if (filter === 'unreadable') return (rowIndex) => run.invalidRowFlags[rowIndex] === 1;
  if (filter === 'outlier') return (rowIndex) => outlierFlags[rowIndex] === 1;
  if (filter === 'weak' || filter === 'equal-weights')
    return (rowIndex) => cautionFlags[filter][rowIndex] === 1;
  if (filter === 'wrong')
    return (rowIndex) =>
      !Number.isNaN(actualValues?.[rowIndex] ?? NaN) && actualValues?.[rowIndex] !== values[rowIndex];
  const statusIndex = STATUSES.indexOf(filter);
  return (rowIndex) => statuses[rowIndex] === statusIndex;
}

/**
 * Returns a numeric sort key for each row: numbers first in numeric order, then text in collation order. An
 * empty cell has the key NaN.
 */
export function computeSortKeys(
  rowCount: number,
  getCell: (rowIndex: number) => CellValue,
  style?: NumberStyle,
): Float64Array {
  const keys = new Float64Array(rowCount);
  const rowsByText = new Map<string, number[]>();
  let maxKey = 0;
  for (let rowIndex = 0; rowIndex < rowCount; rowIndex++) {
    const cell = getCell(rowIndex) ?? '';
    keys[rowIndex] = typeof cell === 'number' ? cell : style ? parseCellNumber(cell, style) : NaN;
    if (keys[rowIndex] > maxKey) maxKey = keys[rowIndex];
    if (cell === '' || typeof cell === 'number' || !Number.isNaN(keys[rowIndex])) continue;
    rowsByText.getOrInsertComputed(cell, () => []).push(rowIndex);
  }
  const step = Math.max(1, maxKey * 1e-12);
  [...rowsByText.keys()].sort(new Intl.Collator('en', { numeric: true }).compare).forEach((text, rank) => {
    for (const rowIndex of rowsByText.get(text) ?? []) keys[rowIndex] = maxKey + step * (rank + 1);
  });
  return keys;
}

/** Returns the row indices in stable order of `keys`. Rows with a NaN key are last in both directions. */
export function sortRowIndices(keys: Float64Array, descending: boolean): Uint32Array {
  const signedKeys = keys.map((key) => (Number.isNaN(key) ? Infinity : descending ? -key : key));
  // Sorting the typed array and binary-searching each row's rank is several times faster than a comparator.
  const sortedKeys = signedKeys.toSorted();
  const tieCounts = new Uint32Array(keys.length);
  const rows = new Uint32Array(keys.length);
  signedKeys.forEach((key, rowIndex) => {
    const rank = countLessThan(sortedKeys, key);
    rows[rank + tieCounts[rank]++] = rowIndex;
  });
  return rows;
}
