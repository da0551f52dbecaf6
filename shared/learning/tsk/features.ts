// Gaussian terms, formulas and networks need a number for every input. A label input, or one with missing
// values, is encoded by generated rules, so that the file shows the encoding and the imputed values.
import { computeMean, computeMedian } from '../../collections/arrays';
import { InputError } from '../../problem';
import type { Condition, Formula, Rule, Variable } from '../../rule-base';
import { roundForSpan } from '../../text/numbers';
import { groupDigits } from '../../text/words';
import { computeValueRange, hasDistinctValues } from '../dataset';
import type { DatasetColumn, Dataset } from '../learner';
import { createNameAllocator } from '../name-allocator';
import { createColumnVariable } from '../variables';
import { estimateLabelEffects } from './label-effects';

/** A numeric column without missing values, and the index of its variable. */
interface Feature {
  variable: number;
  values: Float64Array;
}

export interface Features {
  /** The inputs, then the target, then the intermediate outputs that hold the encoded inputs. */
  variables: Variable[];
  encodingRules: Rule[];
  inputs: Feature[];
  target: Feature;
}

const MAX_INPUTS = 300;
const MAX_SPAN = 1e100;

/**
 * Converts `column` to a variable whose range is padded by a tenth at each end, because new rows often lie
 * slightly outside. Padding never crosses 0.
 */
function createPaddedVariable(column: DatasetColumn, role: Variable['role']): Variable {
  if (column.scale !== 'numeric' || !hasDistinctValues(column)) return createColumnVariable(column, role);
  const { min, max } = computeValueRange(column.values);
  if (!(max - min < MAX_SPAN && max - min > 1 / MAX_SPAN)) {
    throw new InputError(
      `The numbers in ${column.name} are too large or too small to compute with. Change their unit.`,
    );
  }
  const padding = (max - min) / 10;
  const bounds = [
    Math.max(min - padding, min < 0 ? -Infinity : 0),
    Math.min(max + padding, max > 0 ? Infinity : 0),
  ];
  return createColumnVariable({ ...column, values: Float64Array.from(bounds) }, role);
}

function computeKnownMedian({ values }: DatasetColumn): number {
  return computeMedian(values.filter((value) => !Number.isNaN(value)));
}

interface EncodedInput {
  name: string;
  values: Float64Array;
  cases: { name: string; condition: Condition; formula: Formula }[];
}

function createUnknownCase(
  { name }: DatasetColumn,
  variable: number,
  constant: number,
): EncodedInput['cases'][number] {
  return {
    name: `${name} unknown`,
    condition: { kind: 'unknown', variable },
    formula: { constant, parts: [] },
  };
}

/** Encodes a numeric column by replacing its missing values with the median. */
function imputeNumericInput(column: DatasetColumn, variable: number, { min }: Variable): EncodedInput {
  const imputedValue = computeKnownMedian(column);
  const knownCase = {
    name: `${column.name} known`,
    condition: { kind: 'compare', variable, comparison: '>=', value: min } as const,
    formula: { constant: 0, parts: [{ variable, factor: 1 }] },
  };
  return {
    name: `${column.name} filled in`,
    values: column.values.map((value) => (Number.isNaN(value) ? imputedValue : value)),
    cases: [knownCase, createUnknownCase(column, variable, imputedValue)],
  };
}

/** Encodes each label as its entry in `scores`, and a missing value as the mean score. */
function encodeLabelInput(column: DatasetColumn, variable: number, scores: number[]): EncodedInput {
  const knownScores = column.values.filter((label) => !Number.isNaN(label)).map((label) => scores[label]);
  const { min, max } = computeValueRange(knownScores);
  const imputedValue = roundForSpan(computeMean(knownScores), max - min, 2);
  const cases = scores.map((constant, term) => ({
    name: `${column.name} ${column.labels[term]}`,
    condition: { kind: 'is', variable, term } as const,
    formula: { constant, parts: [] },
  }));
  return {
    name: `${column.name} score`,
    values: column.values.map((label) => scores[label] ?? imputedValue),
    cases: [...cases, createUnknownCase(column, variable, imputedValue)],
  };
}

/**
 * Converts `dataset` to numeric features, omitting constant inputs. Throws an `InputError` if the data is
 * unusable.
 */
export function extractFeatures(dataset: Dataset): Features {
  const { target } = dataset;
  if (!hasDistinctValues(target)) {
    throw new InputError(
      `${target.name} is the same in every training row, so there is nothing to learn. Add rows where it differs.`,
    );
  }
  const varyingInputCount = dataset.inputs.filter(hasDistinctValues).length;
  if (varyingInputCount > MAX_INPUTS) {
    throw new InputError(
      `There are ${groupDigits(varyingInputCount)} inputs, and this method takes at most ${MAX_INPUTS}. Leave some out.`,
    );
  }
  const variables = [
    ...dataset.inputs.map((column) => createPaddedVariable(column, 'input')),
    createPaddedVariable(target, 'output'),
  ];
  const allocateName = createNameAllocator(variables);
  const effects = estimateLabelEffects(dataset);
  const encodingRules: Rule[] = [];

  const inputs = dataset.inputs.flatMap((column, variable): Feature[] => {
    if (!hasDistinctValues(column)) return [];
    if (column.scale === 'numeric' && !column.values.includes(NaN))
      return [{ variable, values: column.values }];
    const { name, values, cases } =
      column.scale === 'numeric'
        ? imputeNumericInput(column, variable, variables[variable])
        : encodeLabelInput(column, variable, effects.get(column) ?? [...column.labels.keys()]);
    const encodedColumn: DatasetColumn = { name: allocateName(name), scale: 'numeric', labels: [], values };
    if (!hasDistinctValues(encodedColumn)) return [];
    const constants = Float64Array.from(cases, ({ formula }) => formula.constant);
    const templateVariable =
      column.scale === 'numeric'
        ? variables[variable]
        : createColumnVariable({ ...encodedColumn, values: constants }, 'output');
    const output =
      variables.push({ ...templateVariable, name: encodedColumn.name, role: 'output', terms: [] }) - 1;
    for (const { name, condition, formula } of cases) {
      encodingRules.push({
        name,
        condition,
        consequents: [{ kind: 'formula', output, formula }],
        weight: 1,
        priority: 0,
      });
    }
    return [{ variable: output, values }];
  });
  if (inputs.length === 0) {
    throw new InputError(
      'No input tells the training rows apart, so there is nothing to learn from. Add rows or inputs that differ.',
    );
  }
  return {
    variables,
    encodingRules,
    inputs,
    target: { variable: dataset.inputs.length, values: target.values },
  };
}
