// Held-out evaluation. A method receives only the training rows, and its rules are scored after printing and
// reparsing.
import { computeSum } from '../collections/arrays';
import { scoreOutcomes, type Score } from '../batch/scores';
import type { ConcludeOptions } from '../inference/conclusion';
import { createSeededRandom, toShuffled } from '../random';
import { collectPropositions, type RuleBase } from '../rule-base';
import { computeValueRange, getRowCount, selectRows, computeMeanOrMode } from './dataset';
import { splitIntoFolds, type TrainTestSplit } from './folds';
import type { Dataset, LearnOptions, LearningMethod } from './learner';
import { compileRoundTripped, findVariableIndex, predictDataset, type Predictions } from './prediction';
import { trainRuleBase } from './training';

export interface EvaluationOptions extends LearnOptions {
  /** Defaults to 10 for labels and 5 for numbers. Capped at the row count. */
  folds?: number;
  repeats?: number;
  /** A fixed train/test split, which replaces cross-validation. */
  split?: TrainTestSplit;
  /** The fraction of each fold's rules to remove at random, to measure how well interpolation compensates. */
  drop?: number;
}

/** The performance of a rule base on a set of rows. */
export interface PredictionMetrics {
  score: Score;
  /** The score of always predicting the most frequent label, or the mean. */
  baseline: Score;
  /** The fraction of rows in whose prediction interpolation had a part. */
  interpolated: number;
  /**
   * The fraction of rows with no prediction. Such a row counts as a wrong label, or is scored as the mean.
   */
  undecided: number;
  truth: number[];
  predicted: number[];
}

/**
 * Metrics pooled over the test rows of all folds. The baseline prediction comes from each fold's training
 * rows.
 */
export interface Evaluation extends PredictionMetrics {
  /** Each fold's misclassification rate, or its Err. */
  foldErrors: number[];
  /** The mean number of rules per fold. */
  rules: number;
  /** The mean number of conditions per rule. */
  conditions: number;
  folds: number;
  repeats: number;
}

/**
 * Returns the misclassification rate, or Err: the mean squared error divided by the target's squared range.
 */
export function getScoreError(score: Score): number {
  return score.kind === 'labels' ? 1 - score.accuracy : (score.err ?? 0);
}

/** Evaluates `method` on `dataset` by cross-validation, or on `options.split` if it is set. */
export function evaluate(dataset: Dataset, method: LearningMethod, options: EvaluationOptions): Evaluation {
  return evaluateInferenceVariants(dataset, method, options, [{}])[0];
}

/** Trains once per fold, and returns one evaluation of the same rules for each entry of `variants`. */
export function evaluateInferenceVariants(
  dataset: Dataset,
  method: LearningMethod,
  options: EvaluationOptions,
  variants: ConcludeOptions[],
): Evaluation[] {
  const { seed, parameters, progress, split, repeats = 1, drop = 0 } = options;
  const { target } = dataset;
  const defaultFolds = target.scale === 'numeric' ? 5 : 10;
  const folds = split ? 1 : Math.min(getRowCount(dataset), options.folds ?? defaultFolds);
  const foldResults: FoldResult[] = [];
  const reportProgress = (fraction: number): void =>
    progress?.((foldResults.length + fraction) / (repeats * folds));

  for (let repeat = 0; repeat < repeats; repeat++) {
    for (const foldSplit of split ? [split] : splitIntoFolds(target, folds, seed + repeat)) {
      reportProgress(0);
      const [training, test] = [selectRows(dataset, foldSplit.training), selectRows(dataset, foldSplit.test)];
      const learned = trainRuleBase(method, training, {
        seed: seed + repeat,
        parameters,
        progress: reportProgress,
      });
      const model = compileRoundTripped(dropRules(learned, drop, seed + foldResults.length));
      foldResults.push({
        conditionCounts: countRuleConditions(model.base, target.name),
        targets: test.target.values,
        baselineValue: computeMeanOrMode(training.target),
        predictions: variants.map((variant) => predictDataset(model, test, variant)),
      });
    }
  }

  const { min, max } = computeValueRange(target.values);
  const conditionCounts = foldResults.flatMap((foldResult) => foldResult.conditionCounts);
  const rules = conditionCounts.length / foldResults.length;
  const conditions = computeSum(conditionCounts) / Math.max(1, conditionCounts.length);
  return variants.map((_, variantIndex) => {
    const foldPredictions = foldResults.map(({ targets, baselineValue, predictions }) => ({
      targets,
      baselineValue,
      ...predictions[variantIndex],
    }));
    const foldErrors = foldPredictions.map((fold) =>
      getScoreError(computePredictionMetrics(target.labels, [fold], max - min).score),
    );
    return {
      ...computePredictionMetrics(target.labels, foldPredictions, max - min),
      foldErrors,
      rules,
      conditions,
      folds,
      repeats,
    };
  });
}

interface FoldResult {
  conditionCounts: number[];
  targets: Float64Array;
  baselineValue: number;
  /** One entry per inference variant. */
  predictions: Predictions[];
}

/**
 * Scores the rows of all `batches` together. `baselineValue` is the constant prediction, and `span` overrides
 * the range of the targets.
 */
export function computePredictionMetrics(
  labels: string[],
  batches: (Predictions & { targets: Float64Array; baselineValue: number })[],
  span?: number,
): PredictionMetrics {
  const targets = batches.flatMap((batch) => [...batch.targets]);
  const baselineValues = batches.flatMap(({ values, baselineValue }) =>
    Array.from(values, () => baselineValue),
  );
  const rawPredictions = batches.flatMap(({ values }) => [...values]);
  const predicted = rawPredictions.map((value, row) =>
    Number.isNaN(value) && labels.length === 0 ? baselineValues[row] : value,
  );
  return {
    score: scoreOutcomes(labels, targets, predicted, span),
    baseline: scoreOutcomes(labels, targets, baselineValues, span),
    interpolated: batches.reduce((sum, batch) => sum + batch.interpolated, 0) / targets.length,
    undecided: rawPredictions.filter(Number.isNaN).length / targets.length,
    truth: targets,
    predicted,
  };
}

/** Returns the number of conditions in each rule that concludes on the output `name`. */
function countRuleConditions(ruleBase: RuleBase, name: string): number[] {
  const output = findVariableIndex(ruleBase, name);
  return ruleBase.rules
    .filter(({ consequents }) => consequents.some((consequent) => consequent.output === output))
    .map(({ condition }) => collectPropositions(condition).length);
}

/** Returns `ruleBase` without a random `fraction` of its rules. At least one rule is retained. */
function dropRules(ruleBase: RuleBase, fraction: number, seed: number): RuleBase {
  const dropCount = Math.min(Math.round(fraction * ruleBase.rules.length), ruleBase.rules.length - 1);
  const dropped = new Set(
    toShuffled(ruleBase.rules, createSeededRandom(seed)).slice(0, Math.max(0, dropCount)),
  );
  return { ...ruleBase, rules: ruleBase.rules.filter((rule) => !dropped.has(rule)) };
}
