import { computeMean } from '../collections/arrays';

export interface PairedTTestResult {
  /** The mean of first − second. */
  difference: number;
  /** Infinite if all pairs have the same non-zero difference. */
  t: number;
  /** Two-sided. */
  p: number;
}

export function runPairedTTest(first: readonly number[], second: readonly number[]): PairedTTestResult {
  const pairCount = first.length;
  const differences = first.map((value, index) => value - second[index]);
  const difference = computeMean(differences);
  if (difference === 0 || pairCount < 2) return { difference, t: 0, p: 1 };
  const variance = differences.reduce((sum, value) => sum + (value - difference) ** 2, 0) / (pairCount - 1);
  const t = difference / Math.sqrt(variance / pairCount);
  return { difference, t, p: Math.max(0, 1 - computeCentralProbability(Math.abs(t), pairCount - 1)) };
}

/**
 * Returns P(|T| < `t`) for Student's t distribution, which is a finite sum for integer `degreesOfFreedom`.
 */
function computeCentralProbability(t: number, degreesOfFreedom: number): number {
  const angle = Math.atan(t / Math.sqrt(degreesOfFreedom));
  const parity = degreesOfFreedom % 2;
  let sum = 0;
  for (let power = parity, term = parity ? Math.cos(angle) : 1; power <= degreesOfFreedom - 2; power += 2) {
    sum += term;
    term *= (Math.cos(angle) ** 2 * (power + 1)) / (power + 2);
  }
  return parity ? (2 / Math.PI) * (angle + Math.sin(angle) * sum) : Math.sin(angle) * sum;
}
