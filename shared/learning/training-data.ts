// Converts a data table and the user's options to a data set that a method can learn from.
import type { DataTable } from '../data-files/data-table';
import { LIMITS } from '../language/limits';
import { NameIndex } from '../language/names';
import { InputError } from '../problem';
import { formatCount, groupDigits } from '../text/words';
import { getUniqueColumnNames, type DatasetPlan } from './columns/plan';
import { readColumn } from './columns/read-column';
import { getRowCount, selectRows, hasDistinctValues } from './dataset';
import type { TrainTestSplit } from './folds';
import type { DatasetColumn, Dataset } from './learner';
import { createRowErrorNotes, createMissingTargetNotes, type TrainingDataNote } from './notes';
import { deriveColumns, countDroppedRows, type Derivation } from './time-series';

const MAX_TARGET_LABELS = 200;

export interface TrainingDataOptions extends DatasetPlan {
  derivations?: Derivation[];
  /** The number of leading rows of the file to train on. The remaining rows are the test set. */
  trainRows?: number;
}

export interface TrainingData {
  dataset: Dataset;
  /** Each row's line number in its file. */
  lines: number[];
  /**
   * The user's fixed train/test split. If absent, all rows are used for training, and evaluation uses
   * cross-validation.
   */
  split?: TrainTestSplit;
  notes: TrainingDataNote[];
}

/** Creates the training data from `table`. Throws an `InputError` if there is nothing to learn. */
export function studyOf(table: DataTable, options: TrainingDataOptions): TrainingData {
  const { dataset, rows, notes } = readUsableRows(table, options, [...options.columns.keys()]);
  const exclusionNotes = options.columns.flatMap(({ name, used, doubt }, index): TrainingDataNote[] => {
    if (used || !doubt || index === options.target) return [];
    const message = `${name} is left out, because ${doubt}.`;
    return [{ severity: 'info', message, line: table.headerLine, column: index + 1 }];
  });
  notes.push(...exclusionNotes);
  if (options.columns[options.target].codes && dataset.target.scale !== 'numeric') {
    const message = `${dataset.target.name} holds a few whole numbers, which are read as labels. If they are amounts, have it read as numbers.`;
    notes.push({ severity: 'info', message, line: table.headerLine, column: options.target + 1 });
  }
  validateLearnable(dataset, table.headerLine, exclusionNotes);
  const lines = rows.map((row) => table.rows[row].line);
  const { trainRows } = options;
  if (trainRows === undefined) return { dataset, lines, notes };
  const trainingRowCount = rows.filter((row) => row < trainRows).length;
  if (trainingRowCount < 2 || trainingRowCount === rows.length) {
    const shortfallText = trainingRowCount < 2 ? 'too few to learn from' : 'none to test on';
    throw new InputError(
      `Training on the first ${trainRows} of ${formatCount(table.rows.length, 'row')} leaves ${shortfallText}.`,
    );
  }
  return { dataset, lines, notes, split: createSequentialSplit(trainingRowCount, rows.length) };
}

/**
 * Appends the rows of `table` as the test set, matching its columns by name. The returned notes refer to
 * `table` only.
 */
export function addTestTable(
  trainingData: TrainingData,
  options: TrainingDataOptions,
  table: DataTable,
): TrainingData {
  const nameIndex = new NameIndex(getUniqueColumnNames(table).map((name) => ({ name })));
  const columnIndices = options.columns.map(({ name, used }, index) => {
    const columnIndex = nameIndex.find(name);
    if (columnIndex !== undefined || (!used && index !== options.target)) return columnIndex ?? -1;
    throw new InputError(
      `There is no column "${name}", which the training data has. Add it.`,
      table.headerLine,
    );
  });
  const { dataset: test, rows, notes } = readUsableRows(table, options, columnIndices);
  if (rows.length === 0)
    throw new InputError(`No row has a value for ${test.target.name}, so none can be tested.`);
  const { inputs, target } = trainingData.dataset;
  const dataset = {
    inputs: inputs.map((input, index) => concatenateColumns(input, test.inputs[index])),
    target: concatenateColumns(target, test.target),
  };
  const lines = [...trainingData.lines, ...rows.map((row) => table.rows[row].line)];
  return { dataset, lines, notes, split: createSequentialSplit(trainingData.lines.length, lines.length) };
}

/** Returns the rows that the final rules are learned from. */
export function selectTrainingRows({ dataset, split }: TrainingData): Dataset {
  return split ? selectRows(dataset, split.training) : dataset;
}

