// The intermediate rule and the conclusion's shape. The value doesn't depend on either, so both are computed only
// for a trace.
import { averageTrapezoids, clampTrapezoid, translateTrapezoid } from '../../fuzzy/trapezoid';
import type { Variable } from '../../rule-base';
import type { ChosenRule, InterpolatedInput, Transformation } from '../interpolation-trace';
import { convertValueToTrapezoid, toCrispValue, type VariableValue } from '../variable-values';
import { applyTransformation, computeMeanFactors, computeTransformationFactors } from './scale-and-move';

/** The trace of an input that a rule doesn't test. */
export const ABSENT_CONDITION = {
  term: null,
  outline: null,
  fitted: false,
  degree: null,
  centreGap: 0,
  edgeGap: 0,
  offset: 0,
};

/**
 * Blends the rules' terms for the input at `inputIndex`, and moves the blend onto `value`, which is `null` for an
 * input that is unknown or has no order.
 */
export function createIntermediateCondition(
  rules: readonly ChosenRule[],
  inputIndex: number,
  value: VariableValue,
  slope: number,
): Pick<InterpolatedInput, 'intermediate' | 'factors'> {
  if (value === null) return { intermediate: null };
  const observed = convertValueToTrapezoid(value);
  const meanTrapezoid = averageTrapezoids(
    rules.map(({ conditions }) => conditions[inputIndex].outline ?? observed),
    rules.map(({ conditions }) => conditions[inputIndex].share),
  );
  return {
    intermediate: translateTrapezoid(meanTrapezoid, toCrispValue(value)),
    factors: computeTransformationFactors(meanTrapezoid, observed, slope),
  };
}

/** Blends the rules' consequents, scales and moves the blend as the inputs were, and places it at `value`. */
export function createTransformation(
  output: Variable,
  inputs: readonly InterpolatedInput[],
  rules: readonly ChosenRule[],
  value: number,
): Transformation {
  const intermediate = averageTrapezoids(
    rules.map(({ conclusion }) => conclusion),
    rules.map(({ share }) => share),
  );
  const factors = computeMeanFactors(inputs);
  const set = clampTrapezoid(applyTransformation(intermediate, factors, value), output.min, output.max);
  return { ...factors, intermediate, set };
}
