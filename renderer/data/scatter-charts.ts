import type { ChartConfiguration, Point } from 'chart.js';
import { computeValueRange } from '../../shared/learning/dataset';
import type { PredictionMetrics } from '../../shared/learning/evaluation';
import { createAxisStyle, getThemeColour } from '../charts/theme';

/** Larger data sets are subsampled: more points only overlap and slow rendering. */
const MAX_POINTS = 2000;

export type PredictionPairs = Pick<PredictionMetrics, 'truth' | 'predicted'>;
export type ScatterChartConfig = ChartConfiguration<'scatter', Point[]>;
export type ScatterDataset = ScatterChartConfig['data']['datasets'][number];

export function createReferenceLine(label: string, data: Point[]): ScatterDataset {
  const borderColor = getThemeColour('--text-muted');
  return {
    label,
    data,
    showLine: true,
    borderColor,
    backgroundColor: borderColor,
    borderDash: [4, 4],
    borderWidth: 1,
    pointRadius: 0,
    pointHitRadius: 0,
    pointStyle: 'line',
  };
}

export function createLegendOptions(): NonNullable<ScatterChartConfig['options']>['plugins'] {
  return {
    legend: {
      display: true,
      align: 'end',
      labels: { usePointStyle: true, boxHeight: 7, color: getThemeColour('--text-muted') },
    },
  };
}

/** Returns a scatter chart of predicted against actual values of `target`, with the line y = x. */
export function createPredictionChart(
  { truth, predicted }: PredictionPairs,
  target: string,
): ScatterChartConfig {
  const stride = Math.ceil(truth.length / MAX_POINTS);
  const data = truth.flatMap((x, rowIndex) =>
    rowIndex % stride === 0 ? [{ x, y: predicted[rowIndex] }] : [],
  );
  const { min, max } = computeValueRange(Float64Array.from(truth));
  const rowSeries: ScatterDataset = {
    label: stride > 1 ? `One row in ${stride}` : 'A row',
    data,
    backgroundColor: getThemeColour('--accent', 0.45),
    borderWidth: 0,
    pointRadius: 2.5,
  };
  return {
    type: 'scatter',
    data: {
      datasets: [
        rowSeries,
        createReferenceLine(
          'Exactly right',
          [min, max].map((x) => ({ x, y: x })),
        ),
      ],
    },
    options: {
      plugins: createLegendOptions(),
      scales: { x: createAxisStyle(`True ${target}`), y: createAxisStyle('Concluded') },
    },
  };
}
