// Carries fuzzy inputs, and the intervals of earlier outputs, into a conclusion.
import { clamp } from '../../math';
import type { Conclusion } from '../conclusion';
import { createTransformation } from '../interpolation/intermediate-rule';
import type { OutputRules } from '../output-rules';
import { toCrispValue, type VariableValue, type VariableValues } from '../variable-values';
import { hasEstimate, includeSamples, measureChange, type Estimate } from './plausible-values';
import { countCombinations, generateCombinations, getProbeValues } from './sample-points';
import type { Variable } from '../../rule-base';

const MAX_COMBINATIONS = 64;

type EstimateFunction = (values: readonly VariableValue[]) => Estimate;

/**
 * Evaluates `estimate` with the variables in `valuesByVariable` set to each combination of their values or, if
 * those are too many, to each value in turn.
 */
function sampleEstimates(
  centre: readonly VariableValue[],
  valuesByVariable: Map<number, number[]>,
  estimate: EstimateFunction,
): Estimate[] {
  const valueLists = [...valuesByVariable.values()];
  if (countCombinations(valueLists) > MAX_COMBINATIONS)
    return [...valuesByVariable].flatMap(([variable, values]) =>
      values.map((value) => estimate(centre.with(variable, value))),
    );
  return Array.from(generateCombinations(valueLists, MAX_COMBINATIONS), (combination) => {
    const values = [...centre];
    valuesByVariable.keys().forEach((variable, index) => (values[variable] = combination[index]));
    return estimate(values);
  });
}

/** True if one of `samples` has a value that differs significantly from that of `conclusion`. */
function hasDifferentSample({ value }: Conclusion, output: Variable, samples: readonly Estimate[]): boolean {
  return (
    value !== null &&
    samples.some((sample) => sample.value !== null && measureChange(output, value, sample.value) > 1)
  );
}

/**
 * Keeps an interpolated value among those for the points of its fuzzy inputs, and widens its interval to them. A fired
 * value stays, and gains an interval only if a point's value differs significantly.
 */
export function includeFuzzyInputs(
  conclusion: Conclusion,
  { ruleBase, referencedVariables, variable: output }: OutputRules,
  { values }: VariableValues,
  estimate: EstimateFunction,
): void {
  const valuesByVariable = new Map<number, number[]>();
  const centre = [...values];
  for (const variable of referencedVariables) {
    const value = values[variable];
    if (value === null || typeof value === 'number') continue;
    const probeValues = getProbeValues(ruleBase, variable, value.trapezoid[0], value.trapezoid[3]);
    const isNumeric = ruleBase.variables[variable].scale === 'numeric';
    const centreValue = (centre[variable] = isNumeric
      ? toCrispValue(value)
      : Math.round(toCrispValue(value)));
    valuesByVariable.set(variable, [...new Set([centreValue, ...probeValues])]);
  }
  const samples = sampleEstimates(centre, valuesByVariable, estimate);
  if (!hasEstimate(conclusion)) {
    if (hasDifferentSample(conclusion, output, samples)) includeSamples(conclusion, output, samples);
    return;
  }
  const pointValues = samples.flatMap(({ value }) => (value === null || Number.isNaN(value) ? [] : [value]));
  if (conclusion.value !== null && output.scale !== 'nominal' && pointValues.length > 0) {
    const pointRange: [number, number] = [Math.min(...pointValues), Math.max(...pointValues)];
    conclusion.value = clamp(conclusion.value, ...pointRange);
    const interpolation = conclusion.trace?.interpolation;
    if (interpolation) interpolation.pointRange = pointRange;
    if (interpolation?.transformation)
      interpolation.transformation = createTransformation(
        output,
        interpolation.inputs,
        interpolation.chosen,
        conclusion.value,
      );
  }
  includeSamples(conclusion, output, samples);
}

/** Widens the interval of `conclusion` to what it would be over the plausible values of the outputs that it reads. */
export function includeUpstreamIntervals(
  conclusion: Conclusion,
  { ruleBase, referencedVariables, variable: output }: OutputRules,
  { values, estimates }: VariableValues,
  estimate: EstimateFunction,
): void {
  const valuesByVariable = new Map<number, number[]>();
  for (const variable of referencedVariables) {
    const { value = null, interval, alternatives } = estimates[variable] ?? {};
    if (interval) valuesByVariable.set(variable, getProbeValues(ruleBase, variable, ...interval));
    else if (alternatives && value !== null) valuesByVariable.set(variable, [value, ...alternatives]);
  }
  const samples = sampleEstimates(values, valuesByVariable, estimate);
  const isFired = conclusion.status === 'matched' || conclusion.status === 'otherwise';
  if (!isFired || hasDifferentSample(conclusion, output, samples))
    includeSamples(conclusion, output, samples);
}
