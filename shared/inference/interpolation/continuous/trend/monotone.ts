// Adjusts a fitted polynomial so that it never turns against a declared direction.
import type { FeatureSpace } from './features';

const PROJECTION_ROUNDS = 6;

function computeDotProduct(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let sum = 0;
  for (let index = 0; index < a.length; index++) sum += a[index] * b[index];
  return sum;
}

/**
 * Returns the linear form of `coefficients` that gives the polynomial's slope along a coordinate, in its declared
 * direction, at the point where that slope is lowest.
 */
function findLowestSlopeForm(
  { coordinates, features }: FeatureSpace,
  coordinateIndex: number,
  coefficients: readonly number[],
): number[] {
  const { direction } = coordinates[coordinateIndex];
  const createForm = (z: number): number[] => [
    0,
    ...features.map((feature, index) => {
      if (!feature.coordinates.includes(coordinateIndex)) return 0;
      if (feature.kind === 'product') return -Math.sign(coefficients[index + 1]);
      return direction * { linear: 1, square: 2 * z, cube: 3 * z * z - 0.6 }[feature.kind];
    }),
  ];
  const [low, middle, high] = [-1, 0, 1].map((z) => computeDotProduct(createForm(z), coefficients));
  // The slope is a parabola in z.
  const secondDifference = low - 2 * middle + high;
  const vertex = secondDifference > 0 ? (low - high) / (2 * secondDifference) : Infinity;
  return createForm(Math.abs(vertex) < 1 ? vertex : low < high ? -1 : 1);
}

/**
 * Returns coefficients whose polynomial is monotone in every declared coordinate. Each violated constraint is met by
 * the change that is most probable under `covariance`; whatever remains is added to the linear term.
 */
export function enforceDirections(
  space: FeatureSpace,
  fittedCoefficients: readonly number[],
  covariance: readonly Float64Array[],
): number[] {
  let coefficients = [...fittedCoefficients];
  const declaredIndices = [...space.coordinates.keys()].filter(
    (index) => space.coordinates[index].direction !== 0,
  );
  for (let round = 0; round <= PROJECTION_ROUNDS; round++) {
    for (const coordinateIndex of declaredIndices) {
      const form = findLowestSlopeForm(space, coordinateIndex, coefficients);
      const slope = computeDotProduct(form, coefficients);
      if (slope >= 0) continue;
      const change =
        round < PROJECTION_ROUNDS
          ? covariance.map((row) => computeDotProduct(row, form))
          : [
              0,
              ...space.features.map(({ kind, coordinates }) =>
                Number(kind === 'linear' && coordinates[0] === coordinateIndex),
              ),
            ];
      const factor = slope / computeDotProduct(change, form);
      coefficients = coefficients.map((coefficient, index) => coefficient - factor * change[index]);
    }
  }
  return coefficients;
}
