// Runs a rule base on the rows of a data set, through the standard inference engine.
import type { ConcludeOptions } from '../inference/conclusion';
import { compile, type Model } from '../inference/model';
import { NameIndex } from '../language/names';
import { printRuleBase } from '../language/print';
import { readRuleBase } from '../language/read';
import type { Observation, RuleBase, Variable } from '../rule-base';
import type { DatasetColumn, Dataset } from './learner';

/**
 * Rows as observations for a rule base. `targets` holds each row's true value of the variable at index
 * `output`.
 */
export interface LabelledExamples {
  output: number;
  observations: Observation[];
  targets: Float64Array;
}

export interface Predictions {
  /** The predicted target values. NaN means undecided. */
  values: Float64Array;
  /** The number of rows in whose prediction interpolation had a part: in a gap, or at a weak match. */
  interpolated: number;
}

/** Prints, reparses and compiles `ruleBase`, which gives the model that a user gets from the saved file. */
export function compileRoundTripped(ruleBase: RuleBase): Model {
  const { base: reparsed, problems } = readRuleBase(printRuleBase(ruleBase));
  if (reparsed) return compile(reparsed);
  throw new Error(`The printed rule base failed to parse: ${problems[0].message}`);
}

/** Returns the index in `targetLabels` of each of `labels`, or NaN where there is none. */
function mapLabelIndices(labels: readonly string[], targetLabels: readonly string[]): number[] {
  const index = new NameIndex(targetLabels.map((name) => ({ name })));
  return labels.map((label) => index.find(label) ?? NaN);
}

const getTermNames = (variable: Variable): string[] => variable.terms.map(({ name }) => name);

/**
 * Converts the values of `column` to values of `variable`. Labels are matched by name, and an unmatched label
 * gives NaN.
 */
function toVariableValues(variable: Variable, column: DatasetColumn): Float64Array {
  if (column.scale === 'numeric') return column.values;
  const termIndices = mapLabelIndices(column.labels, getTermNames(variable));
  return column.values.map((label) => termIndices[label] ?? NaN);
}

/** Returns the index of the variable called `name`, or -1. */
export function findVariableIndex(ruleBase: RuleBase, name: string): number {
  return new NameIndex(ruleBase.variables).find(name) ?? -1;
}

/** Converts a data set to examples for `ruleBase`, matching columns to variables by name. */
export function toLabelledExamples(ruleBase: RuleBase, { inputs, target }: Dataset): LabelledExamples {
  const columnIndices = new NameIndex(inputs);
  const valuesByVariable = ruleBase.variables.map((variable) => {
    const column = variable.role === 'input' ? columnIndices.find(variable.name) : undefined;
    return column === undefined ? undefined : toVariableValues(variable, inputs[column]);
  });
  const observations = Array.from(target.values, (_, row) =>
    valuesByVariable.map((values) => (values && !Number.isNaN(values[row]) ? values[row] : null)),
  );
  const output = findVariableIndex(ruleBase, target.name);
  return { output, observations, targets: toVariableValues(ruleBase.variables[output], target) };
}

/** Predicts each example. Labels are returned as term indices of the output variable. */
export function predictExamples(
  model: Model,
  { output, observations }: LabelledExamples,
  options?: ConcludeOptions,
): Predictions {
  const valueOptions = { ...options, valuesOnly: true };
  let interpolated = 0;
  const values = Float64Array.from(observations, (observation) => {
    const { value, status, interval } = model.concludeOutput(output, observation, valueOptions);
    // The statuses `incomplete` and `extrapolated` take precedence over `interpolated`. Under them, a weak match
    // is recognised by its `interval`, and a gap by evaluating without interpolation.
    const isInterpolated =
      status === 'incomplete' || status === 'extrapolated'
        ? interval !== undefined ||
          model.concludeOutput(output, observation, { firingOnly: true }).value === null
        : status === 'interpolated';
    if (isInterpolated) interpolated++;
    return value ?? NaN;
  });
  return { values, interpolated };
}

/** Predicts each row of `dataset`. Labels are returned as indices into `dataset.target.labels`. */
export function predictDataset(model: Model, dataset: Dataset, options?: ConcludeOptions): Predictions {
  const examples = toLabelledExamples(model.base, dataset);
  const { values, interpolated } = predictExamples(model, examples, options);
  if (dataset.target.scale === 'numeric') return { values, interpolated };
  const labelIndices = mapLabelIndices(
    getTermNames(model.base.variables[examples.output]),
    dataset.target.labels,
  );
  return { values: values.map((term) => labelIndices[term] ?? NaN), interpolated };
}
