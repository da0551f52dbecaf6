import { computeMean } from '../../collections/arrays';
import { clamp } from '../../math';
import { sampleIndex, type Random } from '../../random';
import { computeMeanOrMode } from '../dataset';
import type { DatasetColumn } from '../learner';
import type { CoveredRows, CandidateRule, WeightedConsequent } from './candidate-rule';
import { clampWeight, type RuleObjective, type RowGradientBuffers } from './objective';

/** The weight of an implicit rule that concludes the mean on every row, which prevents division by 0. */
const BACKGROUND_WEIGHT = 1e-4;
const SAMPLED_CONSEQUENT_COUNT = 6;
const INITIAL_WEIGHT = 0.2;
const COMPLEXITY_PENALTY = 2.5;
/** A rule that affects only this many rows may be fitting outliers, so its gain is halved. */
const GAIN_SHRINKAGE_ROWS = 2;

/**
 * The regression objective. The prediction is the strength-weighted mean of the rules' conclusions, and
 * errors are modelled as Gaussian.
 */
export class NumberObjective implements RuleObjective {
  readonly weightStepFactor = 3;
  private readonly minConclusion: number;
  private readonly maxConclusion: number;
  private readonly targets: Float64Array;
  private readonly mean: number;
  private readonly variance: number;
  private readonly totalStrengths: Float64Array;
  private readonly predictions: Float64Array;
  private squaredError = 0;

  /** Conclusions stay within the output's range, `min` to `max`. */
  constructor(target: DatasetColumn, { min, max }: { min: number; max: number }) {
    this.minConclusion = min;
    this.maxConclusion = max;
    this.targets = target.values;
    this.mean = computeMeanOrMode(target);
    this.variance =
      this.targets.reduce((sum, value) => sum + (value - this.mean) ** 2, 0) / this.targets.length;
    this.totalStrengths = new Float64Array(this.targets.length);
    this.predictions = new Float64Array(this.targets.length);
  }

  setRules(candidates: readonly CandidateRule[]): void {
    const { totalStrengths, predictions, targets } = this;
    totalStrengths.fill(BACKGROUND_WEIGHT);
    predictions.fill(BACKGROUND_WEIGHT * this.mean);
    for (const { coverage, conclusion, weight } of candidates) {
      const { rows, degrees } = coverage;
      for (let index = 0; index < rows.length; index++) {
        totalStrengths[rows[index]] += weight * degrees[index];
        predictions[rows[index]] += weight * degrees[index] * conclusion;
      }
    }
    // The initial value keeps the loss of a perfect fit finite.
    let sum = 1e-5 * this.variance * targets.length;
    for (let row = 0; row < targets.length; row++) {
      predictions[row] /= totalStrengths[row];
      sum += (targets[row] - predictions[row]) ** 2 + this.computeGapPenalty(totalStrengths[row]);
    }
    this.squaredError = sum;
  }

  /**
   * Penalises a row with a low `totalStrength`. Otherwise the search would leave rows near the mean
   * uncovered, although the engine has no background rule.
   */
  private computeGapPenalty(totalStrength: number): number {
    return (0.3 * this.variance * BACKGROUND_WEIGHT * BACKGROUND_WEIGHT) / (totalStrength * totalStrength);
  }

  private get meanSquaredError(): number {
    return this.squaredError / this.targets.length;
  }

  computeLoss(): number {
    return 0.5 * this.targets.length * Math.log(this.meanSquaredError);
  }

  /**
   * Samples mostly the extreme conclusions, with small weights. Such a rule shifts the prediction by about
   * one RMSE.
   */
  sampleConsequents(random: Random): WeightedConsequent[] {
    const { targets, totalStrengths } = this;
    const meanStrength = computeMean(totalStrengths);
    return Array.from({ length: SAMPLED_CONSEQUENT_COUNT }, (_, index) => {
      const extreme = index % 2 === 0 ? this.minConclusion : this.maxConclusion;
      const conclusion = index < 4 ? extreme : targets[sampleIndex(random, targets.length)];
      const distance = Math.hypot(conclusion - this.mean, Math.sqrt(this.variance));
      const relativeWeight = (Math.sqrt(this.meanSquaredError) / distance) * 4 ** random() * 0.7;
      return {
        conclusion,
        weight: meanStrength < 0.01 ? INITIAL_WEIGHT : clampWeight(meanStrength * relativeWeight),
      };
    });
  }

