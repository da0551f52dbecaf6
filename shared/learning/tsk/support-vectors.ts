// Linear support vector regression by dual coordinate descent (Ho and Lin's method).
import type { Random } from '../../random';
import { addScaled, computeDotProduct } from './linear-algebra';
import { createShuffledIndices } from './samples';

export interface SvrOptions {
  /** C: the weight of the loss, relative to half the squared norm of the factors. */
  cost: number;
  /** Errors up to this size have no loss. */
  epsilon: number;
  /** Whether the loss beyond `epsilon` is squared. */
  squared: boolean;
}

const MAX_SWEEPS = 150;
const CONVERGENCE_TOLERANCE = 1e-3;

/**
 * Returns the factors w that minimise ½ |w|² + C Σ max(0, |w · row − target| − ε). With `squared`, each loss
 * is squared.
 */
export function solveSupportVectorRegression(
  rows: readonly Float64Array[],
  targets: Float64Array,
  { cost, epsilon, squared }: SvrOptions,
  random: Random,
): Float64Array {
  const factors = new Float64Array(rows[0].length);
  const duals = new Float64Array(rows.length);
  const [diagonalTerm, upperBound] = squared ? [0.5 / cost, Infinity] : [0, cost];
  const curvatures = rows.map((row) => computeDotProduct(row, row) + diagonalTerm);
  for (let sweep = 0; sweep < MAX_SWEEPS; sweep++) {
    let maxUpdate = 0;
    for (const row of createShuffledIndices(rows.length, random)) {
      const gradient = computeDotProduct(factors, rows[row]) - targets[row] + diagonalTerm * duals[row];
      const unconstrained = duals[row] - gradient / curvatures[row];
      const magnitude = Math.min(
        upperBound,
        Math.max(0, Math.abs(unconstrained) - epsilon / curvatures[row]),
      );
      const update = Math.sign(unconstrained) * magnitude - duals[row];
      if (update === 0) continue;
      duals[row] += update;
      addScaled(factors, update, rows[row]);
      maxUpdate = Math.max(maxUpdate, Math.abs(update) * curvatures[row]);
    }
    if (maxUpdate < CONVERGENCE_TOLERANCE) break;
  }
  return factors;
}
