import type { Model } from '../../inference/model';
import type { RuleBase } from '../../rule-base';
import { computeMeanOrMode } from '../dataset';
import { computePredictionMetrics, type PredictionMetrics } from '../evaluation';
import type { DatasetColumn } from '../learner';
import { predictExamples, type LabelledExamples, type Predictions } from '../prediction';
import { computeRuleEvidence, type RuleEvidence } from '../rule-evidence';

export interface ModelEvaluation extends PredictionMetrics {
  evidence: RuleEvidence[];
}

/** Returns the targets of the examples as a column with the output's name, scale and labels. */
export function toTargetColumn(ruleBase: RuleBase, { output, targets }: LabelledExamples): DatasetColumn {
  const { name, scale, terms } = ruleBase.variables[output];
  return { name, scale, labels: scale === 'numeric' ? [] : terms.map((term) => term.name), values: targets };
}

/** Scores `predictions` against `target`, with the mean or mode of `target` as the baseline. */
export function scorePredictions(target: DatasetColumn, predictions: Predictions): PredictionMetrics {
  return computePredictionMetrics(target.labels, [
    { ...predictions, targets: target.values, baselineValue: computeMeanOrMode(target) },
  ]);
}

/** Evaluates an existing `model` on `examples`, overall and per rule. */
export function evaluateModel(model: Model, examples: LabelledExamples): ModelEvaluation {
  const metrics = scorePredictions(toTargetColumn(model.base, examples), predictExamples(model, examples));
  return { ...metrics, evidence: computeRuleEvidence(model, examples) };
}