function createSequentialSplit(firstTestRow: number, rowCount: number): TrainTestSplit {
  const rowIndices = Array.from({ length: rowCount }, (_, row) => row);
  return { training: rowIndices.slice(0, firstTestRow), test: rowIndices.slice(firstTestRow) };
}

/**
 * Reads the well-formed rows that have a target value. `columnIndices` maps each planned column to a column
 * of `table`, and the returned `rows` are indices into `table.rows`.
 */
function readUsableRows(
  table: DataTable,
  { columns, target, derivations = [] }: TrainingDataOptions,
  columnIndices: number[],
): { dataset: Dataset; rows: number[]; notes: TrainingDataNote[] } {
  const notes = createRowErrorNotes(
    table.rows.flatMap(({ fault, line }) => (fault ? [{ message: fault, line }] : [])),
  );
  const readPlannedColumn = (index: number): DatasetColumn =>
    readColumn(table, columnIndices[index], columns[index], notes);
  const inputs = columns.flatMap(({ used }, index) =>
    used && index !== target ? [readPlannedColumn(index)] : [],
  );
  const targetColumn = readPlannedColumn(target);
  const fullDataset = deriveColumns({ inputs, target: targetColumn }, derivations);
  const droppedRowCount = countDroppedRows(derivations);
  const validRows = [...table.rows.keys()].filter((row) => row >= droppedRowCount && !table.rows[row].fault);
  const missingTargetLines = validRows
    .filter((row) => Number.isNaN(targetColumn.values[row]))
    .map((row) => table.rows[row].line);
  notes.push(...createMissingTargetNotes(missingTargetLines, targetColumn.name, columnIndices[target]));
  const rows = validRows.filter((row) => !Number.isNaN(targetColumn.values[row]));
  return {
    dataset: selectRows(
      fullDataset,
      rows.map((row) => row - droppedRowCount),
    ),
    rows,
    notes,
  };
}

/**
 * Throws an `InputError` at `line` if `dataset` has too few rows, no variation, or too many labels or inputs.
 */
function validateLearnable(dataset: Dataset, line: number, exclusionNotes: TrainingDataNote[]): void {
  const { inputs, target } = dataset;
  const rowCount = getRowCount(dataset);
  if (rowCount < 2) {
    const messagePrefix = rowCount === 0 ? 'No row has' : 'Only one row has';
    throw new InputError(
      `${messagePrefix} a value for ${target.name}. Add rows, or predict another column.`,
      line,
    );
  }
  if (!hasDistinctValues(target)) {
    const value = target.labels[target.values[0]] ?? target.values[0];
    throw new InputError(
      `${target.name} is ${value} in every row, so there is nothing to learn. Add rows with other outcomes, or predict another column.`,
      line,
    );
  }
  if (target.labels.length > MAX_TARGET_LABELS) {
    const messagePrefix = `${target.name} holds ${formatCount(target.labels.length, 'label')}`;
    throw new InputError(
      `${messagePrefix}, and rules can be learned for ${MAX_TARGET_LABELS}. Read it as numbers, or predict another column.`,
      line,
    );
  }
  if (inputs.length >= LIMITS.variables) {
    const maxInputsText = groupDigits(LIMITS.variables - 1);
    throw new InputError(
      `There are ${formatCount(inputs.length, 'column')} to learn from, and ${maxInputsText} is the most. Leave some out.`,
      line,
    );
  }
  if (!inputs.some(hasDistinctValues)) {
    const reasons = exclusionNotes
      .slice(0, 3)
      .map(({ message }) => ` ${message}`)
      .join('');
    throw new InputError(
      `No column is left to predict ${target.name} from. It takes one whose values differ.${reasons}`,
      line,
    );
  }
}

/** Appends the values of `second` to `first`. Labels are matched by name, and new labels are added. */
function concatenateColumns(first: DatasetColumn, second: DatasetColumn): DatasetColumn {
  const nameIndex = new NameIndex(first.labels.map((name) => ({ name })));
  const labels = [...first.labels];
  const labelIndices = second.labels.map((label) => nameIndex.find(label) ?? labels.push(label) - 1);
  const values = new Float64Array(first.values.length + second.values.length);
  values.set(first.values);
  values.set(
    first.scale === 'numeric' ? second.values : second.values.map((label) => labelIndices[label] ?? NaN),
    first.values.length,
  );
  return { ...first, labels, values };
}
