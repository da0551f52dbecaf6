// Huang and Shen's scale and move transformations, in a closed form that always gives a valid set.
import { createTrapezoidFromProportions, computeProportions, type Outline } from '../../fuzzy/trapezoid';
import type { TransformationFactors } from '../interpolation-trace';

const ZERO_TOLERANCE = 1e-9;

/**
 * Returns the change from `from` to `to` as a fraction of the distance to 1 or, if negative, of the distance
 * to 0.
 */
function computeRatio(from: number, to: number): number {
  if (Math.abs(to - from) <= ZERO_TOLERANCE) return 0;
  return (to - from) / (to > from ? 1 - from : from);
}

/** The inverse of `computeRatio`: returns `to`, given `from` and `ratio`. */
function applyRatio(from: number, ratio: number): number {
  return from + ratio * (ratio > 0 ? 1 - from : from);
}

/**
 * Returns the factors that transform `intermediate` into `observed`, or `undefined` if `intermediate` has
 * zero width.
 */
export function computeTransformationFactors(
  intermediate: Outline,
  observed: Outline,
  slope: number,
): TransformationFactors | undefined {
  const [from, to] = [computeProportions(intermediate), computeProportions(observed)];
  if (from.width <= 0) return undefined;
  if (to.width === 0) return { scale: 0, move: 0, core: 0 };
  const direction = Math.abs(slope) <= ZERO_TOLERANCE ? 0 : Math.sign(slope);
  return {
    scale: to.width / from.width,
    move: 0 - direction * computeRatio(from.leftSlopeFraction, to.leftSlopeFraction),
    core: computeRatio(from.coreFraction, to.coreFraction),
  };
}

/**
 * Returns the weighted mean of the inputs' factors, or the identity transformation if no input has factors.
 */
export function computeMeanFactors(
  inputs: readonly { weight: number; factors?: TransformationFactors }[],
): TransformationFactors {
  const totalWeight = inputs.reduce((sum, { weight, factors }) => sum + (factors ? weight : 0), 0);
  if (totalWeight === 0) return { scale: 1, move: 0, core: 0 };
  const computeMean = (key: keyof TransformationFactors): number =>
    inputs.reduce((sum, { weight, factors }) => sum + weight * (factors?.[key] ?? 0), 0) / totalWeight;
  return { scale: computeMean('scale'), move: computeMean('move'), core: computeMean('core') };
}

/** Applies the factors to `intermediate`, and translates the result to `representativeValue`. */
export function applyTransformation(
  intermediate: Outline,
  { scale, move, core }: TransformationFactors,
  representativeValue: number,
): Outline {
  const from = computeProportions(intermediate);
  return createTrapezoidFromProportions(
    {
      width: scale * from.width,
      coreFraction: applyRatio(from.coreFraction, core),
      leftSlopeFraction: applyRatio(from.leftSlopeFraction, -move),
    },
    representativeValue,
  );
}
