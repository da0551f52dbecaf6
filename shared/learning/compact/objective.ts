import { clamp } from '../../math';
import type { Random } from '../../random';
import type { CoveredRows, CandidateRule, WeightedConsequent } from './candidate-rule';

/** The inputs and outputs of `computeRowGradients` for one row. Each array has one entry per rule. */
export interface RowGradientBuffers {
  /** Each rule's degree times its weight. */
  strengths: Float64Array;
  conclusions: Float64Array;
  /** Output, overwritten: the gradient of the loss with respect to the logarithm of each strength. */
  strengthGradients: Float64Array;
  /** Output, accumulated: the gradient of the loss with respect to each conclusion. */
  conclusionGradients: Float64Array;
}

/**
 * The training loss of a set of rules, under the engine's inference. The loss is scaled like a negative
 * log-likelihood, so the same search works for labels and numbers.
 */
export interface RuleObjective {
  /** The smallest factor by which a change of a rule's weight has a significant effect. */
  readonly weightStepFactor: number;
  /** Sets the rules that the other methods evaluate against. */
  setRules(candidates: readonly CandidateRule[]): void;
  computeLoss(): number;
  /** Samples consequents that are likely to reduce the loss, for the search to find antecedents for. */
  sampleConsequents(random: Random): WeightedConsequent[];
  /**
   * Writes to `gains` the decrease in each row's loss if an added rule with `consequent` matched that row to
   * `degree`.
   */
  computeRowGains(consequent: WeightedConsequent, degree: number, gains: Float64Array): void;
  /**
   * Returns the decrease in loss from adding a rule and, for a numeric target, that rule's optimal
   * conclusion.
   */
  evaluateAddedRule(
    coverage: CoveredRows,
    consequent: WeightedConsequent,
  ): { conclusion: number; gain: number };
  computeRowGradients(row: number, buffers: RowGradientBuffers): void;
  /** Returns the RMSE, which scales the tuning steps of conclusions, or 0 for labels. */
  getErrorScale(): number;
  /** Returns the valid conclusion nearest to `conclusion`. */
  clampConclusion(conclusion: number): number;
  /** Returns the decrease in loss that one unit of complexity must achieve to be significant. */
  getComplexityPenalty(): number;
}

const MIN_WEIGHT = 0.02;

export function clampWeight(weight: number): number {
  return clamp(weight, MIN_WEIGHT, 1);
}
