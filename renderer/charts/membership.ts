// Charts of fuzzy sets across a variable's range.
import {
  defaults,
  type Chart,
  type ChartConfiguration,
  type ChartDataset,
  type Plugin,
  type ScaleOptions,
} from 'chart.js';
import type { Outline } from '../../shared/fuzzy/trapezoid';
import type { Shape } from '../../shared/fuzzy/shapes';
import { createTermGeometry } from '../../shared/fuzzy/term-geometry';
import type { Variable } from '../../shared/rule-base';
import { formatNumber } from '../../shared/text/numbers';
import { ceilToNiceStep } from '../components/value-steps';
import { createAxisStyle, getThemeColour } from './theme';

export interface ChartPoint {
  x: number;
  y: number;
}

export type Series = ChartDataset<'scatter', ChartPoint[]> & {
  /** Labels drawn above the chart. A caption that would overlap an earlier one is omitted. */
  captions?: { text: string; x: number }[];
};

export type ScatterConfig = ChartConfiguration<'scatter', ChartPoint[]>;

const MAX_LABELS_WITHOUT_AUTO_SKIP = 5;
const CAPTION_HEIGHT = 17;
const CHARACTER_WIDTH = 5.6;
const LABEL_LENGTH = { horizontalMin: 5, vertical: 14 };

/** Returns the vertices of a trapezoid, or a vertical segment for a singleton. */
export function getTrapezoidPoints([a, b, c, d]: Outline): ChartPoint[] {
  if (a === d)
    return [
      { x: a, y: 0 },
      { x: a, y: 1 },
    ];
  return [{ x: a, y: 0 }, { x: b, y: 1 }, ...(c > b ? [{ x: c, y: 1 }] : []), { x: d, y: 0 }];
}

/**
 * Converts `curve` to points without its leading and trailing runs of y = 0, which would be drawn over the
 * axis.
 */
export function getCurvePoints(curve: readonly (readonly [number, number])[]): ChartPoint[] {
  const firstNonZeroIndex = curve.findIndex(([, y]) => y > 0);
  const lastNonZeroIndex = curve.findLastIndex(([, y]) => y > 0);
  return curve.slice(Math.max(0, firstNonZeroIndex - 1), lastNonZeroIndex + 2).map(([x, y]) => ({ x, y }));
}

/** Returns the points of the membership function of `shape` over the variable's range. */
export function getShapePoints(shape: Shape, { min, max }: Variable, cutoff: number): ChartPoint[] {
  const geometry = createTermGeometry(shape, min, max, cutoff);
  return geometry.isNumber ? getTrapezoidPoints(geometry.trapezoid) : getCurvePoints(geometry.vertices);
}

/** Returns the midpoint between the first and last points with maximum y, or NaN if there are none. */
export function getPeakX(points: readonly ChartPoint[]): number {
  const maxY = points.reduce((max, { y }) => Math.max(max, y), 0);
  const peakPoints = points.filter(({ y }) => y === maxY);
  return peakPoints.length > 0 ? (peakPoints[0].x + peakPoints[peakPoints.length - 1].x) / 2 : NaN;
}

/**
 * Returns a line dataset in the colour of the design token `colourToken`. A `fillOpacity` of 0 disables the
 * fill.
 */
export function createSeries(
  label: string,
  data: ChartPoint[],
  colourToken: string,
  fillOpacity = 0,
  overrides: Partial<Series> = {},
): Series {
  return {
    label,
    data,
    showLine: true,
    borderColor: getThemeColour(colourToken),
    backgroundColor: getThemeColour(colourToken, fillOpacity || 1),
    pointBackgroundColor: getThemeColour(colourToken),
    borderWidth: 1.75,
    borderJoinStyle: 'round',
    fill: fillOpacity > 0 && 'origin',
    pointRadius: 0,
    pointHitRadius: 8,
    clip: 6,
    ...overrides,
  };
}

