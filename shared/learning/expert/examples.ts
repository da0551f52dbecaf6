import { CellParser } from '../../batch/cell-parser';
import { matchColumns, type ColumnMatch } from '../../batch/column-matching';
import { isFault, observationsOf } from '../../batch/observations';
import type { DataTable } from '../../data-files/data-table';
import type { Model } from '../../inference/model';
import { InputError } from '../../problem';
import type { Observation } from '../../rule-base';
import { formatCount, formatList } from '../../text/words';
import { createRowErrorNotes, createMissingTargetNotes, type TrainingDataNote } from '../notes';
import { findVariableIndex, type LabelledExamples } from '../prediction';

/** Returns the indices of the outputs that have a matching data column. */
export function getScorableOutputs(model: Model, matches: readonly ColumnMatch[]): number[] {
  return model.outputs.filter((output) => typeof matches[output].column === 'number');
}

function chooseOutput(model: Model, matches: ColumnMatch[], outputName?: string): number {
  const scorable = getScorableOutputs(model, matches);
  const output = outputName === undefined ? scorable[0] : findVariableIndex(model.base, outputName);
  if (scorable.includes(output)) return output;
  const names = model.outputs.map((index) => model.base.variables[index].name);
  if (outputName !== undefined && !model.outputs.includes(output)) {
    throw new InputError(
      `The rule base has no output "${outputName}". Choose ${formatList(names, 'or', 10)}.`,
    );
  }
  const heading = outputName ?? formatList(names, 'or', 10);
  throw new InputError(
    `The data has no column called ${heading}, so there is no true outcome to score the rules against.`,
  );
}

/**
 * Reads the rows of `table` as examples for `model`. The output is `outputName`, or else the first with a
 * column. Throws an `InputError` if no row is usable.
 */
export function readExamples(
  model: Model,
  table: DataTable,
  outputName?: string,
  matches = matchColumns(model.base, table.columns),
): { examples: LabelledExamples; notes: TrainingDataNote[] } {
  const output = chooseOutput(model, matches, outputName);
  const variable = model.base.variables[output];
  const column = matches[output].column as number;
  const targetReader = new CellParser(variable, table.columns[column].numbers);
  const observations: Observation[] = [];
  const targets: number[] = [];
  const rowErrors: Omit<TrainingDataNote, 'severity'>[] = [];
  const missingTargetLines: number[] = [];
  observationsOf(model, table, matches).forEach((parsedRow, row) => {
    if (isFault(parsedRow)) return rowErrors.push(parsedRow);
    const { cells, line } = table.rows[row];
    const cell = targetReader.parse(cells[column]);
    if (typeof cell !== 'number' && 'error' in cell)
      return rowErrors.push({ line, column: column + 1, message: cell.error });
    const target = typeof cell === 'number' ? cell : cell.value;
    if (typeof target !== 'number') return missingTargetLines.push(line);
    observations.push(parsedRow);
    targets.push(target);
  });
  if (targets.length === 0) {
    const {
      message,
      line,
      column: errorColumn,
    } = rowErrors[0] ?? { message: `No row has a value for ${variable.name}.` };
    throw new InputError(
      rowErrors.length > 0
        ? `None of ${formatCount(table.rows.length, 'row')} can be used. ${message}`
        : message,
      line,
      errorColumn,
    );
  }
  const notes = [
    ...createRowErrorNotes(rowErrors),
    ...createMissingTargetNotes(missingTargetLines, variable.name, column),
  ];
  return { examples: { output, observations, targets: Float64Array.from(targets) }, notes };
}

export function selectExamples(
  { output, observations, targets }: LabelledExamples,
  rows: readonly number[],
): LabelledExamples {
  return {
    output,
    observations: rows.map((row) => observations[row]),
    targets: Float64Array.from(rows, (row) => targets[row]),
  };
}
