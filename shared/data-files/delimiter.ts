import { findMode } from './header';
import { looksLikeNumber } from './numbers';
import { RecordSplitter, type CsvDialect } from './record-splitter';

/** Ordered from least to most likely to occur inside a cell, because the first wins a tie. */
const DELIMITERS = ['\t', ';', '|', ','];
const SAMPLE_LINES = 100;

export const createCsvDialect = (delimiter: string): CsvDialect => ({ delimiter, quote: '"', escape: '"' });

function splitLines(lines: readonly string[], delimiter: string): string[][] {
  const rows = new RecordSplitter(createCsvDialect(delimiter)).split(`${lines.join('\n')}\n`, true);
  return rows.map((row) => row.cells.map((cell) => cell.trim()));
}

function computeFraction<Item>(items: readonly Item[], predicate: (item: Item) => boolean): number {
  return items.filter(predicate).length / items.length;
}

/**
 * Scores the `rows` that a candidate delimiter produces. The score is higher if all lines are split, into
 * equal widths, with numbers intact.
 */
function scoreSplit(rows: readonly string[][]): number {
  const modalWidth = findMode(rows.map((row) => row.length));
  const splitRows = rows.filter((row) => row.length > 1);
  if (splitRows.length === 0 || (modalWidth === 1 && rows[0].length === 1)) return 0;
  return (
    splitRows.length / rows.length +
    computeFraction(splitRows, (row) => row.length === modalWidth) / 2 +
    computeFraction(splitRows.flat(), looksLikeNumber)
  );
}

function isSpaceSeparatedNumbers(lines: readonly string[]): boolean {
  const [firstRow, ...otherRows] = splitLines(lines, ' ');
  const isNumericRow = (row: string[]): boolean =>
    row.length === firstRow.length && row.filter(looksLikeNumber).length > 1;
  return firstRow.length > 1 && otherRows.length > 0 && computeFraction(otherRows, isNumericRow) > 0.5;
}

/**
 * True if numeric lines follow a header with no delimiter, in which case 1,5 is one number and not two cells.
 */
function isOneColumnOfNumbers(lines: readonly string[]): boolean {
  const firstNumberIndex = lines.findIndex(looksLikeNumber);
  const hasSingleHeaderName =
    firstNumberIndex > 0 && DELIMITERS.every((delimiter) => !lines[firstNumberIndex - 1].includes(delimiter));
  return hasSingleHeaderName && computeFraction(lines.slice(firstNumberIndex), looksLikeNumber) > 0.8;
}

/**
 * Returns `undefined` for a single column. Papa Parse's detection uses only cell counts, and mistakes decimal
 * commas for delimiters.
 */
export function detectDelimiter(text: string): string | undefined {
  const lines = text
    .split('\n', SAMPLE_LINES)
    .map((line) => line.slice(0, 20_000))
    .filter((line) => line.trim() !== '');
  if (lines.length === 0 || isOneColumnOfNumbers(lines)) return undefined;

  const scores = DELIMITERS.map((delimiter) => scoreSplit(splitLines(lines, delimiter)));
  const bestScore = Math.max(...scores);
  if (bestScore > 0) return DELIMITERS[scores.indexOf(bestScore)];
  return isSpaceSeparatedNumbers(lines) ? ' ' : undefined;
}
