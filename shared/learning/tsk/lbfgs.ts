import { addScaled, computeDotProduct } from './linear-algebra';

/** Returns the function's value at `point`, and writes its gradient into `gradient`. */
export type ObjectiveFunction = (point: Float64Array, gradient: Float64Array) => number;

/** Multiplies `vector`, in place, by an approximation of the objective's inverse Hessian. */
export type Preconditioner = (vector: Float64Array) => void;

interface CorrectionPair {
  step: Float64Array;
  gradientDelta: Float64Array;
  curvature: number;
  /** The scale of the initial inverse Hessian for the next iteration. */
  scale: number;
}

const HISTORY_SIZE = 12;
const SUFFICIENT_DECREASE = 1e-4;
const MAX_BACKTRACKS = 30;

/**
 * The L-BFGS two-loop recursion. Writes the approximate inverse Hessian times `gradient` into `direction`.
 */
function computeSearchDirection(
  gradient: Float64Array,
  history: readonly CorrectionPair[],
  direction: Float64Array,
  precondition?: Preconditioner,
): void {
  direction.set(gradient);
  const alphas = new Float64Array(history.length);
  for (let i = history.length - 1; i >= 0; i--) {
    alphas[i] = computeDotProduct(history[i].step, direction) / history[i].curvature;
    addScaled(direction, -alphas[i], history[i].gradientDelta);
  }
  const last = history.at(-1);
  precondition?.(direction);
  const scale = last?.scale ?? (precondition ? 1 : 0.1 / Math.sqrt(computeDotProduct(gradient, gradient)));
  for (let i = 0; i < direction.length; i++) direction[i] *= scale;
  history.forEach(({ step, gradientDelta, curvature }, i) => {
    addScaled(direction, alphas[i] - computeDotProduct(gradientDelta, direction) / curvature, step);
  });
}

/**
 * Minimises `objective` by limited-memory BFGS with backtracking line search, updating `point` in place.
 * Stops when `shouldContinue`, which is called after each step, returns false, or when no step decreases the
 * value.
 */
export function minimiseWithLbfgs(
  objective: ObjectiveFunction,
  point: Float64Array,
  shouldContinue: (stepCount: number) => boolean,
  precondition?: Preconditioner,
): void {
  const createVector = (): Float64Array => new Float64Array(point.length);
  const [direction, trialPoint] = [createVector(), createVector()];
  let [gradient, trialGradient] = [createVector(), createVector()];
  const history: CorrectionPair[] = [];
  let value = objective(point, gradient);
  for (let stepCount = 1; ; stepCount++) {
    computeSearchDirection(gradient, history, direction, precondition);
    const directionalDerivative = computeDotProduct(gradient, direction);
    if (!(directionalDerivative > 1e-14 * Math.abs(value))) return;
    for (let stepSize = 1, backtracks = 0; ; stepSize *= 0.3) {
      if (backtracks++ === MAX_BACKTRACKS) return;
      trialPoint.set(point);
      addScaled(trialPoint, -stepSize, direction);
      const trialValue = objective(trialPoint, trialGradient);
      if (trialValue <= value - SUFFICIENT_DECREASE * stepSize * directionalDerivative) {
        value = trialValue;
        break;
      }
    }
    const evictedPair = history.length === HISTORY_SIZE ? history.shift() : undefined;
    const { step, gradientDelta } = evictedPair ?? { step: createVector(), gradientDelta: createVector() };
    for (let i = 0; i < point.length; i++) {
      step[i] = trialPoint[i] - point[i];
      gradientDelta[i] = trialGradient[i] - gradient[i];
    }
    const curvature = computeDotProduct(step, gradientDelta);
    direction.set(gradientDelta);
    precondition?.(direction);
    const scale = curvature / computeDotProduct(gradientDelta, direction);
    if (scale > 1e-12 && scale < Infinity) history.push({ step, gradientDelta, curvature, scale });
    point.set(trialPoint);
    [gradient, trialGradient] = [trialGradient, gradient];
    if (!shouldContinue(stepCount)) return;
  }
}
