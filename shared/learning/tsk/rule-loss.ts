// The refinement objective. With squared error alone, the terms would drift away from the data and the
// outlier score would become meaningless, so a likelihood loss and a ranking loss constrain them.
import { createZeroColumns } from './linear-algebra';
import type { ObjectiveFunction } from './lbfgs';
import type { AugmentedSamples } from './augmentation';
import { evaluateRuleConclusion, RuleWeightCalculator, type TskRuleSet } from './rule-set';

export interface Regularisation {
  /** The squared error that counts as one unit of loss. */
  noise: number;
  /** Shrinks each rule's conclusion toward the mean over the rules, in units of squared error. */
  ridge: number;
  /** The range of each column. Centres outside it are penalised. */
  bounds: { min: number; max: number }[];
}

/** The minimum term width, in standard deviations, even for a column with only a few distinct values. */
export const MIN_WIDTH = 0.05;

/**
 * The weight of the rows' negative log-likelihood, per column, with the rules treated as a Gaussian mixture.
 */
const LIKELIHOOD_WEIGHT = 0.05;

/**
 * The weight of the ranking loss: a smooth count of the synthetic rows that score higher than original rows.
 */
const RANKING_WEIGHT = 5;
const RANKING_SHARPNESS = 20;
const NEGLIGIBLE_RATIO = 0.4;

/** Exceeds every outlier score, which is at most the logarithm of the rule count. */
const SCORE_CEILING = 5;
const OUT_OF_BOUNDS_PENALTY = 100;

/** The rows lie within a few standard deviations, so a term's volume saturates at about this width. */
const SATURATION_WIDTH = 4;

/**
 * The weight of the variance of a row's rule conclusions, which keeps each rule approximately correct in
 * isolation.
 */
const VARIANCE_WEIGHT = 0.5;

/**
 * Returns the parameter vector: the centres, then log(width − MIN_WIDTH) for each width, then the
 * conclusions.
 */
export function packParameters({ centres, widths, conclusions }: TskRuleSet): Float64Array {
  const logWidths = widths.map((width) => Math.log(Math.max(width - MIN_WIDTH, MIN_WIDTH)));
  return Float64Array.from([...centres, ...logWidths, ...conclusions]);
}

/** The inverse of `packParameters`. `template` provides the dimensions. */
export function unpackParameters(template: TskRuleSet, point: Float64Array): TskRuleSet {
  const termCount = template.centres.length;
  const widths = point.slice(termCount, 2 * termCount);
  for (let index = 0; index < termCount; index++) widths[index] = MIN_WIDTH + Math.exp(widths[index]);
  return { ...template, centres: point.slice(0, termCount), widths, conclusions: point.slice(2 * termCount) };
}

/**
 * Returns the penalty on conclusions far from their mean and on centres outside `bounds`, and adds its
 * gradient to `gradient`.
 */
export function computeRegularisationPenalty(
  template: TskRuleSet,
  { noise, ridge, bounds }: Regularisation,
  point: Float64Array,
  gradient: Float64Array,
): number {
  const termCount = template.centres.length;
  const stride = template.slopeCount + 1;
  let loss = 0;
  for (let firstIndex = 2 * termCount; firstIndex < 2 * termCount + stride; firstIndex++) {
    // Constants must span the target's range, so they are regularised far more weakly than slopes.
    const penaltyWeight = firstIndex === 2 * termCount ? Math.min(1, ridge / noise) : ridge / noise;
    let mean = 0;
    for (let index = firstIndex; index < point.length; index += stride)
      mean += point[index] / template.ruleCount;
    for (let index = firstIndex; index < point.length; index += stride) {
      gradient[index] += penaltyWeight * (point[index] - mean);
      loss += penaltyWeight * (point[index] - mean) ** 2;
    }
  }
  for (let index = 0; index < termCount; index++) {
    const { min, max } = bounds[index % bounds.length];
    const excess = point[index] - Math.max(min, Math.min(max, point[index]));
    gradient[index] += OUT_OF_BOUNDS_PENALTY * excess;
    loss += OUT_OF_BOUNDS_PENALTY * excess * excess;
  }
  return loss / 2;
}

/** Returns the logarithm of the total volume under the rules, and each rule's fraction of that volume. */
function computeRuleVolumes({ ruleCount, widths }: TskRuleSet): { logVolume: number; fractions: number[] } {
  const logVolumes = Array<number>(ruleCount).fill(0);
  for (let index = 0; index < widths.length; index++)
    logVolumes[Math.floor((index * ruleCount) / widths.length)] += Math.log(
      widths[index] / Math.hypot(1, widths[index] / SATURATION_WIDTH),
    );
  const maxLogVolume = Math.max(...logVolumes);
  const logVolume =
    maxLogVolume + Math.log(logVolumes.reduce((sum, log) => sum + Math.exp(log - maxLogVolume), 0));
  return { logVolume, fractions: logVolumes.map((log) => Math.exp(log - logVolume)) };
}

/**
 * Returns the ranking loss, and adds its gradient to `scoreGradients`. Scores are compared by ratio, so the
 * loss suits any number of columns.
 */
