// Formats evaluation results, for both the window and the command line.
import { formatRate } from '../batch/format-rate';
import type { Score } from '../batch/scores';
import { formatNumber } from '../text/numbers';
import { formatCount } from '../text/words';
import type { Evaluation, PredictionMetrics } from './evaluation';

export interface FormattedMetric {
  label: string;
  value: string;
  detail: string;
}

export function formatErr(err: number): string {
  return err.toExponential(2);
}

/** Returns the accuracy for labels, and the root mean squared error for numbers. */
export function getPrimaryMetric(score: Score): number {
  return score.kind === 'labels' ? score.accuracy : (score.rootMeanSquareError ?? 0);
}

export function formatPrimaryMetric(score: Score): string {
  return score.kind === 'labels' ? formatRate(score.accuracy) : formatNumber(getPrimaryMetric(score), 3);
}

export function formatMetrics(metrics: PredictionMetrics | Evaluation): FormattedMetric[] {
  const { score, baseline, interpolated, undecided } = metrics;
  const baselineText = formatPrimaryMetric(baseline);
  const entries: FormattedMetric[] = [];
  if (score.kind === 'labels') {
    const detail = `against ${baselineText} for the commonest label alone`;
    entries.push({ label: 'Accuracy', value: formatPrimaryMetric(score), detail });
  } else {
    const detail = `against ${baselineText} for the mean alone`;
    entries.push({ label: 'Typical error (RMSE)', value: formatPrimaryMetric(score), detail });
    entries.push({
      label: 'Err',
      value: formatErr(score.err ?? 0),
      detail: 'mean squared error over the squared range',
    });
  }
  if ('rules' in metrics) {
    const detail = `${metrics.folds > 1 ? 'in a fold on average, ' : ''}with ${metrics.conditions.toFixed(1)} conditions each`;
    entries.push({ label: 'Rules', value: formatNumber(metrics.rules, 3), detail });
  }
  entries.push({
    label: 'Interpolated',
    value: formatRate(interpolated),
    detail: 'of rows, where no rule fired, or only weakly',
  });
  if (undecided > 0) {
    const detail = score.kind === 'labels' ? 'of rows, counted as wrong' : 'of rows, scored as the mean';
    entries.push({ label: 'Undecided', value: formatRate(undecided), detail });
  }
  return entries;
}

/** Describes the evaluation protocol, such as "10-fold cross-validation on 150 rows". */
export function describeEvaluationProtocol({ folds, repeats, truth: targets }: Evaluation): string {
  const rowCountText = formatCount(targets.length / repeats, 'row');
  if (folds === 1) return `tested on ${rowCountText} set aside`;
  return `${repeats > 1 ? `${repeats} × ` : ''}${folds}-fold cross-validation on ${rowCountText}`;
}
