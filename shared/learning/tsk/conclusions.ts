import { computeMeanBy } from '../../collections/arrays';
import { InputError } from '../../problem';
import { groupDigits } from '../../text/words';
import type { Clusters } from './clusters';
import { solveLeastSquares } from './linear-algebra';
import { MIN_WIDTH } from './rule-loss';
import { computeDesignColumns, predictWithRules, type Premises, type TskRuleSet } from './rule-set';
import { computeMeanSquaredError, type Samples, type TrainValidationSplit } from './samples';

/**
 * Least squares takes time quadratic in the number of consequent coefficients. These are the default and hard
 * limits on that number.
 */
const DEFAULT_MAX_COEFFICIENTS = 700;
const MAX_COEFFICIENTS = 3200;

/** Returns the maximum rule count that the search tries, for consequents with `slopeCount` slopes. */
export function getMaxSearchRuleCount(slopeCount: number): number {
  return Math.max(1, Math.floor(DEFAULT_MAX_COEFFICIENTS / (slopeCount + 1)));
}

/** Throws an `InputError` if the consequents would have more than MAX_COEFFICIENTS coefficients. */
export function validateCoefficientCount(ruleCount: number, slopeCount: number): void {
  if (ruleCount * (slopeCount + 1) <= MAX_COEFFICIENTS) return;
  throw new InputError(
    `${ruleCount} rules with formulas over ${slopeCount} inputs would hold more than ${groupDigits(MAX_COEFFICIENTS)} numbers. ` +
      `Ask for at most ${Math.floor(MAX_COEFFICIENTS / (slopeCount + 1))} rules, or leave some inputs out.`,
  );
}

/**
 * Creates one premise per cluster. Each term's width is `widthScale` times the cluster's standard deviation.
 */
export function createPremises({ clusterCount, centres, variances }: Clusters, widthScale: number): Premises {
  const widths = variances.map((variance) => Math.max(2 * MIN_WIDTH, widthScale * Math.sqrt(variance)));
  return { ruleCount: clusterCount, centres, widths, normalised: true };
}

/** Fits the consequent coefficients for `premises` by ridge regression. */
export function fitConclusions(
  premises: Premises,
  slopeCount: number,
  samples: Samples,
  ridge: number,
): TskRuleSet {
  const conclusions = solveLeastSquares(
    computeDesignColumns(premises, slopeCount, samples),
    samples.targets,
    ridge,
  );
  return { ...premises, slopeCount, conclusions };
}

/**
 * Like `fitConclusions`, but `ridge` shrinks each rule toward the global least-squares fit instead of toward
 * 0.
 */
export function fitAroundTrend(
  premises: Premises,
  slopeCount: number,
  samples: Samples,
  ridge: number,
): TskRuleSet {
  const globalPremise = {
    ruleCount: 1,
    centres: new Float64Array(samples.columnCount),
    widths: new Float64Array(samples.columnCount).fill(1),
    normalised: true,
  };
  const trend = fitConclusions(globalPremise, slopeCount, samples, ridge);
  const targets = predictWithRules(trend, samples).map(
    (prediction, row) => samples.targets[row] - prediction,
  );
  const rules = fitConclusions(premises, slopeCount, { ...samples, targets }, ridge);
  return {
    ...rules,
    conclusions: rules.conclusions.map(
      (coefficient, index) => coefficient + trend.conclusions[index % (slopeCount + 1)],
    ),
  };
}

/**
 * Returns the mean over `splits` of the validation MSE of the rules that `fitRules` fits to the training
 * rows.
 */
export function computeValidationError(
  splits: readonly TrainValidationSplit[],
  fitRules: (training: Samples) => TskRuleSet,
): number {
  return computeMeanBy(splits, ({ training, validation }) =>
    computeMeanSquaredError(predictWithRules(fitRules(training), validation), validation.targets),
  );
}