  computeRowGains({ conclusion, weight }: WeightedConsequent, degree: number, gains: Float64Array): void {
    const scale = 0.5 / this.meanSquaredError;
    for (let row = 0; row < gains.length; row++) {
      gains[row] = scale * this.computeErrorReduction(row, weight * degree, conclusion);
    }
  }

  /**
   * Returns the decrease in the squared error of `row` from adding a rule with `strength` and `conclusion`.
   */
  private computeErrorReduction(row: number, strength: number, conclusion: number): number {
    const totalStrength = this.totalStrengths[row];
    const change = (strength / (totalStrength + strength)) * (conclusion - this.predictions[row]);
    const gapReduction =
      totalStrength < 0.01
        ? this.computeGapPenalty(totalStrength) - this.computeGapPenalty(totalStrength + strength)
        : 0;
    return change * (2 * (this.targets[row] - this.predictions[row]) - change) + gapReduction;
  }

  evaluateAddedRule(
    { rows, degrees }: CoveredRows,
    { weight }: WeightedConsequent,
  ): { conclusion: number; gain: number } {
    const { totalStrengths, predictions, targets } = this;
    let weightedResidualSum = 0;
    let weightSum = 0;
    let squaredWeightSum = 1e-12;
    for (let index = 0; index < rows.length; index++) {
      const row = rows[index];
      const normalisedWeight = (weight * degrees[index]) / (totalStrengths[row] + weight * degrees[index]);
      weightedResidualSum += normalisedWeight * (targets[row] - (1 - normalisedWeight) * predictions[row]);
      weightSum += normalisedWeight;
      squaredWeightSum += normalisedWeight * normalisedWeight;
    }
    const conclusion = this.clampConclusion(weightedResidualSum / squaredWeightSum);
    let errorReduction = 0;
    for (let index = 0; index < rows.length; index++)
      errorReduction += this.computeErrorReduction(rows[index], weight * degrees[index], conclusion);
    const effectiveRowCount = (weightSum * weightSum) / squaredWeightSum;
    const remainingFraction = Math.max(1e-9, 1 - errorReduction / this.squaredError);
    return {
      conclusion,
      gain:
        (-0.5 * targets.length * Math.log(remainingFraction) * effectiveRowCount) /
        (effectiveRowCount + GAIN_SHRINKAGE_ROWS),
    };
  }

  clampConclusion(conclusion: number): number {
    return clamp(conclusion, this.minConclusion, this.maxConclusion);
  }

  computeRowGradients(
    row: number,
    { strengths, conclusions, strengthGradients, conclusionGradients }: RowGradientBuffers,
  ): void {
    let totalStrength = BACKGROUND_WEIGHT;
    let sum = BACKGROUND_WEIGHT * this.mean;
    for (let ruleIndex = 0; ruleIndex < strengths.length; ruleIndex++) {
      totalStrength += strengths[ruleIndex];
      sum += strengths[ruleIndex] * conclusions[ruleIndex];
    }
    const prediction = sum / totalStrength;
    const errorGradient = (prediction - this.targets[row]) / (this.meanSquaredError * totalStrength);
    const gapGradient = this.computeGapPenalty(totalStrength) / (this.meanSquaredError * totalStrength);
    for (let ruleIndex = 0; ruleIndex < strengths.length; ruleIndex++) {
      conclusionGradients[ruleIndex] += errorGradient * strengths[ruleIndex];
      strengthGradients[ruleIndex] =
        strengths[ruleIndex] * (errorGradient * (conclusions[ruleIndex] - prediction) - gapGradient);
    }
  }

  getErrorScale(): number {
    return Math.sqrt(this.meanSquaredError);
  }

  getComplexityPenalty(): number {
    return COMPLEXITY_PENALTY;
  }
}
