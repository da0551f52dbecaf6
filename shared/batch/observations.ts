// Parses table rows as observations.
import { getColumnTitle, type DataRow, type DataTable, type TableHead } from '../data-files/data-table';
import type { Model } from '../inference/model';
import { InputError } from '../problem';
import { getVariableIndicesByRole, type Observed } from '../rule-base';
import { CellParser } from './cell-parser';
import { matchColumns, type ColumnMatch, type UnmatchedColumn } from './column-matching';

/** The location and cause of a row's parse error. */
export interface RowFault {
  line: number;
  /** 1-based. Absent if the error applies to the whole row. */
  column?: number;
  message: string;
  /** True if a number is ambiguous, so that specifying the decimal mark would fix the error. */
  unclear?: boolean;
}

/** The parse result of a row: its observation, or the error. */
export type RowReading = Observed[] | RowFault;

export type RowParser = (row: DataRow) => RowReading;

export const isFault = (parsedRow: RowReading): parsedRow is RowFault => !Array.isArray(parsedRow);

/** Returns the variable indices of the inputs that at least one output depends on, in declaration order. */
export function getRequiredInputs(model: Model): number[] {
  const inputs = model.outputs.flatMap((output) => model.inputsOf(output));
  return [...new Set(inputs)].sort((a, b) => a - b);
}

/** Returns the required inputs that have no column and were not explicitly set to unknown. */
export function findUnmatchedInputs(
  model: Model,
  matches: readonly ColumnMatch[],
): (UnmatchedColumn & { input: number })[] {
  return getRequiredInputs(model).flatMap((input) => {
    const match = matches[input];
    return match.column === undefined ? [{ ...match, input }] : [];
  });
}

/**
 * Returns a function that parses a row of this table. Throws an `InputError` if a required input has no
 * column.
 */
export function createRowParser(
  model: Model,
  { columns, headerLine }: TableHead,
  matches: readonly ColumnMatch[] = matchColumns(model.base, columns),
): RowParser {
  const reasons = findUnmatchedInputs(model, matches).map(({ reason }) => reason);
  if (reasons.length > 0) throw new InputError(reasons.join(' '), headerLine);

  const { variables } = model.base;
  const inputColumns = getVariableIndicesByRole(model.base, 'input').flatMap((input) => {
    const { column } = matches[input];
    if (column === null || column === undefined) return [];
    const parser = new CellParser(variables[input], columns[column].numbers);
    return [{ input, column, parser }];
  });
  const emptyObservation: Observed[] = variables.map(() => null);

  return ({ cells, line, fault, written = cells.length }) => {
    if (fault) return { line, message: fault };
    const observation = emptyObservation.slice();
    for (const { input, column, parser } of inputColumns) {
      const result = parser.parse(cells[column]);
      if (typeof result === 'number') observation[input] = result;
      else if (column >= written) {
        const message = `The row ends before its cell for ${getColumnTitle(columns, column)}. Add it, or ? for unknown.`;
        return { line, column: column + 1, message };
      } else if ('value' in result) observation[input] = result.value;
      else {
        const mentionsVariable = result.error.includes(variables[input].name);
        const message = mentionsVariable
          ? result.error
          : `${getColumnTitle(columns, column)}: ${result.error}`;
        return { line, column: column + 1, message, unclear: result.isAmbiguous };
      }
    }
    return observation;
  };
}

/** Returns the observation or `RowFault` of each row of `table`. */
export function observationsOf(model: Model, table: DataTable, matches?: ColumnMatch[]): RowReading[] {
  const parseRow = createRowParser(model, table, matches);
  return table.rows.map((row) => parseRow(row));
}

export function formatRowFault({ line, column, message }: RowFault): string {
  return `Line ${line}${column === undefined ? '' : `, column ${column}`}: ${message}`;
}
