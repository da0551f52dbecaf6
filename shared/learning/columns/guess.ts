import { isMissing, type DataColumn, type DataTable } from '../../data-files/data-table';
import { looksLikeNumber, parseCellNumber } from '../../data-files/numbers';
import { foldName } from '../../language/names';
import { getUniqueColumnNames, type ColumnPlan, type DatasetPlan } from './plan';

const MONTH_PATTERN = '(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\\.?';
const DATE_PATTERN = new RegExp(
  `^(?:\\d{1,4}([-/.])\\d{1,2}\\1\\d{1,4}|\\d{4}-\\d\\d|\\d{1,2}:\\d\\d|\\d{1,2}[- ]${MONTH_PATTERN}[- ]\\d\\d|${MONTH_PATTERN}[- ]\\d)`,
  'i',
);
/** Placeholders that spreadsheets and statistics programs write for an invalid number. */
const INVALID_NUMBER_PATTERN = /^(?:[-+]?(?:inf(?:inity)?|∞|1e\d{3,})|nan|null|n\/a|-+|#.*)$/i;
const ID_NAME_PATTERN = /(?:^| )(?:id|uuid|guid|identifier)$|^id /;
const SERIAL_NAME_PATTERN = /(?:^| )(?:no|nr|number|index|key|row|record|serial)$|^(?:unnamed 0|#|)$/;
const MEASURE_NAME_PATTERN = /^(?:[a-z]\d*|time|day|week|month|year|step|age|dose)(?: |$)/;
const DATE_NAME_PATTERN = /(?:^| )(?:date|timestamp|datetime)(?: |$)/;
const TEXT_NAME_PATTERN = /(?:^| )(?:comments?|notes?|remarks?|description)$/;
const TARGET_NAME_PATTERN = /^(?:class(?:es)?|label|target|outcome)(?: |$)/;
const MAX_GUESSED_LABELS = 100;
const MAX_CLASS_CODES = 10;
const ROW_COUNTER_REASON = 'it only counts the rows';
const FREE_TEXT_REASON = 'it holds free text';
const CONSTANT_REASON = 'it is the same in every row';

/**
 * Converts `name` to lower-case, space-separated words: "patientID" and "patient_id" both give "patient id".
 */
function toLowerCaseWords(name: string): string {
  const spaced = name.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2').replace(/[^\p{L}\p{N}#]+/gu, ' ');
  return spaced.trim().toLowerCase();
}

/** True if at least `minFraction` of `items` satisfy `predicate`. */
function isMostlyTrue<Item>(
  items: readonly Item[],
  predicate: (item: Item) => boolean,
  minFraction = 0.8,
): boolean {
  return items.filter(predicate).length >= minFraction * items.length;
}

function getNonMissingCells(table: DataTable, columnIndex: number): string[] {
  const declaredLabels = new Set(table.columns[columnIndex].labels);
  return table.rows
    .flatMap((row) => (row.fault ? [] : row.cells[columnIndex]))
    .filter((cell) => !isMissing(cell) || declaredLabels.has(cell));
}

/** Returns the reason to exclude a numeric column (dates or row numbers), or undefined to use the column. */
function getNumericExclusionReason(column: DataColumn, cells: string[]): string | undefined {
  const numbers = cells.map((cell) => parseCellNumber(cell, column.numbers));
  const distinctCount = new Set(cells).size;
  if (column.role || !isMostlyTrue(numbers, Number.isInteger, 0.99)) return undefined;
  const nameWords = toLowerCaseWords(column.name);
  if (DATE_NAME_PATTERN.test(nameWords) && isMostlyTrue(numbers, (number) => number > 10_000))
    return 'it holds dates';
  const differences = numbers.slice(1).map((number, index) => number - numbers[index]);
  const isSequential =
    distinctCount > numbers.length / 3 && isMostlyTrue(differences, (difference) => difference === 1, 0.9);
  const isSerialNumber =
    SERIAL_NAME_PATTERN.test(nameWords) &&
    (isSequential || (distinctCount === numbers.length && distinctCount > 50));
  if (isSerialNumber) return 'it numbers the rows';
  const isRowCounter =
    isSequential && distinctCount === numbers.length && distinctCount >= 10 && numbers[0] <= 1;
  return isRowCounter && !MEASURE_NAME_PATTERN.test(nameWords) ? ROW_COUNTER_REASON : undefined;
}

/** Returns the reason to exclude a label column (dates, free text or ids), or undefined to use the column. */
function getLabelExclusionReason(
  column: DataColumn,
  cells: string[],
  distinctValues: string[],
): string | undefined {
  if (isMostlyTrue(cells, (cell) => DATE_PATTERN.test(cell))) return 'it holds dates or times';
  const hasSentences =
    distinctValues.length > 5 && isMostlyTrue(distinctValues, (cell) => cell.split(' ').length >= 5, 0.5);
  if (column.type === 'text' || hasSentences) return FREE_TEXT_REASON;
  const isUnique = distinctValues.length === cells.length && distinctValues.length >= 8;
  if (isUnique || (distinctValues.length > cells.length / 3 && distinctValues.length > 30)) {
    return isMostlyTrue(distinctValues, (cell) => cell.split(' ').length <= 3)
      ? 'it holds ids or names'
      : FREE_TEXT_REASON;
  }
  return distinctValues.length > MAX_GUESSED_LABELS
    ? `it holds over ${MAX_GUESSED_LABELS} labels`
    : undefined;
}

function guessColumn(table: DataTable, index: number): Omit<ColumnPlan, 'name' | 'used'> {
  const column = table.columns[index];
  const cells = getNonMissingCells(table, index);
  const validCells = cells.filter((cell) => !INVALID_NUMBER_PATTERN.test(cell));
  const isNumeric = column.type
    ? column.type === 'numbers'
    : validCells.length > 0 && isMostlyTrue(validCells, looksLikeNumber);
  const type = isNumeric ? 'numbers' : 'labels';
  const distinctValues = isNumeric
    ? [...new Set(validCells)]
    : [...new Set([...new Set(cells)].map(foldName))];
  if (!isNumeric && !column.type && TEXT_NAME_PATTERN.test(toLowerCaseWords(column.name)))
    return { type, doubt: FREE_TEXT_REASON };
  if (distinctValues.length <= 1)
    return { type, doubt: cells.length === 0 ? 'it is empty' : CONSTANT_REASON };
  if (
    ID_NAME_PATTERN.test(toLowerCaseWords(column.name)) &&
    (distinctValues.length > 10 || distinctValues.length === cells.length)
  ) {
    return { type, doubt: 'it holds ids' };
  }
  if (column.type === 'labels') return { type };
  return {
    type,
    doubt: isNumeric
      ? getNumericExclusionReason(column, validCells)
      : getLabelExclusionReason(column, cells, distinctValues),
  };
}

function guessTarget(table: DataTable, columns: ColumnPlan[]): number {
  // A constant column remains a candidate, so that a single-class target is rejected with an error, not
  // skipped.
  const isEligible = (column: ColumnPlan): boolean =>
    column.doubt === undefined || column.doubt === CONSTANT_REASON;
  const candidateIndices = [
    table.columns.findIndex(({ role }) => role === 'output'),
    columns.findLastIndex(
      (column) =>
        isEligible(column) &&
        TARGET_NAME_PATTERN.test(toLowerCaseWords(column.name)) &&
        hasSingleWordName(column),
    ),
    columns.findLastIndex(isEligible),
  ];
  return candidateIndices.find((index) => index >= 0) ?? columns.length - 1;
}

/**
 * True if `name` is one word, ignoring a parenthesised suffix: "Target (orders)" is, and "Class size" is not.
 */
function hasSingleWordName({ name }: ColumnPlan): boolean {
  return !toLowerCaseWords(name.replace(/\(.*/, '')).includes(' ');
}

/**
 * True if the column at `index` has only a few distinct integers, such as 0 and 1, which are treated as class
 * codes.
 */
function hasClassCodes(table: DataTable, index: number): boolean {
  const column = table.columns[index];
  const cells = getNonMissingCells(table, index);
  const codes = [...new Set(cells.map((cell) => parseCellNumber(cell, column.numbers)))];
  if (!codes.every(Number.isInteger)) return false;
  if (codes.length === 2) return true;
  const hasClassName = /^(?:class(?:es)?|label)$/.test(toLowerCaseWords(column.name));
  const hasFewCodes = column.type === undefined && codes.length <= MAX_CLASS_CODES;
  return (
    (hasClassName || hasFewCodes) && cells.length >= 3 * codes.length && codes.length <= MAX_GUESSED_LABELS
  );
}

/**
 * Guesses each column's type and whether to learn from it. The target is guessed unless `chooseTarget` is
 * provided.
 */
export function guessPlan(table: DataTable, chooseTarget?: (columns: ColumnPlan[]) => number): DatasetPlan {
  const columns = getUniqueColumnNames(table).map((name, index): ColumnPlan => {
    const guess = guessColumn(table, index);
    return { ...guess, name, used: guess.doubt === undefined };
  });
  const target = chooseTarget?.(columns) ?? guessTarget(table, columns);
  table.columns.forEach(({ role }, index) => {
    if (role !== 'output' || index === target) return;
    columns[index] = { ...columns[index], used: false, doubt: 'the file declares it an output' };
  });
  // If no other input is usable, a row counter is assumed to be the independent variable.
  const counterColumn = columns.find(({ doubt }, index) => doubt === ROW_COUNTER_REASON && index !== target);
  if (counterColumn && !columns.some(({ used }, index) => used && index !== target)) {
    Object.assign(counterColumn, { used: true, doubt: undefined });
  }
  if (columns[target].type === 'numbers' && hasClassCodes(table, target)) {
    columns[target] = { ...columns[target], type: 'labels', codes: true };
  }
  return { columns, target };
}