function computeRankingLoss(
  { rankingPairs }: AugmentedSamples,
  scores: Float64Array,
  scoreGradients: Float64Array,
): number {
  let loss = 0;
  for (const { outlierRow, inlierRow, weight } of rankingPairs) {
    const inlierDistance = SCORE_CEILING - scores[inlierRow];
    const outlierDistance = SCORE_CEILING - scores[outlierRow];
    // Most pairs are well separated and contribute almost nothing, so skip the slow power and logarithm.
    if (inlierDistance < NEGLIGIBLE_RATIO * outlierDistance) continue;
    const odds = (inlierDistance / outlierDistance) ** RANKING_SHARPNESS;
    const gradient = (RANKING_WEIGHT * weight * RANKING_SHARPNESS * odds) / (1 + odds);
    loss += RANKING_WEIGHT * weight * Math.log1p(odds);
    scoreGradients[outlierRow] += gradient / outlierDistance;
    scoreGradients[inlierRow] -= gradient / inlierDistance;
  }
  return loss;
}

/**
 * Returns the objective over parameters packed like `template`: squared error, likelihood loss and ranking
 * loss, summed over the rows.
 */
export function createRuleLoss(
  template: TskRuleSet,
  augmented: AugmentedSamples,
  noise: number,
): ObjectiveFunction {
  const { values, columnCount, targets, rowWeights, originalRowCount, inlierRows } = augmented;
  const { ruleCount, slopeCount } = template;
  const termCount = ruleCount * columnCount;
  const likelihoodWeight = LIKELIHOOD_WEIGHT / columnCount;
  const [normalisedWeights, deviations] = createZeroColumns(2, augmented.rowCount * ruleCount);
  const [scores, variances, scoreGradients, predictionGradients] = createZeroColumns(4, augmented.rowCount);

  function runForwardPass(rules: TskRuleSet, calculator: RuleWeightCalculator): number {
    scoreGradients.fill(0);
    for (const row of inlierRows) scoreGradients[row] = -likelihoodWeight;
    let loss = 0;
    for (let row = 0; row < augmented.rowCount; row++) {
      scores[row] = calculator.computeWeights(augmented, row);
      let prediction = 0;
      for (let ruleIndex = 0, index = row * ruleCount; ruleIndex < ruleCount; ruleIndex++, index++) {
        normalisedWeights[index] = calculator.weights[ruleIndex];
        deviations[index] =
          normalisedWeights[index] > 0 && rowWeights[row] > 0
            ? evaluateRuleConclusion(rules, ruleIndex, augmented, row)
            : 0;
        prediction += normalisedWeights[index] * deviations[index];
      }
      let variance = 0;
      for (let index = row * ruleCount; index < (row + 1) * ruleCount; index++) {
        deviations[index] -= prediction;
        variance += normalisedWeights[index] * deviations[index] * deviations[index];
      }
      variances[row] = variance;
      if (row < originalRowCount) loss += (VARIANCE_WEIGHT * variance) / 2;
      predictionGradients[row] = (rowWeights[row] * (prediction - targets[row])) / noise;
      loss +=
        (predictionGradients[row] * (prediction - targets[row])) / 2 + scoreGradients[row] * scores[row];
    }
    return loss;
  }

  function runBackwardPass({ centres }: TskRuleSet, gradient: Float64Array): void {
    for (let row = 0; row < augmented.rowCount; row++) {
      const rowOffset = row * columnCount;
      const varianceWeight = row < originalRowCount ? VARIANCE_WEIGHT : 0;
      for (let ruleIndex = 0; ruleIndex < ruleCount; ruleIndex++) {
        const normalisedWeight = normalisedWeights[row * ruleCount + ruleIndex];
        if (normalisedWeight === 0) continue;
        const deviation = deviations[row * ruleCount + ruleIndex];
        const varianceGradient = (varianceWeight * (deviation * deviation - variances[row])) / 2;
        const logWeightGradient =
          normalisedWeight * (predictionGradients[row] * deviation + varianceGradient + scoreGradients[row]);
        for (let column = 0, index = ruleIndex * columnCount; column < columnCount; column++, index++) {
          const difference = values[rowOffset + column] - centres[index];
          gradient[index] += logWeightGradient * difference;
          gradient[termCount + index] += logWeightGradient * difference * difference;
        }
        const conclusionGradient = normalisedWeight * (predictionGradients[row] + varianceWeight * deviation);
        if (conclusionGradient === 0) continue;
        const offset = 2 * termCount + ruleIndex * (slopeCount + 1);
        gradient[offset] += conclusionGradient;
        for (let column = 0; column < slopeCount; column++)
          gradient[offset + 1 + column] += conclusionGradient * values[rowOffset + column];
      }
    }
  }

  return (point, gradient) => {
    const rules = unpackParameters(template, point);
    const calculator = new RuleWeightCalculator(rules);
    const loss = runForwardPass(rules, calculator) + computeRankingLoss(augmented, scores, scoreGradients);
    runBackwardPass(rules, gradient.fill(0));
    const { logVolume, fractions } = computeRuleVolumes(rules);
    for (let index = 0; index < termCount; index++) {
      const logWidthGradient =
        gradient[termCount + index] * calculator.precisions[index] +
        (likelihoodWeight * inlierRows.length * fractions[Math.floor(index / columnCount)]) /
          (1 + (rules.widths[index] / SATURATION_WIDTH) ** 2);
      gradient[termCount + index] = logWidthGradient * (1 - MIN_WIDTH / rules.widths[index]);
      gradient[index] *= calculator.precisions[index];
    }
    return loss + likelihoodWeight * inlierRows.length * logVolume;
  };
}