/** Returns four or five ticks at round numbers. Chart.js would give a small chart only one. */
function computeNiceTicks(min: number, max: number): { value: number }[] {
  const step = ceilToNiceStep((max - min) / 5.5);
  const firstMultiple = Math.ceil(min / step - 1e-9);
  return Array.from({ length: Math.floor(max / step + 1e-9) - firstMultiple + 1 }, (_, index) => ({
    value: (firstMultiple + index) * step,
  }));
}

/**
 * Returns a linear scale over a numeric variable's range, or with one tick for each label of a categorical
 * variable.
 */
export function createVariableAxis(variable: Variable, title = ''): ScaleOptions<'linear'> {
  const { scale, min, max, terms } = variable;
  const axisStyle = createAxisStyle(title);
  const ticks = {
    ...axisStyle.ticks,
    autoSkipPadding: 2,
    autoSkip: scale === 'numeric' || terms.length > MAX_LABELS_WITHOUT_AUTO_SKIP,
  };
  if (scale === 'numeric')
    return {
      ...axisStyle,
      min,
      max,
      ticks,
      afterBuildTicks: (chartScale) => (chartScale.ticks = computeNiceTicks(min, max)),
    };
  return {
    ...axisStyle,
    min: min - 0.5,
    max: max + 0.5,
    afterBuildTicks: (chartScale) => (chartScale.ticks = terms.map((_, value) => ({ value }))),
    ticks: {
      ...ticks,
      callback(value) {
        const fittingLength = Math.floor((this.chart.width - 30) / terms.length / CHARACTER_WIDTH);
        const maxLength = this.isHorizontal()
          ? Math.max(LABEL_LENGTH.horizontalMin, fittingLength)
          : LABEL_LENGTH.vertical;
        const name = terms[Number(value)]?.name ?? '';
        return name.length > maxLength ? `${name.slice(0, maxLength - 1)}…` : name;
      },
    },
  };
}

export function formatAxisTitle({ name, unit }: Variable): string {
  return unit ? `${name} (${unit})` : name;
}

function drawCaptions({ ctx, chartArea, scales, data, width }: Chart<'scatter'>): void {
  const occupiedIntervals: [number, number][] = [];
  ctx.save();
  ctx.font = `500 10.5px ${defaults.font.family}`;
  ctx.fillStyle = getThemeColour('--text-muted');
  for (const { text, x } of (data.datasets as Series[]).flatMap(({ captions = [] }) => captions)) {
    const textWidth = ctx.measureText(text).width;
    const left = Math.max(0, Math.min(width - textWidth, scales.x.getPixelForValue(x) - textWidth / 2));
    if (occupiedIntervals.some(([from, to]) => left < to + 4 && left + textWidth > from - 4)) continue;
    occupiedIntervals.push([left, left + textWidth]);
    ctx.fillText(text, left, chartArea.top - 7);
  }
  ctx.restore();
}

const CAPTIONS_PLUGIN: Plugin<'scatter'> = { id: 'captions', afterDatasetsDraw: drawCaptions };

/**
 * Returns the configuration of a membership chart. Earlier `datasets` are drawn on top. The x axis has no
 * title, because the heading above the chart names the variable.
 */
export function createMembershipChart(variable: Variable, datasets: Series[]): ScatterConfig {
  const axisStyle = createAxisStyle();
  return {
    type: 'scatter',
    data: { datasets },
    plugins: [CAPTIONS_PLUGIN],
    options: {
      layout: { autoPadding: false, padding: { top: CAPTION_HEIGHT, right: 6 } },
      scales: {
        x: {
          ...createVariableAxis(variable),
          grid: { ...axisStyle.grid, drawOnChartArea: false },
        },
        y: {
          ...axisStyle,
          min: 0,
          max: 1,
          ticks: { ...axisStyle.ticks, stepSize: 1, padding: 5 },
          border: { display: false },
        },
      },
      plugins: {
        // Chart.js generates legend labels on every redraw, even when the legend is hidden.
        legend: { labels: { generateLabels: () => [] } },
        tooltip: {
          callbacks: {
            title: () => '',
            label: ({ dataset, raw }) =>
              variable.scale === 'numeric'
                ? `${dataset.label}: ${formatNumber((raw as ChartPoint).x)}`
                : dataset.label,
          },
        },
      },
    },
  };
}
