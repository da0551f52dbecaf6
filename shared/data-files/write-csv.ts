import { looksLikeNumber } from './numbers';

export type CellValue = string | number | null;

const MAY_NEED_ESCAPING = /^[-=+@]|[",;\t\r\n]/;
const FORMULA_START = /^[-=+@\t\r]/;

/**
 * Quotes `cell` if necessary. Text that a spreadsheet would evaluate as a formula is prefixed with an
 * apostrophe.
 */
export function formatCsvCell(cell: CellValue, delimiter = ','): string {
  if (typeof cell !== 'string') return cell === null ? '' : String(cell);
  if (!MAY_NEED_ESCAPING.test(cell)) return cell;
  const text = FORMULA_START.test(cell) && cell !== '-' && !looksLikeNumber(cell) ? `'${cell}` : cell;
  // Semicolons and tabs are also quoted, because a spreadsheet configured for those delimiters would split
  // there.
  return text.includes(delimiter) || /[";\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** Formats one row, including its line feed. */
export function formatCsvLine(cells: readonly CellValue[], delimiter = ','): string {
  return `${cells.map((cell) => formatCsvCell(cell, delimiter)).join(delimiter)}\n`;
}

/** Removes the apostrophe that `formatCsvCell` adds, so that written files round-trip. */
export function stripFormulaGuard(cell: string): string {
  return cell[0] === "'" && FORMULA_START.test(cell.slice(1)) ? cell.slice(1) : cell;
}
