// Renders fuzzy sets as inline SVG, so that a report needs no script.
import type { Curve } from '../fuzzy/curve';
import type { Conclusion } from '../inference/conclusion';
import { clamp } from '../math';
import type { Variable } from '../rule-base';
import { formatNumber } from '../text/numbers';
import { getIntervalBands, toAxisPercent } from './axis';
import { renderFieldAttribute, type ConclusionId } from './fields';
import { markup, type HtmlContent, type Markup } from './html';

const [WIDTH, HEIGHT] = [230, 128];
const PLOT = { left: 26, right: WIDTH - 10, top: 16, bottom: HEIGHT - 32 };
const CHARACTER_WIDTH = 5.2;
const MAX_LABEL_TICKS = 6;

export interface ChartSeries {
  curve: Curve;
  /** Space-separated CSS classes from the report's style sheet. */
  className: string;
  caption?: string;
}

function computeTicks({ scale, min, max, terms }: Variable): [value: number, text: string][] {
  if (scale !== 'numeric') {
    const stride = Math.ceil(terms.length / MAX_LABEL_TICKS);
    const maxLength = Math.floor(
      (PLOT.right - PLOT.left) / Math.ceil(terms.length / stride) / (CHARACTER_WIDTH - 0.6),
    );
    const truncateName = (name: string): string =>
      [...name].length > maxLength ? `${[...name].slice(0, maxLength - 1).join('')}…` : name;
    return terms.flatMap(({ name }, labelIndex): [number, string][] =>
      labelIndex % stride === 0 ? [[labelIndex, truncateName(name)]] : [],
    );
  }
  const power = 10 ** Math.floor(Math.log10((max - min) / 4));
  const step =
    [1, 2, 5, 10].map((multiplier) => multiplier * power).find((size) => (max - min) / size <= 6) ?? power;
  const firstMultiple = Math.ceil(min / step - 1e-9);
  const tickCount = Math.floor(max / step + 1e-9) - firstMultiple + 1;
  return Array.from({ length: tickCount }, (_, tickIndex) => [
    (firstMultiple + tickIndex) * step,
    formatNumber((firstMultiple + tickIndex) * step, 6),
  ]);
}

/** Renders the interval as a band and the value as a line, as fields positioned in percentages of the axis. */
export function renderConclusionMarks(
  output: Variable,
  id: ConclusionId,
  conclusion: Conclusion,
): HtmlContent {
  if (conclusion.value === null) return undefined;
  const bands = getIntervalBands(output, conclusion).map(
    ([start, width], bandIndex) =>
      markup`<rect class="band"${renderFieldAttribute(`${id}/interval-mark/${bandIndex}`)} x="${start.toFixed(2)}%" width="${width.toFixed(2)}%" height="100%"></rect>`,
  );
  const x = `${toAxisPercent(output, conclusion.value).toFixed(2)}%`;
  return markup`<svg class="marks" x="${PLOT.left}" y="${PLOT.top}" width="${PLOT.right - PLOT.left}" height="${PLOT.bottom - PLOT.top}">${bands}<line class="value"${renderFieldAttribute(`${id}/value-mark`)} x1="${x}" x2="${x}" y2="100%"></line></svg>`;
}

/**
 * Renders `series` over the range of `variable`. Where captions would overlap, only that of the later series
 * is drawn.
 */
export function renderChart(
  variable: Variable,
  title: string,
  series: readonly ChartSeries[],
  marks?: HtmlContent,
): Markup {
  const toSvgX = (x: number): number =>
    PLOT.left + ((PLOT.right - PLOT.left) * toAxisPercent(variable, x)) / 100;
  const toSvgY = (y: number): number => PLOT.bottom - (PLOT.bottom - PLOT.top) * Math.min(1, y);
  const formatPoint = ([x, y]: Curve[number]): string => `${toSvgX(x).toFixed(1)},${toSvgY(y).toFixed(1)}`;

  const polylines = series.map(({ curve, className }) => {
    const closed: Curve = [[curve[0][0], 0], ...curve, [curve[curve.length - 1][0], 0]];
    const points = closed
      .map(formatPoint)
      .filter((point, pointIndex, allPoints) => point !== allPoints[pointIndex - 1]);
    return markup`<polyline class="${className}" points="${points.join(' ')}"></polyline>`;
  });

  const occupiedRanges: [number, number][] = [];
  const captions = series.toReversed().flatMap(({ curve, caption }) => {
    if (!caption) return [];
    const height = curve.reduce((maxHeight, [, y]) => Math.max(maxHeight, y), 0);
    const peakVertices = curve.filter(([, y]) => y === height);
    const halfWidth = (caption.length * CHARACTER_WIDTH) / 2;
    const centreX = clamp(
      toSvgX((peakVertices[0][0] + peakVertices[peakVertices.length - 1][0]) / 2),
      PLOT.left + halfWidth - 8,
      WIDTH - halfWidth,
    );
    if (occupiedRanges.some(([from, to]) => centreX + halfWidth > from && centreX - halfWidth < to))
      return [];
    occupiedRanges.push([centreX - halfWidth, centreX + halfWidth]);
    return [markup`<text x="${centreX.toFixed(1)}" y="${PLOT.top - 5}">${caption}</text>`];
  });

  const ticks = computeTicks(variable).map(
    ([value, text]) => markup`<text x="${toSvgX(value).toFixed(1)}" y="${PLOT.bottom + 13}">${text}</text>`,
  );
  const axisTitle = variable.unit ? `${variable.name} (${variable.unit})` : variable.name;
  const plotWidth = PLOT.right - PLOT.left;
  return markup`<figure><figcaption>${title}</figcaption>
<svg viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label="Chart of ${title}">
<path class="axis" d="M${PLOT.left} ${PLOT.top}V${PLOT.bottom}H${PLOT.right}"></path>
<svg x="${PLOT.left - 1}" width="${plotWidth + 2}" height="${HEIGHT}" viewBox="${PLOT.left - 1} 0 ${plotWidth + 2} ${HEIGHT}">${polylines}</svg>${marks}
${captions}${ticks}<text x="${PLOT.left - 7}" y="${PLOT.top + 3}">1</text><text x="${PLOT.left - 7}" y="${PLOT.bottom + 3}">0</text>
<text transform="translate(8 ${(PLOT.top + PLOT.bottom) / 2}) rotate(-90)">Membership</text>
<text x="${(PLOT.left + PLOT.right) / 2}" y="${HEIGHT - 4}">${axisTitle}</text>
</svg></figure>\n`;
}
