import { mapTrapezoid, computeRepresentativeValue } from '../../../shared/fuzzy/trapezoid';
import { clamp } from '../../../shared/math';
import { getExactTrapezoid, convertTrapezoidToShape } from '../../../shared/fuzzy/shapes';
import { createTermGeometry } from '../../../shared/fuzzy/term-geometry';
import type { Observed, Variable } from '../../../shared/rule-base';
import { roundForSpan } from '../../../shared/text/numbers';
import { snapToStep, getSliderStep } from '../../components/value-steps';

export interface TermDegree {
  name: string;
  degree: number;
}

/**
 * Returns the slider position of `value`: the clamped number, a fuzzy value's representative value, or the
 * midpoint if unknown.
 */
export function getSliderPosition({ min, max }: Variable, value: Observed): number {
  if (value === null) return (min + max) / 2;
  return typeof value === 'number'
    ? clamp(value, min, max)
    : createTermGeometry(value, min, max, 0).representativeValue;
}

/**
 * Returns `value` moved to `position` and snapped to the variable's step. A triangle or trapezoid is
 * translated; any other value becomes crisp.
 */
export function moveValueTo(variable: Variable, value: Observed, position: number): Observed {
  const trapezoid = value !== null && typeof value !== 'number' && getExactTrapezoid(value);
  if (!trapezoid) return snapToStep(variable, position);
  const step = getSliderStep(variable);
  const distance = Math.round((position - computeRepresentativeValue(trapezoid)) / step) * step;
  return convertTrapezoidToShape(
    mapTrapezoid(trapezoid, (vertex) => roundForSpan(vertex + distance, step, 6)),
  );
}

/** Returns the terms in which `value` has non-zero membership, in descending order of degree. */
export function computeTermDegrees(
  variable: Variable,
  value: NonNullable<Observed>,
  cutoff: number,
): TermDegree[] {
  const { min, max, terms } = variable;
  const observed =
    typeof value === 'number' ? clamp(value, min, max) : createTermGeometry(value, min, max, cutoff);
  return terms
    .map(({ name, shape }) => ({
      name,
      degree: createTermGeometry(shape, min, max, cutoff).computeMatchDegree(observed),
    }))
    .filter(({ degree }) => degree > 0)
    .sort((a, b) => b.degree - a.degree);
}
