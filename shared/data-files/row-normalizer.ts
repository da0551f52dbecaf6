// Drops repeated headers and their titles, and pads or truncates each data row to the width of the header.
import { formatCount } from '../text/words';
import type { DataRow } from './data-table';
import { findMode, getNonEmptyCells, stripCommentPrefix } from './header';
import { createTotalsRowPredicate } from './totals';

/** Trims the cells in place, and drops empty rows and Markdown code fences. */
export function trimAndDropEmptyRows(rows: DataRow[]): DataRow[] {
  return rows.filter(({ cells }) => {
    let hasContent = false;
    for (let columnIndex = 0; columnIndex < cells.length; columnIndex++) {
      cells[columnIndex] = cells[columnIndex].trim();
      hasContent ||= cells[columnIndex] !== '';
    }
    return hasContent && !(cells.length === 1 && cells[0].startsWith('```'));
  });
}

export class RowNormalizer {
  private readonly lowercaseNames: string[];
  /** A row with at least this many cells is valid, because the remaining columns are mostly empty. */
  private readonly minCellCount: number;
  /**
   * Trailing empty cells are dropped from rows with up to this many cells. In a longer row, the extra
   * separator may come from an unquoted 1,5.
   */
  private readonly maxCellCount: number;
  private readonly isTotalsRow: (row: DataRow) => boolean;
  /** Buffered single-cell rows. They are dropped as titles if a repeated header follows. */
  private pendingTitleRows: DataRow[] = [];

  constructor(
    private readonly names: readonly string[],
    private readonly delimiter: string,
    sample: readonly DataRow[],
  ) {
    this.maxCellCount =
      delimiter === ',' ? findMode([0, ...sample.map((row) => row.cells.length)]) : Infinity;
    this.isTotalsRow = createTotalsRowPredicate(sample);
    this.lowercaseNames = names.map((name) => name.toLowerCase());
    const isMostlyFilled = (columnIndex: number): boolean =>
      sample.filter((row) => row.cells[columnIndex]).length * 2 > sample.length;
    this.minCellCount =
      names.findLastIndex((name, columnIndex) => name !== '' && isMostlyFilled(columnIndex)) + 1;
  }

  normalizeRows(rows: readonly DataRow[], isFinal: boolean): DataRow[] {
    const dataRows: DataRow[] = [];
    const flushPendingRows = (): void => {
      for (const row of this.pendingTitleRows) dataRows.push(this.fitToHeaderWidth(row));
      this.pendingTitleRows = [];
    };
    for (const row of rows) {
      if (this.isRepeatedHeader(row)) this.pendingTitleRows = [];
      else if (this.isPossibleTitle(row) && this.pendingTitleRows.length < 3) this.pendingTitleRows.push(row);
      else {
        if (this.pendingTitleRows.length > 0) flushPendingRows();
        dataRows.push(this.fitToHeaderWidth(row));
      }
    }
    if (isFinal) flushPendingRows();
    return dataRows;
  }

  private isRepeatedHeader({ cells }: DataRow): boolean {
    const { lowercaseNames } = this;
    const lastColumn = lowercaseNames.length - 1;
    if (lastColumn > 0 && cells[lastColumn]?.length !== lowercaseNames[lastColumn].length) return false;
    return lowercaseNames.every(
      (name, columnIndex) => stripCommentPrefix(cells[columnIndex] ?? '').toLowerCase() === name,
    );
  }

  private isPossibleTitle(row: DataRow): boolean {
    if (this.names.length === 1 || row.cells[1]) return false;
    return getNonEmptyCells(row).length === 1 && /\p{L}{3}/u.test(row.cells[0]);
  }

  /** Pads or truncates `row` in place. Sets `row.fault` for a totals row or an invalid cell count. */
  private fitToHeaderWidth(row: DataRow): DataRow {
    const { cells } = row;
    if (this.isTotalsRow(row))
      row.fault ??= 'This row adds up those above it, and is no observation. Remove it.';
    const width = this.names.length;
    if (cells.length === width) return row;

    if (cells.length <= this.maxCellCount) while (cells.length > width && cells.at(-1) === '') cells.pop();
    const mismatchMessage = `This row has ${formatCount(cells.length, 'cell')}, and the header has ${width}.`;
    if (cells.length > width) {
      const commaAdvice = this.delimiter === ',' ? ' A value with a comma in it needs quotes around it.' : '';
      row.fault ??= `${mismatchMessage} Remove the extra ${cells.length - width > 1 ? 'cells' : 'cell'}.${commaAdvice}`;
      // Merge the extra cells into the last column, so that the output loses no data.
      cells.push(cells.splice(width - 1).join(this.delimiter));
    } else if (cells.length < width) {
      if (cells.length < this.minCellCount)
        row.fault ??= `${mismatchMessage} Add what is missing, or ? for unknown.`;
      row.written = cells.length;
      while (cells.length < width) cells.push('');
    }
    return row;
  }
}
