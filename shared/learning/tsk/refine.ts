import { computeMeanBy } from '../../collections/arrays';
import { minimiseWithLbfgs, type ObjectiveFunction } from './lbfgs';
import type { AugmentedSamples } from './augmentation';
import {
  packParameters,
  computeRegularisationPenalty,
  createRuleLoss,
  unpackParameters,
  type Regularisation,
} from './rule-loss';
import type { TskRuleSet } from './rule-set';
import { findSharedTerms } from './shared-terms';

/** Training and validation rows, for early stopping. */
export interface AugmentedSplit {
  training: AugmentedSamples;
  validation: AugmentedSamples;
}

export interface RefinementResult {
  rules: TskRuleSet;
  /** The mean loss per validation row. */
  loss: number;
  /** The number of optimiser steps that produced `rules`. */
  steps: number;
}

const VALIDATION_INTERVAL = 5;
const MAX_STEPS_WITHOUT_IMPROVEMENT = 50;

/**
 * Returns the rule loss plus the regularisation penalty. The parameters of a shared term all get their mean
 * gradient, so they stay tied.
 */
export function createRegularisedLoss(
  rules: TskRuleSet,
  augmented: AugmentedSamples,
  regularisation: Regularisation,
): ObjectiveFunction {
  const computeLoss = createRuleLoss(rules, augmented, regularisation.noise);
  const tiedGroups = findSharedTerms(rules).flatMap((centreIndices) => [
    centreIndices,
    centreIndices.map((index) => index + rules.centres.length),
  ]);
  return (point, gradient) => {
    const value =
      computeLoss(point, gradient) + computeRegularisationPenalty(rules, regularisation, point, gradient);
    for (const indices of tiedGroups) {
      const mean = computeMeanBy(indices, (index) => gradient[index]);
      for (const index of indices) gradient[index] = mean;
    }
    return value;
  };
}

/** Optimises the centres, widths and conclusions of `rules` jointly, for up to `maxSteps` steps. */
export function refineRules(
  rules: TskRuleSet,
  augmented: AugmentedSamples,
  regularisation: Regularisation,
  maxSteps: number,
): TskRuleSet {
  const point = packParameters(rules);
  if (maxSteps > 0)
    minimiseWithLbfgs(
      createRegularisedLoss(rules, augmented, regularisation),
      point,
      (stepCount) => stepCount < maxSteps,
    );
  return unpackParameters(rules, point);
}

/**
 * Like `refineRules`, but returns the rules with the lowest `validation` loss, and stops when that loss no
 * longer improves.
 */
export function refineWithEarlyStopping(
  rules: TskRuleSet,
  { training, validation }: AugmentedSplit,
  regularisation: Regularisation,
  maxSteps: number,
): RefinementResult {
  const point = packParameters(rules);
  const computeValidationLoss = createRuleLoss(rules, validation, regularisation.noise);
  const unusedGradient = new Float64Array(point.length);
  const evaluateCurrentPoint = (steps: number): RefinementResult => ({
    rules: unpackParameters(rules, point),
    loss: computeValidationLoss(point, unusedGradient) / validation.originalRowCount,
    steps,
  });
  let best = evaluateCurrentPoint(0);
  minimiseWithLbfgs(createRegularisedLoss(rules, training, regularisation), point, (steps) => {
    if (steps % VALIDATION_INTERVAL > 0) return true;
    const latest = evaluateCurrentPoint(steps);
    if (latest.loss < best.loss) best = latest;
    return steps < maxSteps && steps < best.steps + MAX_STEPS_WITHOUT_IMPROVEMENT;
  });
  return best;
}
