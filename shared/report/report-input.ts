// The input of a report. All other content is derived from it, so verification can recompute that content.
import { createVariableNamePredicate } from '../batch/column-matching';
import { formatRowFault, type RowFault, type RowReading } from '../batch/observations';
import type { DataColumn, DataRow } from '../data-files/data-table';
import { printObserved } from '../language/observed';
import { InputError } from '../problem';
import { getVariableIndicesByRole, type Observation, type RuleBase } from '../rule-base';
import { normaliseLineEndings } from '../text/line-endings';
import { groupDigits } from '../text/words';
import { VERSION } from '../version';

export const REPORT_FORMAT = 2;
const MAX_REPORT_ROWS = 20_000;
export const DEFAULT_DETAILED_ROW_COUNT = 100;

export interface ReportInputRow {
  /** The row's name from the data file's label column, if there is one. */
  label?: string;
  /**
   * Each input's value in rule-language syntax, in declaration order. Absent if the row could not be parsed,
   * in which case `fault` has the reason.
   */
  values?: string[];
  fault?: string;
}

export interface ReportInput {
  version: string;
  /** Creation date, as YYYY-MM-DD. */
  made: string;
  file: string;
  /** The rule text, with LF line endings. */
  text: string;
  /** The data file's name, for a batch. */
  data?: string;
  rows: ReportInputRow[];
  /** Maximum number of rows that get charts and calculation steps. */
  details: number;
}

/** Converts an observation, or the `RowFault` of an unparsable row, to a row of a report's input. */
export function subjectRow(
  ruleBase: RuleBase,
  parsedRow: Observation | RowFault,
  label?: string,
): ReportInputRow {
  if ('message' in parsedRow) return { label, fault: formatRowFault(parsedRow) };
  const values = getVariableIndicesByRole(ruleBase, 'input').map((input) =>
    printObserved(ruleBase.variables[input], parsedRow[input]),
  );
  return { label, values };
}

/**
 * Returns a function that converts data rows to report rows. The first column labels the rows unless it names
 * a variable. Other non-variable columns are omitted, because reports are shared and those columns may be
 * private.
 */
export function createReportRowConverter(
  ruleBase: RuleBase,
  columns: readonly DataColumn[],
): (row: DataRow, parsedRow: RowReading) => ReportInputRow {
  const isLabelled = !createVariableNamePredicate(ruleBase)(columns[0].name);
  return ({ cells }, parsedRow) => subjectRow(ruleBase, parsedRow, (isLabelled && cells[0]) || undefined);
}

/** Throws an `InputError` if `rowCount` exceeds `MAX_REPORT_ROWS`. */
export function validateReportRowCount(rowCount: number): void {
  if (rowCount <= MAX_REPORT_ROWS) return;
  throw new InputError(
    `A report holds at most ${groupDigits(MAX_REPORT_ROWS)} rows. Split the data, or export its conclusions as a spreadsheet.`,
  );
}

/**
 * Creates a report's input from `options`, adding the current version and local date. Throws an `InputError`
 * if there are too many rows.
 */
export function newSubject(
  options: Pick<ReportInput, 'file' | 'text' | 'data' | 'rows'> & { details?: number },
): ReportInput {
  const { file, text, data, rows, details = DEFAULT_DETAILED_ROW_COUNT } = options;
  validateReportRowCount(rows.length);
  const now = new Date();
  const localDate = new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  return { version: VERSION, made: localDate, file, text: normaliseLineEndings(text), data, rows, details };
}
