// TSK rules over standardised columns, stored as flat arrays for training. The networks' predictions are the
// last columns, so a dynamic weight is just another factor of the match.
import { createZeroColumns } from './linear-algebra';
import type { Samples } from './samples';

export interface Premises {
  ruleCount: number;
  /** Row-major, with one row per rule and one entry per column. */
  centres: Float64Array;
  widths: Float64Array;
  /** Whether the rules' weights are divided by their sum. */
  normalised: boolean;
}

export interface TskRuleSet extends Premises {
  /** The number of leading columns that a conclusion depends on: 0 in a zero-order model. */
  slopeCount: number;
  /** For each rule, its constant followed by its slopes. */
  conclusions: Float64Array;
}

/** Computes the weights of all rules, for one row at a time. */
export class RuleWeightCalculator {
  /** Each rule's weight, from the latest call of `computeWeights`. */
  readonly weights: Float64Array;
  readonly precisions: Float64Array;

  constructor(private readonly premises: Premises) {
    this.weights = new Float64Array(premises.ruleCount);
    this.precisions = premises.widths.map((width) => 1 / (width * width));
  }

  /**
   * Fills `weights` for `row`, and returns the row's outlier score: the logarithm of the sum of the
   * unnormalised weights.
   */
  computeWeights({ values, columnCount }: Samples, row: number): number {
    const { weights, precisions } = this;
    const { centres, normalised } = this.premises;
    const rowOffset = row * columnCount;
    let maxLogWeight = -Infinity;
    for (let ruleIndex = 0, index = 0; ruleIndex < weights.length; ruleIndex++) {
      let sum = 0;
      for (let column = 0; column < columnCount; column++, index++) {
        const difference = values[rowOffset + column] - centres[index];
        sum += difference * difference * precisions[index];
      }
      weights[ruleIndex] = -sum / 2;
      if (weights[ruleIndex] > maxLogWeight) maxLogWeight = weights[ruleIndex];
    }
    let total = 0;
    for (let ruleIndex = 0; ruleIndex < weights.length; ruleIndex++) {
      const relativeLogWeight = weights[ruleIndex] - maxLogWeight;
      total += weights[ruleIndex] = relativeLogWeight < -20 ? 0 : Math.exp(relativeLogWeight);
    }
    const scale = normalised ? 1 / total : Math.exp(maxLogWeight);
    for (let ruleIndex = 0; ruleIndex < weights.length; ruleIndex++) weights[ruleIndex] *= scale;
    return maxLogWeight + Math.log(total);
  }
}

export function evaluateRuleConclusion(
  { conclusions, slopeCount }: TskRuleSet,
  ruleIndex: number,
  samples: Samples,
  row: number,
): number {
  const offset = ruleIndex * (slopeCount + 1);
  let value = conclusions[offset];
  for (let column = 0; column < slopeCount; column++) {
    value += conclusions[offset + 1 + column] * samples.values[row * samples.columnCount + column];
  }
  return value;
}

export function predictWithRules(rules: TskRuleSet, samples: Samples): Float64Array {
  const calculator = new RuleWeightCalculator(rules);
  return samples.targets.map((_, row) => {
    calculator.computeWeights(samples, row);
    let sum = 0;
    for (let ruleIndex = 0; ruleIndex < rules.ruleCount; ruleIndex++) {
      if (calculator.weights[ruleIndex] > 0)
        sum += calculator.weights[ruleIndex] * evaluateRuleConclusion(rules, ruleIndex, samples, row);
    }
    return sum;
  });
}

export function computeOutlierScores(premises: Premises, samples: Samples): Float64Array {
  const calculator = new RuleWeightCalculator(premises);
  return samples.targets.map((_, row) => calculator.computeWeights(samples, row));
}

/**
 * Returns the design matrix, with one column per coefficient in `conclusions`, in which the prediction is
 * linear.
 */
export function computeDesignColumns(
  premises: Premises,
  slopeCount: number,
  samples: Samples,
): Float64Array[] {
  const calculator = new RuleWeightCalculator(premises);
  const columns = createZeroColumns(premises.ruleCount * (slopeCount + 1), samples.rowCount);
  for (let row = 0; row < samples.rowCount; row++) {
    calculator.computeWeights(samples, row);
    for (let ruleIndex = 0, index = 0; ruleIndex < premises.ruleCount; ruleIndex++) {
      const weight = (columns[index++][row] = calculator.weights[ruleIndex]);
      for (let column = 0; column < slopeCount; column++) {
        columns[index++][row] = weight * samples.values[row * samples.columnCount + column];
      }
    }
  }
  return columns;
}
