import { createVariableNamePredicate } from '../../shared/batch/column-matching';
import type { DataTable } from '../../shared/data-files/data-table';
import { compile, type Model } from '../../shared/inference/model';
import { foldName } from '../../shared/language/names';
import { guessPlan } from '../../shared/learning/columns/guess';
import { findColumn, type ColumnPlan } from '../../shared/learning/columns/plan';
import { readExamples } from '../../shared/learning/expert/examples';
import type { TrainingDataNote } from '../../shared/learning/notes';
import type { LabelledExamples } from '../../shared/learning/prediction';
import {
  studyOf,
  addTestTable,
  type TrainingData,
  type TrainingDataOptions,
} from '../../shared/learning/training-data';
import { parseDerivation } from '../../shared/learning/time-series';
import { loadDataTable } from '../infer/data-file';
import { loadRuleBase } from '../load-rule-base';
import { EXIT_CODE, withFileErrors, getDisplayName, reportProblem } from '../messages';
import type { TrainingFlags } from './options';

/**
 * Prints `notes`. An error among them (an invalid row) sets the exit status to 1 but does not stop the
 * command.
 */
function reportNotes(path: string, notes: readonly TrainingDataNote[]): void {
  for (const note of notes) reportProblem(getDisplayName(path), note);
  if (notes.some(({ severity }) => severity === 'error')) process.exitCode = EXIT_CODE.failed;
}

/** Infers the column types of `table`, then applies the overrides in `flags`. */
function createTrainingDataOptions(table: DataTable, flags: TrainingFlags): TrainingDataOptions {
  const { target, trainRows } = flags;
  const plan = guessPlan(table, target === undefined ? undefined : (columns) => findColumn(columns, target));
  const overrideColumn = (name: string, overrides: Partial<ColumnPlan>): void => {
    Object.assign(plan.columns[findColumn(plan.columns, name)], {
      used: true,
      doubt: undefined,
      codes: false,
      ...overrides,
    });
  };
  const targetColumn = plan.columns[plan.target];
  if (targetColumn.codes && flags.method?.some(({ predicts }) => predicts === 'numbers'))
    targetColumn.type = 'numbers';
  for (const name of flags.numbers ?? []) overrideColumn(name, { type: 'numbers' });
  for (const name of flags.labels ?? []) overrideColumn(name, { type: 'labels' });
  for (const specifier of flags.ordered ?? []) {
    const [, name, order] = /^(.*?)(?:=(.*))?$/s.exec(specifier) ?? [];
    overrideColumn(name, { type: 'ordered', order: order?.split(',') });
  }
  for (const name of flags.ignore ?? []) overrideColumn(name, { used: false });
  const derivations = [
    ...(flags.lag ?? []).map((text) => parseDerivation(text, false)),
    ...(flags.difference ?? []).map((text) => parseDerivation(text, true)),
  ];
  return { ...plan, derivations, trainRows };
}

/**
 * Reads the data file at `path`, and prints which rows and columns were excluded. The rows of `testPath`, if
 * any, become the test set.
 */
export async function loadTrainingData(
  path: string,
  flags: TrainingFlags,
  testPath?: string,
): Promise<TrainingData> {
  const { decimal, sheet, target } = flags;
  const isTargetName =
    target === undefined ? undefined : (name: string): boolean => foldName(name) === foldName(target);
  const table = await loadDataTable(path, { decimal, sheet, isWanted: isTargetName });
  const options = await withFileErrors(getDisplayName(path), () => createTrainingDataOptions(table, flags));
  const trainingData = await withFileErrors(getDisplayName(path), () => studyOf(table, options));
  reportNotes(path, trainingData.notes);
  if (testPath === undefined) return trainingData;

  const testTable = await loadDataTable(testPath, { decimal, isWanted: isTargetName });
  const combinedData = await withFileErrors(getDisplayName(testPath), () =>
    addTestTable(trainingData, options, testTable),
  );
  reportNotes(testPath, combinedData.notes);
  return combinedData;
}

/** Loads the rule base at `rulesPath`, and parses the data file at `path` against its variables. */
export async function loadExamples(
  rulesPath: string,
  path: string,
  { decimal, sheet, target }: TrainingFlags,
): Promise<{ text: string; model: Model; examples: LabelledExamples }> {
  const { text, base } = await loadRuleBase(rulesPath);
  const model = compile(base);
  const table = await loadDataTable(path, { decimal, sheet, isWanted: createVariableNamePredicate(base) });
  const { examples, notes } = await withFileErrors(getDisplayName(path), () =>
    readExamples(model, table, target),
  );
  reportNotes(path, notes);
  return { text, model, examples };
}
