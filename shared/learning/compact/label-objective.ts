import { computeSum } from '../../collections/arrays';
import type { Random } from '../../random';
import type { DatasetColumn } from '../learner';
import type { CoveredRows, CandidateRule, WeightedConsequent } from './candidate-rule';
import { type RuleObjective, type RowGradientBuffers } from './objective';

/** The sum of all labels' scores on a row where no rule fires. */
const TOTAL_BASE_SCORE = 0.02;
const MIN_SAMPLED_CONSEQUENTS = 6;
const MAX_SAMPLED_WEIGHT = 0.8;
const MIN_SAMPLED_WEIGHT = 0.3;
const BASE_PENALTY = 0.4;
const NOISE_PENALTY = 5;
const MAX_ERROR_RATE = 0.3;
/** Without this cap, no rule could outweigh its penalty on a few dozen rows, even without noise. */
const MAX_PENALTY_PER_ROW = 0.015;
const LOSS_SCALE = 3;

/**
 * The classification objective. The strongest rule decides, so a label's probability is modelled as
 * proportional to the cube of its strongest rule's strength. A row's loss is proportional to minus the square
 * root of its true label's probability. Unlike log loss this is bounded, so a few mislabelled rows can't
 * displace an edge.
 */
export class LabelObjective implements RuleObjective {
  readonly weightStepFactor = 1.6;
  private readonly targets: Int32Array;
  /** Indexed by label, then by row. */
  private readonly scores: Float64Array[];
  private readonly totalScores: Float64Array;
  private readonly targetScores: Float64Array;
  /** The square root of the probability of each row's true label. */
  private readonly sqrtProbabilities: Float64Array;
  private readonly strongestRules: Int32Array;
  private readonly rowScores: Float64Array;
  private readonly baseScore: number;

  constructor({ values, labels }: DatasetColumn) {
    this.targets = Int32Array.from(values);
    this.scores = labels.map(() => new Float64Array(values.length));
    this.totalScores = new Float64Array(values.length);
    this.targetScores = new Float64Array(values.length);
    this.sqrtProbabilities = new Float64Array(values.length);
    this.strongestRules = new Int32Array(labels.length);
    this.rowScores = new Float64Array(labels.length);
    this.baseScore = TOTAL_BASE_SCORE / labels.length;
  }

  setRules(candidates: readonly CandidateRule[]): void {
    const { totalScores, targetScores, sqrtProbabilities, targets, baseScore } = this;
    for (const scores of this.scores) scores.fill(0);
    totalScores.fill(baseScore * this.scores.length);
    for (const { coverage, conclusion, weight } of candidates) {
      const scores = this.scores[conclusion];
      const { rows, degrees } = coverage;
      for (let index = 0; index < rows.length; index++) {
        const row = rows[index];
        const scoreIncrease = clampToNonNegative(computeCube(weight * degrees[index]) - scores[row]);
        scores[row] += scoreIncrease;
        totalScores[row] += scoreIncrease;
      }
    }
    for (let row = 0; row < targetScores.length; row++) {
      targetScores[row] = this.scores[targets[row]][row] + baseScore;
      sqrtProbabilities[row] = Math.sqrt(targetScores[row] / totalScores[row]);
    }
  }

  computeLoss(): number {
    let loss = 0;
    for (let row = 0; row < this.sqrtProbabilities.length; row++)
      loss -= LOSS_SCALE * this.sqrtProbabilities[row];
    return loss;
  }

  /**
   * Increases with the error rate, because noise allows larger spurious gains, and decreases with the number
   * of labels.
   */
  getComplexityPenalty(): number {
    const { sqrtProbabilities } = this;
    let errorCount = 1;
    for (let row = 0; row < sqrtProbabilities.length; row++)
      errorCount += Number(sqrtProbabilities[row] < Math.SQRT1_2);
    const noise = (Math.min(MAX_ERROR_RATE, errorCount / sqrtProbabilities.length) * 2) / this.scores.length;
    return Math.min(BASE_PENALTY + NOISE_PENALTY * noise, MAX_PENALTY_PER_ROW * sqrtProbabilities.length);
  }

