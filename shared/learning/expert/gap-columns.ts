// Converts an expert's inputs to training columns. Numeric inputs become binary comparisons, because adding a
// term would change the meaning of the existing "at least" and "not" conditions.
import { createTermGeometries } from '../../fuzzy/term-geometry';
import type { Model } from '../../inference/model';
import { getVariableIndicesByRole, type Condition, type Proposition, type Variable } from '../../rule-base';
import { hasDistinctValues } from '../dataset';
import type { DatasetColumn } from '../learner';
import type { LabelledExamples } from '../prediction';
import { findRoundestNumber } from '../../math';

const QUANTILE_CUT_COUNT = 15;

export interface GapColumn extends DatasetColumn {
  /** Converts a `proposition` on this column to a condition on the expert's variable. */
  toCondition(proposition: Proposition): Condition;
}

/** Returns each example's value of `variable`, or NaN where it is not a number. */
export function getInputValues({ observations }: LabelledExamples, variable: number): Float64Array {
  return Float64Array.from(observations, ({ [variable]: value }) =>
    typeof value === 'number' ? value : NaN,
  );
}

/**
 * Returns the inputs that new rules may use. A `required` input that `output` doesn't yet depend on is
 * excluded, because using it would remove conclusions where it is unknown.
 */
export function getUsableInputs(model: Model, output: number): number[] {
  const { base } = model;
  const antecedentVariables = new Set(model.inputsOf(output));
  return getVariableIndicesByRole(base, 'input').filter(
    (input) => antecedentVariables.has(input) || !base.variables[input].required,
  );
}

/**
 * Returns cut points near the quantiles of `values`, snapped to a nearby breakpoint of the variable's terms
 * if there is one.
 */
function computeCutPoints(variable: Variable, values: Float64Array, cutoff: number): number[] {
  const sortedValues = values.filter((value) => !Number.isNaN(value)).sort();
  const breakpoints = createTermGeometries(variable, cutoff).flatMap(({ trapezoid }) => trapezoid);
  const getQuantile = (position: number): number =>
    sortedValues[
      Math.min(
        sortedValues.length - 1,
        Math.floor((position * sortedValues.length) / (QUANTILE_CUT_COUNT + 1)),
      )
    ];
  const cuts = Array.from({ length: QUANTILE_CUT_COUNT }, (_, cutIndex) => {
    const [low, high] = [getQuantile(cutIndex + 0.5), getQuantile(cutIndex + 1.5)];
    if (!(low < high)) return [];
    const breakpoint = breakpoints.find((value) => value > low && value <= high);
    return [breakpoint ?? findRoundestNumber(low + (high - low) / 100, high, getQuantile(cutIndex + 1))];
  });
  return [...new Set(cuts.flat())].filter((cut) => cut > variable.min && cut <= variable.max);
}

/** Returns the non-constant training columns for `gapExamples`. Each column's name is its index. */
export function createGapColumns(model: Model, gapExamples: LabelledExamples): GapColumn[] {
  const { variables, settings } = model.base;
  const columns = getUsableInputs(model, gapExamples.output).flatMap((variable): GapColumn[] => {
    const { scale, terms } = variables[variable];
    const values = getInputValues(gapExamples, variable);
    if (scale !== 'numeric') {
      const labels = terms.map(({ name }) => name);
      return [
        { name: '', scale, labels, values, toCondition: (proposition) => ({ ...proposition, variable }) },
      ];
    }
    return computeCutPoints(variables[variable], values, settings.cutoff).map((value) => ({
      name: '',
      scale: 'nominal',
      labels: ['below', 'from'],
      values: values.map((inputValue) => (Number.isNaN(inputValue) ? NaN : Number(inputValue >= value))),
      toCondition: (proposition) =>
        proposition.kind === 'is'
          ? { kind: 'compare', variable, comparison: proposition.term === 0 ? '<' : '>=', value }
          : { kind: 'unknown', variable },
    }));
  });
  return columns.filter(hasDistinctValues).map((column, index) => ({ ...column, name: String(index) }));
}
