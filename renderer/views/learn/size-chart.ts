import type { Evaluation } from '../../../shared/learning/evaluation';
import { getPrimaryMetric } from '../../../shared/learning/format-metrics';
import { createAxisStyle, getThemeColour } from '../../charts/theme';
import {
  createLegendOptions,
  createReferenceLine,
  type ScatterChartConfig,
  type ScatterDataset,
} from '../../data/scatter-charts';
import type { SizeSweepPoint } from './learn-api';

/**
 * Returns a chart of accuracy or error against rule count. Clicking one of `points` calls `onSelect` with its
 * rule limit.
 */
export function createSizeChart(
  points: SizeSweepPoint[],
  current: Evaluation,
  onSelect: (ruleLimit: number) => void,
): ScatterChartConfig {
  const isClassification = current.score.kind === 'labels';
  const toYValue = (value: number): number => (isClassification ? 100 * value : value);
  const accent = getThemeColour('--accent');
  const sweepSeries: ScatterDataset = {
    label: 'Sizes tried',
    data: points.map(({ meanRuleCount, score }) => ({ x: meanRuleCount, y: toYValue(score) })),
    showLine: true,
    borderColor: accent,
    backgroundColor: accent,
    borderWidth: 1.5,
    pointRadius: 3.5,
    pointHitRadius: 12,
  };
  const currentSeries: ScatterDataset = {
    label: 'These rules',
    data: [{ x: current.rules, y: toYValue(getPrimaryMetric(current.score)) }],
    pointStyle: 'rectRot',
    pointRadius: 7,
    borderColor: getThemeColour('--text'),
    backgroundColor: 'transparent',
    borderWidth: 2,
  };
  const maxX = Math.ceil(Math.max(current.rules, ...points.map(({ meanRuleCount }) => meanRuleCount))) + 1;
  const baselineSeries = createReferenceLine(
    isClassification ? 'Commonest label' : 'The mean',
    [0, maxX].map((x) => ({ x, y: toYValue(getPrimaryMetric(current.baseline)) })),
  );
  const maxY = Math.max(...[...sweepSeries.data, ...currentSeries.data].map(({ y }) => y ?? 0));
  const yRange = isClassification ? { suggestedMax: Math.min(100, maxY + 2) } : { min: 0 };
  const xAxis = createAxisStyle('Rules');
  return {
    type: 'scatter',
    data: { datasets: [sweepSeries, currentSeries, baselineSeries] },
    options: {
      plugins: createLegendOptions(),
      scales: {
        x: { ...xAxis, min: 0, max: maxX, ticks: { ...xAxis.ticks, precision: 0 } },
        y: { ...createAxisStyle(isClassification ? 'Accuracy (%)' : 'Typical error (RMSE)'), ...yRange },
      },
      onClick(_, elements) {
        const clickedPoint = elements.find(({ datasetIndex }) => datasetIndex === 0);
        if (clickedPoint) onSelect(points[clickedPoint.index].ruleLimit);
      },
    },
  };
}
