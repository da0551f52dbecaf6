// Comparing several methods over several data sets: Friedman's test, then Holm's against the best method.

interface HolmStep {
  /** The method's index. */
  method: number;
  z: number;
  /** Two-sided. */
  p: number;
  /** The significance level for `p` at this step. */
  level: number;
  /** `p`, adjusted for multiple comparisons. */
  adjustedP: number;
  /** True if the method is significantly worse than the best method. */
  significant: boolean;
}

export interface Ranking {
  /** One entry per method. Rank 1 is the lowest error, and ties get their average rank. */
  meanRanks: number[];
  /** The index of the method with the lowest mean rank. */
  best: number;
  friedman: { statistic: number; freedom: number; p: number; significant: boolean };
  /** From the worst method to the second best. */
  holm: HolmStep[];
}

export const SIGNIFICANCE_LEVEL = 0.05;

/** P(χ² > x), to about 1e-14, from the series for the lower incomplete gamma function. */
function computeChiSquareTail(x: number, degreesOfFreedom: number): number {
  if (x <= 0) return 1;
  const half = x / 2;
  const isOdd = degreesOfFreedom % 2 === 1;
  let logTerm = isOdd ? Math.log((4 * half) / Math.PI) / 2 - half : -half;
  let lowerTail = 0;
  for (let k = isOdd ? 1 : 0; k <= Math.max(x, degreesOfFreedom) || logTerm > -45; k += 2) {
    if (k >= degreesOfFreedom) lowerTail += Math.exp(logTerm);
    logTerm += Math.log(half / (k / 2 + 1));
  }
  return Math.max(0, 1 - lowerTail);
}

function computeRanks(errors: readonly number[]): number[] {
  const countErrors = (predicate: (other: number) => boolean): number => errors.filter(predicate).length;
  const areNearlyEqual = (a: number, b: number): boolean => Math.abs(a - b) <= 1e-12 * Math.abs(a + b);
  return errors.map(
    (error) =>
      countErrors((other) => other < error && !areNearlyEqual(other, error)) +
      (countErrors((other) => areNearlyEqual(other, error)) + 1) / 2,
  );
}

/** Ranks the methods by `errors[dataset][method]`. Requires at least one data set and two methods. */
export function rankMethods(errors: readonly (readonly number[])[]): Ranking {
  const [datasetCount, methodCount] = [errors.length, errors[0].length];
  const ranks = errors.map(computeRanks);
  const meanRanks = errors[0].map(
    (_, method) => ranks.reduce((sum, datasetRanks) => sum + datasetRanks[method], 0) / datasetCount,
  );
  const best = meanRanks.indexOf(Math.min(...meanRanks));

  const sumOfSquares = meanRanks.reduce((sum, rank) => sum + (rank - (methodCount + 1) / 2) ** 2, 0);
  const statistic = (12 * datasetCount * sumOfSquares) / (methodCount * (methodCount + 1));
  const p = computeChiSquareTail(statistic, methodCount - 1);
  const friedman = { statistic, freedom: methodCount - 1, p, significant: p < SIGNIFICANCE_LEVEL };

  const standardError = Math.sqrt((methodCount * (methodCount + 1)) / (6 * datasetCount));
  const otherMethods = [...meanRanks.keys()]
    .filter((method) => method !== best)
    .sort((a, b) => meanRanks[b] - meanRanks[a]);
  let adjustedP = 0;
  const holm = otherMethods.map((method, step): HolmStep => {
    const z = (meanRanks[method] - meanRanks[best]) / standardError;
    const p = computeChiSquareTail(z * z, 1);
    const remainingCount = otherMethods.length - step;
    adjustedP = Math.min(1, Math.max(adjustedP, remainingCount * p));
    return {
      method,
      z,
      p,
      level: SIGNIFICANCE_LEVEL / remainingCount,
      adjustedP,
      significant: adjustedP < SIGNIFICANCE_LEVEL,
    };
  });
  return { meanRanks, best, friedman, holm };
}
