import { formatRate } from '../../shared/batch/format-rate';
import type { LabelScore } from '../../shared/batch/scores';
import { getScoreError, type Evaluation, type PredictionMetrics } from '../../shared/learning/evaluation';
import { formatMetrics } from '../../shared/learning/format-metrics';
import { groupDigits } from '../../shared/text/words';
import { alignColumns } from '../align-columns';

/**
 * With more labels, the confusion matrix would wrap on any terminal, so its counts are omitted. The JSON
 * output always includes them.
 */
const MAX_MATRIX_LABELS = 12;
const MAX_HEADING_LENGTH = 16;

function formatConfusionMatrix({ labels, confusion, byLabel, undecided }: LabelScore): string[] {
  const columnLabels =
    labels.length > MAX_MATRIX_LABELS ? [] : [...labels, ...(undecided > 0 ? ['(undecided)'] : [])];
  const headings = columnLabels.map((label) =>
    label.length > MAX_HEADING_LENGTH ? `${label.slice(0, MAX_HEADING_LENGTH - 1)}…` : label,
  );
  return alignColumns([
    [columnLabels.length > 0 ? 'true \\ concluded' : 'true', ...headings, 'sensitivity', 'false negatives'],
    ...labels.map((label, actualIndex) => [
      label,
      ...columnLabels.map((_, predictedIndex) => groupDigits(confusion[actualIndex][predictedIndex])),
      formatRate(byLabel[actualIndex].sensitivity),
      formatRate(byLabel[actualIndex].falseNegativeRate),
    ]),
  ]);
}

function formatMetricLines(outcome: PredictionMetrics): string[] {
  const metrics = formatMetrics(outcome);
  return alignColumns(metrics.map(({ label, value }) => [label, value])).map(
    (line, index) => `${line}  ${metrics[index].detail}`,
  );
}

export function formatOutcome(outcome: PredictionMetrics): string[] {
  const { score } = outcome;
  return [
    ...formatMetricLines(outcome),
    ...(score.kind === 'labels' ? ['', ...formatConfusionMatrix(score)] : []),
  ];
}

export function toOutcomeJson(outcome: PredictionMetrics | Evaluation): Record<string, unknown> {
  const { score, baseline, interpolated, undecided } = outcome;
  const modelSize =
    'rules' in outcome
      ? {
          rules: outcome.rules,
          conditions: outcome.conditions,
          folds: outcome.folds,
          repeats: outcome.repeats,
        }
      : {};
  const commonFields = { ...modelSize, interpolated, undecided, tested: score.rows };
  if (score.kind === 'numbers') {
    const { err, rootMeanSquareError: rmse, meanAbsoluteError: mae } = score;
    return { err, rmse, mae, baseline: getScoreError(baseline), ...commonFields };
  }
  const { accuracy, labels, confusion, byLabel } = score;
  return {
    accuracy,
    baseline: 1 - getScoreError(baseline),
    ...commonFields,
    labels,
    confusion,
    sensitivity: byLabel.map((label) => label.sensitivity),
    falseNegativeRate: byLabel.map((label) => label.falseNegativeRate),
  };
}

export function formatPValue(p: number): string {
  return p < 0.001 ? '<0.001' : p.toFixed(3);
}
