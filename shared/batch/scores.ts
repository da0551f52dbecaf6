// Scores conclusions against actual outcomes.
import { computeSum } from '../collections/arrays';

export interface LabelScore {
  kind: 'labels';
  labels: string[];
  /** The number of rows with an actual outcome. */
  rows: number;
  undecided: number;
  correct: number;
  /** An undecided row counts as incorrect. */
  accuracy: number;
  /**
   * Row counts indexed by [actual label][predicted label]. Each inner array has a final entry for undecided.
   */
  confusion: number[][];
  /** In the order of `labels`. The rates are `null` for a label that never occurs. */
  byLabel: { rows: number; sensitivity: number | null; falseNegativeRate: number | null }[];
}

export interface NumberScore {
  kind: 'numbers';
  rows: number;
  /**
   * The number of undecided rows. They are excluded from the errors, which are `null` if no row is decided.
   */
  undecided: number;
  meanAbsoluteError: number | null;
  rootMeanSquareError: number | null;
  /**
   * The mean squared error divided by the squared range of the actual values. Also `null` if that range is 0.
   */
  err: number | null;
}

export type Score = LabelScore | NumberScore;

type Values = ArrayLike<number>;

function scoreLabels(labels: readonly string[], actual: Values, predicted: Values): LabelScore {
  const confusion = labels.map(() => new Array<number>(labels.length + 1).fill(0));
  for (let rowIndex = 0; rowIndex < actual.length; rowIndex++) {
    if (Number.isNaN(actual[rowIndex])) continue;
    confusion[actual[rowIndex]][Number.isNaN(predicted[rowIndex]) ? labels.length : predicted[rowIndex]]++;
  }
  const byLabel = confusion.map((counts, labelIndex) => {
    const rows = computeSum(counts);
    const toRate = (count: number): number | null => (rows > 0 ? count / rows : null);
    return {
      rows,
      sensitivity: toRate(counts[labelIndex]),
      falseNegativeRate: toRate(rows - counts[labelIndex]),
    };
  });
  const rows = computeSum(byLabel.map((label) => label.rows));
  const correct = computeSum(confusion.map((counts, labelIndex) => counts[labelIndex]));
  const undecided = computeSum(confusion.map((counts) => counts[labels.length]));
  const accuracy = rows > 0 ? correct / rows : 0;
  return { kind: 'labels', labels: [...labels], rows, undecided, correct, accuracy, confusion, byLabel };
}

/**
 * Computes regression errors. `fullRange` replaces the range of `actual` when `actual` is a subset of the
 * data.
 */
export function scoreNumbers(actual: Values, predicted: Values, fullRange?: number): NumberScore {
  let rows = 0;
  let decidedCount = 0;
  let absoluteErrorSum = 0;
  let squaredErrorSum = 0;
  let minActual = Infinity;
  let maxActual = -Infinity;
  for (let rowIndex = 0; rowIndex < actual.length; rowIndex++) {
    if (Number.isNaN(actual[rowIndex])) continue;
    rows++;
    minActual = Math.min(minActual, actual[rowIndex]);
    maxActual = Math.max(maxActual, actual[rowIndex]);
    if (Number.isNaN(predicted[rowIndex])) continue;
    decidedCount++;
    absoluteErrorSum += Math.abs(predicted[rowIndex] - actual[rowIndex]);
    squaredErrorSum += (predicted[rowIndex] - actual[rowIndex]) ** 2;
  }
  const range = fullRange ?? maxActual - minActual;
  return {
    kind: 'numbers',
    rows,
    undecided: rows - decidedCount,
    meanAbsoluteError: decidedCount > 0 ? absoluteErrorSum / decidedCount : null,
    rootMeanSquareError: decidedCount > 0 ? Math.sqrt(squaredErrorSum / decidedCount) : null,
    err: decidedCount > 0 && range > 0 ? squaredErrorSum / decidedCount / range ** 2 : null,
  };
}

/**
 * Scores a classification if `labels` is non-empty (values are label indices), or else a regression. NaN in
 * `actual` skips the row; NaN in `predicted` means undecided.
 */
export function scoreOutcomes(
  labels: readonly string[],
  actual: Values,
  predicted: Values,
  fullRange?: number,
): Score {
  return labels.length > 0
    ? scoreLabels(labels, actual, predicted)
    : scoreNumbers(actual, predicted, fullRange);
}
