import type { DataRow } from './data-table';
import { parseNumberLeniently } from './numbers';

const TOTAL_LABEL = /^((grand )?totals?|sum|summe|gesamt|somme|suma|totaal|totale):?$/i;
const RELATIVE_TOLERANCE = 0.001;

const hasTotalLabel = ({ cells }: DataRow): boolean => cells[0] >= 'A' && TOTAL_LABEL.test(cells[0]);

/**
 * Returns a predicate that detects a totals row by its label and by the column sums of `sample`. The label
 * alone is insufficient, because "Total" can be a data value.
 */
export function createTotalsRowPredicate(sample: readonly DataRow[]): (row: DataRow) => boolean {
  const rows = sample.filter((row) => !hasTotalLabel(row));
  const sums: number[] = [];
  const getColumnSum = (columnIndex: number): number =>
    (sums[columnIndex] ??= rows.reduce(
      (sum, { cells }) => sum + (parseNumberLeniently(cells[columnIndex] ?? '') || 0),
      0,
    ));
  return (row) => {
    if (rows.length < 2 || !hasTotalLabel(row)) return false;
    const ratios = row.cells
      .map((cell, columnIndex) => parseNumberLeniently(cell) / getColumnSum(columnIndex))
      .filter(Number.isFinite);
    if (row.line <= sample[sample.length - 1].line)
      return ratios.some((ratio) => Math.abs(ratio - 1) < RELATIVE_TOLERANCE);
    // After the sample, each sum is only partial, so it serves as a lower bound.
    return ratios.length > 0 && ratios.every((ratio) => ratio > 1 - RELATIVE_TOLERANCE);
  };
}
