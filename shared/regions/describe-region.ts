import { printObserved } from '../language/observed';
import type { Observation, Variable } from '../rule-base';
import { roundForSpan } from '../text/numbers';
import { formatList } from '../text/words';
import { getKnownDomain } from './domain';
import type { Box } from './box';
import {
  containsValue,
  decodeEdge,
  getNextFloat,
  toIntervals,
  UNKNOWN,
  type HalfOpenInterval,
  type ValueSet,
} from './value-set';

/**
 * Formats `value` exactly if it has at most 10 significant digits, as a user-entered number does. Otherwise
 * rounds it relative to the variable's range.
 */
function formatVariableNumber(variable: Variable, value: number): string {
  const isShortDecimal = Number(value.toPrecision(10)) === value;
  return String(isShortDecimal ? value : roundForSpan(value, variable.max - variable.min, 4));
}

function describeInterval(variable: Variable, [start, end]: HalfOpenInterval): string {
  const unit = variable.unit ? ` ${variable.unit}` : '';
  if (end === getNextFloat(start)) return `exactly ${formatVariableNumber(variable, start)}${unit}`;
  const [low, high] = [start, end].map((edge) => decodeEdge(edge, variable.terms));
  const [from, to] = [
    formatVariableNumber(variable, low.value),
    formatVariableNumber(variable, high.value) + unit,
  ];
  const [domainStart, domainEnd] = getKnownDomain(variable);
  if (start === domainStart && end === domainEnd) return 'known';
  if (start === domainStart) return high.isAbove ? `up to ${to}` : `below ${to}`;
  if (end === domainEnd) return low.isAbove ? `above ${from}${unit}` : `${from}${unit} and above`;
  if (low.isAbove && !high.isAbove) return `between ${from} and ${to}`;
  return `${low.isAbove ? 'above ' : ''}${from} to ${high.isAbove ? '' : 'below '}${to}`;
}

function describeLabels(variable: Variable, values: ValueSet): string {
  const getLabelNames = (isIncluded: boolean): string[] =>
    variable.terms.filter((_, label) => containsValue(values, label) === isIncluded).map(({ name }) => name);
  const [includedLabels, excludedLabels] = [getLabelNames(true), getLabelNames(false)];
  if (excludedLabels.length === 0) return 'known';
  if (includedLabels.length <= 2) return formatList(includedLabels, 'or');
  if (variable.scale === 'ordered' && values.length === 2)
    return `${includedLabels[0]} to ${includedLabels.at(-1)}`;
  return excludedLabels.length < includedLabels.length
    ? `other than ${formatList(excludedLabels, 'or', 8)}`
    : formatList(includedLabels, 'or', 8);
}

function describeValueSet(variable: Variable, values: ValueSet): string {
  if (values[0] === UNKNOWN) {
    return values.length === 2 ? 'unknown' : `${describeValueSet(variable, values.slice(2))} or unknown`;
  }
  if (variable.scale !== 'numeric') return describeLabels(variable, values);
  const descriptions = toIntervals(values).map((interval) => describeInterval(variable, interval));
  return formatList(descriptions, 'or', 6);
}

/**
 * Describes `box`, as in "Moisture 18 to 22 %, Heat above 30 °C, Soil is Clay or Loam". A box with no
 * constraints is "anywhere".
 */
export function describeRegion(variables: readonly Variable[], box: Box): string {
  const descriptions = box.map(({ variable, values }) => {
    const { name, scale } = variables[variable];
    return `${name} ${scale === 'numeric' ? '' : 'is '}${describeValueSet(variables[variable], values)}`;
  });
  return descriptions.join(', ') || 'anywhere';
}

/** Describes one observed value with its unit, as in "20.05 %", "Loam" or "unknown". */
export function describePointValue(variable: Variable, value: Observation[number]): string {
  if (value === null || value === undefined) return 'unknown';
  if (typeof value !== 'number') return printObserved(variable, value);
  if (variable.scale !== 'numeric') return variable.terms[value].name;
  return formatVariableNumber(variable, value) + (variable.unit ? ` ${variable.unit}` : '');
}

/** Describes the values of `inputs` in `observation`, as in "Moisture = 20 %, Soil = Loam". */
export function describeInputValues(
  variables: readonly Variable[],
  observation: Observation,
  inputs: readonly number[],
): string {
  return inputs
    .map((input) => `${variables[input].name} = ${describePointValue(variables[input], observation[input])}`)
    .join(', ');
}
