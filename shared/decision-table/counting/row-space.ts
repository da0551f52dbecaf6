import { computeMean } from '../../collections/arrays';

/**
 * The Cartesian product of the columns' terms. A cell is a (column, term) pair; cells are numbered
 * consecutively, column by column.
 */
export class RowSpace {
  readonly firstCellByColumn: number[] = [];
  readonly columnByCell: Int32Array;

  /** `termCounts` holds the number of terms in each column. */
  constructor(readonly termCounts: readonly number[]) {
    const columns: number[] = [];
    termCounts.forEach((termCount, column) => {
      this.firstCellByColumn.push(columns.length);
      for (let term = 0; term < termCount; term++) columns.push(column);
    });
    this.columnByCell = Int32Array.from(columns);
  }

  get cellCount(): number {
    return this.columnByCell.length;
  }

  /** Returns the fraction of all rows that `box` contains. */
  computeVolume(box: RowBox): number {
    return box.reduce((fraction, cell) => fraction / this.termCounts[this.columnByCell[cell]], 1);
  }

  /** Subtracts each column's mean from its cells in `values`, in place, so that each column sums to 0. */
  subtractColumnMeans(values: Float64Array): Float64Array {
    this.termCounts.forEach((termCount, column) => {
      const columnValues = values.subarray(
        this.firstCellByColumn[column],
        this.firstCellByColumn[column] + termCount,
      );
      const mean = computeMean(columnValues);
      columnValues.forEach((value, term) => (columnValues[term] = value - mean));
    });
    return values;
  }
}

/** The rows of one conjunctive rule: its cells in ascending order. All other columns are unconstrained. */
export type RowBox = readonly number[];

/** The size of a union of boxes, stored as fractions to avoid overflow. */
export interface RowCoverage {
  /** The fraction of all rows that is covered. */
  fraction: number;
  /** For each cell: the covered fraction of the rows that contain the cell, minus `fraction`. */
  excess: Float64Array;
}
