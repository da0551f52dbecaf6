// The trend's link function. It maps [0, 1] onto itself, and `curvature` bends it: a positive one makes the inputs'
// effects multiply, a negative one makes them saturate, and 0 leaves them additive.

const MIN_CURVATURE = 1e-6;

/** Maps a value of the polynomial to a normalized output. */
export function applyInverseLink(predictor: number, curvature: number): number {
  return Math.abs(curvature) < MIN_CURVATURE
    ? predictor
    : Math.expm1(curvature * predictor) / Math.expm1(curvature);
}

/** The inverse of `applyInverseLink`, for `target` from 0 to 1. */
export function applyLink(target: number, curvature: number): number {
  return Math.abs(curvature) < MIN_CURVATURE
    ? target
    : Math.log1p(Math.expm1(curvature) * target) / curvature;
}

/** Returns the derivative of `applyInverseLink` where its value is `target`. */
export function computeInverseLinkSlope(target: number, curvature: number): number {
  return Math.abs(curvature) < MIN_CURVATURE ? 1 : curvature * (target + 1 / Math.expm1(curvature));
}
