import { describeConclusionInterval } from '../../../shared/explain/interval';
import type { WhatIfPoint } from '../../../shared/explain/what-if';
import type { Conclusion } from '../../../shared/inference/conclusion';
import type { Status, Variable } from '../../../shared/rule-base';
import { formatValue } from '../../../shared/text/numbers';
import {
  formatAxisTitle,
  createSeries,
  createVariableAxis,
  type ScatterConfig,
  type ChartPoint,
  type Series,
} from '../../charts/membership';
import { getThemeColour } from '../../charts/theme';
import type { ObservationEvaluation } from '../../engine/evaluate-observation';
import { BAND_OPACITY, createBandSeries } from './interval-band';
import { getSliderPosition } from './slider-value';
import type { WhatIfCurve } from './what-if.worker';

/** Dash pattern of each status, so that statuses are distinguishable without colour. */
export const STATUS_DASHES: Record<Status, number[]> = {
  matched: [],
  otherwise: [9, 2],
  interpolated: [5, 3],
  extrapolated: [2, 2],
  incomplete: [6, 2, 2, 2],
  undecided: [],
};

const LABEL_BAND_WIDTH_PX = 16;

function formatTooltip(input: Variable, output: Variable, point: WhatIfPoint): string {
  const { x, value, status } = point;
  const intervalText = describeConclusionInterval(output, point);
  return `${formatValue(input, x)} → ${value === null ? '' : formatValue(output, value)} (${status}${intervalText ? `, ${intervalText}` : ''})`;
}

/** Returns a band around the curve or, for an input with labels, a bar at each label. */
function createIntervalSeries(input: Variable, output: Variable, points: readonly WhatIfPoint[]): Series[] {
  if (!points.some(({ interval }) => interval)) return [];
  const getBound = ({ x, value, interval }: WhatIfPoint, side: 0 | 1): ChartPoint => ({
    x,
    y: interval?.[side] ?? value ?? NaN,
  });
  if (input.scale !== 'numeric') {
    const bars = points.flatMap((point) => [getBound(point, 0), getBound(point, 1), { x: point.x, y: NaN }]);
    const borderColor = getThemeColour('--accent', BAND_OPACITY);
    return [createBandSeries(bars, { fill: false, borderWidth: LABEL_BAND_WIDTH_PX, borderColor })];
  }
  const stepped = output.scale !== 'numeric' && 'middle';
  return [
    createBandSeries(
      points.map((point) => getBound(point, 0)),
      { label: 'Lowest likely', fill: false, stepped },
    ),
    createBandSeries(
      points.map((point) => getBound(point, 1)),
      { label: 'Highest likely', fill: '-1', stepped },
    ),
  ];
}

/**
 * Returns a chart of the output against one input. Clicking the curve calls `onSelect` with the nearest input
 * value.
 */
export function createWhatIfChart(
  { variables, observation }: ObservationEvaluation,
  conclusion: Conclusion,
  { input: inputIndex, points }: WhatIfCurve,
  onSelect: (value: number) => void,
): ScatterConfig {
  const [input, output] = [variables[inputIndex], variables[conclusion.output]];
  const observed = observation[inputIndex] ?? null;
  const currentPoints: ChartPoint[] =
    observed === null || conclusion.value === null
      ? []
      : [{ x: getSliderPosition(input, observed), y: conclusion.value }];
  const colours = points.map(({ status }) => getThemeColour(`--status-${status}`));
  const curve = createSeries(
    'Conclusion',
    points.map(({ x, value }) => ({ x, y: value ?? NaN })),
    '--accent',
    0,
    {
      borderWidth: 2,
      showLine: input.scale === 'numeric',
      stepped: output.scale !== 'numeric' && 'middle',
      pointRadius: input.scale === 'numeric' ? 0 : 3,
      pointBackgroundColor: colours,
      pointBorderColor: colours,
      segment: {
        borderColor: ({ p1DataIndex }) => colours[p1DataIndex],
        borderDash: ({ p1DataIndex }) => STATUS_DASHES[points[p1DataIndex].status],
      },
    },
  );
  const currentMarker = createSeries('Now', currentPoints, '--text', 0, {
    pointRadius: 5,
    pointHoverRadius: 5,
    pointBorderWidth: 2,
    pointBackgroundColor: 'transparent',
    clip: 8,
  });
  return {
    type: 'scatter',
    data: { datasets: [currentMarker, curve, ...createIntervalSeries(input, output, points)] },
    options: {
      layout: { padding: { top: 4 } },
      interaction: { mode: 'nearest', axis: 'x', intersect: false },
      onClick: (_, elements) => {
        const nearest = elements.find(({ datasetIndex }) => datasetIndex === 1);
        if (nearest) onSelect(points[nearest.index].x);
      },
      scales: {
        x: createVariableAxis(input, formatAxisTitle(input)),
        y: createVariableAxis(output, formatAxisTitle(output)),
      },
      plugins: {
        tooltip: {
          displayColors: false,
          filter: (item, _, items) => item === items.find(({ datasetIndex }) => datasetIndex === 1),
          callbacks: {
            title: () => '',
            label: ({ dataIndex }) => formatTooltip(input, output, points[dataIndex]),
          },
        },
      },
    },
  };
}
