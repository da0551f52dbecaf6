import { computeSum } from '../collections/arrays';
import type { Settings } from '../rule-base';

/** Lower bound on a weight, so that an input with zero gain can still break a tie. */
const MIN_WEIGHT = 0.001;

export interface InputWeight {
  variable: number;
  weight: number;
}

/** Scales `weights` to sum to `total`. If they are all 0, returns equal weights. */
function normalizeWeights(weights: readonly number[], total = 1): number[] {
  const sum = computeSum(weights);
  return weights.map((weight) => total * (sum > 0 ? weight / sum : 1 / weights.length));
}

/**
 * Returns the weights that interpolation uses, one for each of `antecedentVariables`. `getGainWeights`
 * returns the decision table's weights for `columns`, and is called only if `settings` leaves weights to be
 * derived from them.
 */
export function computeEffectiveWeights(
  columns: readonly number[],
  antecedentVariables: readonly number[],
  settings: Pick<Settings, 'weights' | 'weight'>,
  getGainWeights: () => number[],
): InputWeight[] {
  const weights = columns.map((variable) => settings.weight[variable] ?? 0);
  const unsetColumns = [...columns.keys()].filter((column) => settings.weight[columns[column]] === undefined);
  const remainingWeight = 1 - computeSum(weights);
  if (remainingWeight > 0) {
    const relativeWeights =
      settings.weights === 'gain' && unsetColumns.length > 1 ? getGainWeights() : columns.map(() => 1);
    normalizeWeights(
      unsetColumns.map((column) => relativeWeights[column]),
      remainingWeight,
    ).forEach((weight, index) => (weights[unsetColumns[index]] = weight));
  }
  const normalizedWeights = normalizeWeights(weights);
  const effectiveWeights = normalizeWeights(
    antecedentVariables.map((variable) => Math.max(MIN_WEIGHT, normalizedWeights[columns.indexOf(variable)])),
  );
  return antecedentVariables.map((variable, index) => ({ variable, weight: effectiveWeights[index] }));
}