  /** Samples labels in proportion to the squared error of their rows' probabilities. */
  sampleConsequents(random: Random): WeightedConsequent[] {
    const { sqrtProbabilities, targets } = this;
    const labelErrors = new Float64Array(this.scores.length);
    for (let row = 0; row < sqrtProbabilities.length; row++)
      labelErrors[targets[row]] += (1 - sqrtProbabilities[row] * sqrtProbabilities[row]) ** 2;
    const samplesPerError = Math.max(MIN_SAMPLED_CONSEQUENTS, labelErrors.length) / computeSum(labelErrors);
    return [...labelErrors].flatMap((labelError, conclusion) =>
      Array.from({ length: Math.floor(labelError * samplesPerError + random()) }, () => ({
        conclusion,
        weight: MAX_SAMPLED_WEIGHT * (MIN_SAMPLED_WEIGHT / MAX_SAMPLED_WEIGHT) ** random(),
      })),
    );
  }

  computeRowGains({ conclusion, weight }: WeightedConsequent, degree: number, gains: Float64Array): void {
    const score = computeCube(weight * degree);
    const scores = this.scores[conclusion];
    for (let row = 0; row < gains.length; row++) {
      gains[row] = this.computeRowGain(row, conclusion, clampToNonNegative(score - scores[row]));
    }
  }

  evaluateAddedRule(
    { rows, degrees }: CoveredRows,
    { conclusion, weight }: WeightedConsequent,
  ): { conclusion: number; gain: number } {
    const scores = this.scores[conclusion];
    let gain = 0;
    for (let index = 0; index < rows.length; index++) {
      gain += this.computeRowGain(
        rows[index],
        conclusion,
        clampToNonNegative(computeCube(weight * degrees[index]) - scores[rows[index]]),
      );
    }
    return { conclusion, gain };
  }

  /** Returns the decrease in the loss of `row` when the score of `label` rises by `scoreIncrease`. */
  private computeRowGain(row: number, label: number, scoreIncrease: number): number {
    const targetScore = this.targetScores[row] + Number(this.targets[row] === label) * scoreIncrease;
    return (
      LOSS_SCALE *
      (Math.sqrt(targetScore / (this.totalScores[row] + scoreIncrease)) - this.sqrtProbabilities[row])
    );
  }

  computeRowGradients(row: number, { strengths, conclusions, strengthGradients }: RowGradientBuffers): void {
    const { strongestRules, rowScores, baseScore } = this;
    for (let label = 0; label < rowScores.length; label++) rowScores[label] = 0;
    for (let ruleIndex = 0; ruleIndex < strengths.length; ruleIndex++) {
      const label = conclusions[ruleIndex] | 0;
      strengthGradients[ruleIndex] = 0;
      if (strengths[ruleIndex] <= rowScores[label]) continue;
      rowScores[label] = strengths[ruleIndex];
      strongestRules[label] = ruleIndex;
    }
    let total = 0;
    for (let label = 0; label < rowScores.length; label++) total += computeCube(rowScores[label]) + baseScore;
    const targetLabel = this.targets[row];
    const targetScore = computeCube(rowScores[targetLabel]) + baseScore;
    const scale = (3 / 2) * LOSS_SCALE * Math.sqrt(targetScore / total);
    for (let label = 0; label < rowScores.length; label++) {
      if (rowScores[label] === 0) continue;
      const scoreGradient = 1 / total - (label === targetLabel ? 1 / targetScore : 0);
      strengthGradients[strongestRules[label]] = scale * computeCube(rowScores[label]) * scoreGradient;
    }
  }

  getErrorScale(): number {
    return 0;
  }

  clampConclusion(conclusion: number): number {
    return conclusion;
  }
}

function computeCube(value: number): number {
  return value * value * value;
}

function clampToNonNegative(value: number): number {
  return 0.5 * (value + Math.abs(value));
}
