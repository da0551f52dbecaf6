// Operations on value sets that depend on a variable's domain: measuring them and picking values from them.
import type { Random } from '../random';
import type { Variable } from '../rule-base';
import { getConstraintValues, type Box } from './box';
import {
  getNextFloat,
  getPreviousFloat,
  getTotalLength,
  createPointInterval,
  toIntervals,
  UNKNOWN,
  type HalfOpenInterval,
  type ValueSet,
} from './value-set';
import { roundToFewestDigits } from '../math';

/** Returns the interval of all values of `variable`, excluding `UNKNOWN`. */
export function getKnownDomain(variable: Variable): HalfOpenInterval {
  return [variable.min, variable.scale === 'numeric' ? getNextFloat(variable.max) : variable.max + 1];
}

/**
 * Returns the length of `values` as a fraction of the variable's domain. Each label has equal length, and
 * `UNKNOWN` has none.
 */
export function computeDomainFraction(variable: Variable, values: ValueSet): number {
  const knownValues = values[0] === UNKNOWN ? values.slice(2) : values;
  return getTotalLength(knownValues) / getTotalLength(getKnownDomain(variable));
}

/** Returns the volume of `box` as a fraction of the input space. */
export function computeBoxVolume(variables: readonly Variable[], box: Box): number {
  return box.reduce(
    (volume, { variable, values }) => volume * computeDomainFraction(variables[variable], values),
    1,
  );
}

/**
 * Returns a round value at `fraction` of the longest interval in `values`, or `null` (unknown) if `values`
 * contains no known value.
 */
export function pickValue(variable: Variable, values: ValueSet, fraction = 0.5): number | null {
  const knownIntervals = toIntervals(values).filter(([start]) => start !== UNKNOWN);
  if (knownIntervals.length === 0) return null;
  const [start, end] = knownIntervals.reduce((longest, next) =>
    getTotalLength(next) > getTotalLength(longest) ? next : longest,
  );
  if (variable.scale !== 'numeric') return Math.max(start, Math.ceil(start + fraction * (end - start)) - 1);
  const rounded = roundToFewestDigits(start + fraction * (end - start), (end - start) / 50);
  return Math.max(start, Math.min(getPreviousFloat(end), rounded));
}

/** Returns a value drawn uniformly from the variable's range or labels. */
export function sampleValue(variable: Variable, random: Random): number {
  if (variable.scale !== 'numeric') return Math.floor(random() * variable.terms.length);
  return variable.min + random() * (variable.max - variable.min);
}

/**
 * Returns `box` with an explicit constraint for each variable that only `otherBoxes` constrain. That
 * constraint allows any value, including `UNKNOWN` unless the variable is required.
 */
export function extendBoxWithUnknown(
  variables: readonly Variable[],
  box: Box,
  otherBoxes: readonly Box[],
): Box {
  const constrainedVariables = new Set(
    [box, ...otherBoxes].flatMap((constraints) => constraints.map(({ variable }) => variable)),
  );
  return [...constrainedVariables]
    .sort((a, b) => a - b)
    .map((variable) => {
      const unknownValues = variables[variable].required ? [] : createPointInterval(UNKNOWN);
      return {
        variable,
        values: getConstraintValues(box, variable) ?? [
          ...unknownValues,
          ...getKnownDomain(variables[variable]),
        ],
      };
    });
}
