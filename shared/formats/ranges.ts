// Range calculations. Lacuna clamps every value to its range, so a range must include every value that the
// source tool could accept or return.
import { computeShapeMembership, SHAPES, type Shape } from '../fuzzy/shapes';
import type { Formula, Variable } from '../rule-base';

export type NumericRange = readonly [min: number, max: number];

export const EMPTY_RANGE: NumericRange = [Infinity, -Infinity];

/** Returns the smallest range that contains all `ranges`, or `EMPTY_RANGE` if there are none. */
export function computeRangeHull(ranges: readonly NumericRange[]): NumericRange {
  return ranges.reduce((hull, [min, max]) => [Math.min(hull[0], min), Math.max(hull[1], max)], EMPTY_RANGE);
}

const createCentredRange = (centre: number, halfWidth: number): NumericRange => [
  centre - Math.abs(halfWidth),
  centre + Math.abs(halfWidth),
];

/**
 * Returns the range outside which the shape's membership is effectively constant. The factors are
 * jFuzzyLogic's, and its centroids depend on them.
 */
export function computeShapeExtent({ kind, parameters: p }: Shape): NumericRange {
  switch (kind) {
    case 'gaussian':
      return createCentredRange(p[0], 4 * p[1]);
    case 'gaussian2':
      return computeRangeHull(
        [createCentredRange(p[0], 4 * p[1]), createCentredRange(p[2], 4 * p[3])].filter(([min]) =>
          Number.isFinite(min),
        ),
      );
    case 'bell':
      return createCentredRange(p[0], p[1] * 999 ** (1 / (2 * Math.max(0.25, Math.abs(p[2])))));
    case 'sigmoid':
      return createCentredRange(p[0], 9 / p[1]);
    case 'sigmoid_difference':
    case 'sigmoid_product':
      return computeRangeHull([createCentredRange(p[0], 9 / p[1]), createCentredRange(p[2], 9 / p[3])]);
    case 'cosine':
      return createCentredRange(p[0], p[1] / 2);
    default:
      return computeRangeHull(SHAPES[kind].getBreakpoints(p).map((x) => [x, x]));
  }
}

/** Rounds both bounds outwards, each by at most a fifth of the range's width. */
export function roundRangeOutwards([min, max]: NumericRange): NumericRange {
  const step = 10 ** Math.floor(Math.log10((max - min || Math.abs(max) || 1) / 5));
  const roundToStep = (value: number, roundSteps: (steps: number) => number): number =>
    Number((roundSteps(Number((value / step).toPrecision(14))) * step).toPrecision(15));
  return [Math.min(min, roundToStep(min, Math.floor)), Math.max(max, roundToStep(max, Math.ceil))];
}

/** Expands a zero-width range around its value. An empty range becomes [0, 1]. */
export function ensurePositiveWidth([min, max]: NumericRange): NumericRange {
  if (min > max) return [0, 1];
  return min < max ? [min, max] : createCentredRange(min, Math.max(1, Math.abs(min) / 10));
}

/**
 * Returns a range that contains `shapes`, with a margin where one ends in a vertical edge, so that clamping
 * never changes a membership degree.
 */
export function computeEnclosingRange(shapes: readonly Shape[]): NumericRange {
  const [min, max] = ensurePositiveWidth(computeRangeHull(shapes.map(computeShapeExtent)));
  const margin = (max - min) / 10;
  const chooseBound = (x: number, extendedBound: number): number =>
    shapes.some(
      (shape) =>
        Math.abs(computeShapeMembership(shape, x) - computeShapeMembership(shape, extendedBound)) > 0.01,
    )
      ? extendedBound
      : x;
  return roundRangeOutwards([chooseBound(min, min - margin), chooseBound(max, max + margin)]);
}

/** Returns the minimum and maximum of a linear formula over the ranges of `variables`. */
export function computeFormulaRange(
  { constant, parts }: Formula,
  variables: readonly Pick<Variable, 'min' | 'max'>[],
): NumericRange {
  return parts.reduce<NumericRange>(
    ([minValue, maxValue], { variable, factor }) => {
      const extremes = [factor * variables[variable].min, factor * variables[variable].max];
      return [minValue + Math.min(...extremes), maxValue + Math.max(...extremes)];
    },
    [constant, constant],
  );
}

/** Widens `range` to contain `requiredRange`. Only the bounds that move are rounded. */
export function widenRange(range: NumericRange, requiredRange: NumericRange): NumericRange {
  const [min, max] = roundRangeOutwards(computeRangeHull([range, requiredRange]));
  return [requiredRange[0] < range[0] ? min : range[0], requiredRange[1] > range[1] ? max : range[1]];
}
