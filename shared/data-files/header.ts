// Finds the row of column names below any titles, export metadata and group names.
import { isMissing, type DataNote, type DataOptions, type DataRow } from './data-table';
import { looksLikeNumber } from './numbers';

const MAX_SEARCH_ROWS = 60;
const UNIT_PATTERN = /^(\(.*\)|\[.*\]|-)$/;

export interface Header {
  names: string[];
  line: number;
  /** Index of the first data row in the sample. */
  firstRow: number;
  notes: DataNote[];
}

/** Returns the most frequent of `values`; of tied values, the largest. */
export function findMode(values: readonly number[]): number {
  const groups = [...Map.groupBy(values, (value) => value).values()];
  return groups.sort((a, b) => b.length - a.length || b[0] - a[0])[0][0];
}

export const getNonEmptyCells = (row: DataRow): string[] => row.cells.filter((cell) => cell !== '');
const hasNumber = (row: DataRow): boolean => row.cells.some(looksLikeNumber);

function countDistinctTextCells(row: DataRow): number {
  return new Set(row.cells.filter((cell) => !isMissing(cell) && !looksLikeNumber(cell))).size;
}

/** Counts the distinct cells of `row` that `isWanted` accepts as column names. */
export function countExpectedNames(row: DataRow, { isWanted }: DataOptions): number {
  return isWanted ? new Set(row.cells.filter((cell) => cell !== '' && isWanted(cell))).size : 0;
}

function findRowWithMaxCount(rows: readonly DataRow[], getCount: (row: DataRow) => number): DataRow {
  const counts = rows.map(getCount);
  return rows[counts.indexOf(Math.max(...counts))];
}

/**
 * Returns the row with the most distinct text cells, among those above the data that have over half the modal
 * count of non-empty cells.
 */
function guessHeaderRow(rows: readonly DataRow[]): DataRow {
  const modalCellCount = findMode(rows.map((row) => getNonEmptyCells(row).length));
  // A first column of row numbers often has no name.
  const fullRows = rows.filter(
    (row) => getNonEmptyCells(row).length + Number(row.cells[0] === '') > modalCellCount / 2,
  );
  const firstDataIndex = fullRows.findIndex(
    (row, index) => index > 0 && hasNumber(row) && !hasNumber(fullRows[index - 1]),
  );
  if (firstDataIndex < 0) return fullRows[0];
  // Export metadata, such as `Site,North`, can have as many text cells as the header, but a blank line
  // separates it from the header.
  const afterBlankIndex = fullRows
    .slice(0, firstDataIndex)
    .findLastIndex((row, index) => index > 0 && row.line > fullRows[index - 1].line + 1);
  const startIndex =
    afterBlankIndex > 0 && !hasNumber(fullRows[afterBlankIndex]) && afterBlankIndex === firstDataIndex - 1
      ? afterBlankIndex
      : 0;
  return findRowWithMaxCount(fullRows.slice(startIndex, firstDataIndex), countDistinctTextCells);
}

/**
 * True if all cells are numeric, or at least half are and one is not an unsigned integer. A header may
 * contain some integers, such as years.
 */
function isDataRow(row: DataRow): boolean {
  const numbers = row.cells.filter(looksLikeNumber);
  const nonEmptyCount = getNonEmptyCells(row).length;
  return (
    numbers.length === nonEmptyCount ||
    (numbers.length * 2 >= nonEmptyCount && numbers.some((cell) => /\D/.test(cell)))
  );
}

/** `sample` must contain at least one row, and no empty rows. */
export function findHeader(sample: readonly DataRow[], options: DataOptions): Header {
  const rows = sample.slice(0, MAX_SEARCH_ROWS);
  const guessedHeader = guessHeaderRow(rows);
  const bestNameMatch = findRowWithMaxCount(rows, (row) => countExpectedNames(row, options));
  const header =
    countExpectedNames(bestNameMatch, options) > countExpectedNames(guessedHeader, options)
      ? bestNameMatch
      : guessedHeader;
  const headerIndex = rows.indexOf(header);
  const { line, cells } = header;

  const notes: DataNote[] = [];
  if (headerIndex > 0) {
    const message = `The table starts on line ${line}. What stands above it is left out.`;
    notes.push({ message, line: rows[0].line });
  }
  if (countExpectedNames(header, options) === 0 && isDataRow(header)) {
    notes.push({ message: 'There is no row of column names, so the columns are numbered.', line });
    return { names: cells.map((_, column) => `Column ${column + 1}`), line, firstRow: headerIndex, notes };
  }
  const nextRow = rows.at(headerIndex + 1);
  const hasUnits =
    nextRow &&
    getNonEmptyCells(nextRow).every((cell) => UNIT_PATTERN.test(cell) && !/^\(?[\d.,]+\)?$/.test(cell));
  if (hasUnits) notes.push({ message: 'This row is taken for units, and left out.', line: nextRow.line });
  const names = cells.map((name, column) => (column === 0 ? stripCommentPrefix(name) : name));
  return { names, line, firstRow: headerIndex + (hasUnits ? 2 : 1), notes };
}

/** Removes a leading "# ", because NumPy and gnuplot write the header as a comment. */
export function stripCommentPrefix(name: string): string {
  return name.replace(/^# +(?=\S)(?!of )/, '');
}
