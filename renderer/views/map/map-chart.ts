// Chart.js draws the axes, and the curve of a one-input map. The cells are painted beneath them.
import type { ChartArea, ChartConfiguration, ChartDataset, Plugin, Point } from 'chart.js';
import { getCellValue } from '../../../shared/audit/conclusion-map';
import type { Variable } from '../../../shared/rule-base';
import { formatAxisTitle } from '../../charts/membership';
import { createAxisStyle, getThemeColour } from '../../charts/theme';
import type { ColourLayer } from './colour-layer';
import { parseHexColour } from './colours';
import type { ComputedMap } from './map.worker';
import { paintMap } from './paint';

type Dataset = ChartDataset<'scatter', Point[]>;

const MAX_TICK_LENGTH = 16;

/**
 * Returns the axis range of a variable. A label variable is padded by 0.5, so that each label has a band of
 * width 1.
 */
export function getAxisExtent({ scale, min, max }: Variable): { min: number; max: number } {
  return scale === 'numeric' ? { min, max } : { min: min - 0.5, max: max + 0.5 };
}

function createScaleOptions(variable: Variable): object {
  const axisOptions = createAxisStyle(formatAxisTitle(variable));
  const scale = {
    ...axisOptions,
    ...getAxisExtent(variable),
    type: 'linear',
    grid: { ...axisOptions.grid, drawOnChartArea: false },
  };
  if (variable.scale === 'numeric') return scale;
  const names = variable.terms.map(({ name }) =>
    name.length > MAX_TICK_LENGTH ? `${name.slice(0, MAX_TICK_LENGTH - 1)}…` : name,
  );
  return {
    ...scale,
    afterBuildTicks: (chartScale: { ticks: { value: number }[] }) =>
      (chartScale.ticks = names.map((_, value) => ({ value }))),
    ticks: { ...axisOptions.ticks, callback: (label: number) => names[label] },
  };
}

/**
 * Creates the Chart.js plugin that paints the cells of `getMap()` in the colours of `getLayer()`. It calls `onLayout` with the chart area
 * after each draw.
 */
export function createCellsPlugin(
  getMap: () => ComputedMap,
  getLayer: () => ColourLayer,
  onLayout: (area: ChartArea) => void,
): Plugin<'scatter'> {
  const offscreenCanvas = document.createElement('canvas');
  let cachedKey: unknown[] = [];
  return {
    id: 'cells',
    beforeDraw({ ctx, chartArea: area }) {
      const [width, height] = [Math.round(area.width), Math.round(area.height)];
      if (!(width > 0 && height > 0)) return;
      const [map, layer, blankColour] = [getMap(), getLayer(), getThemeColour('--surface-sunken')];
      const cacheKey = [map, layer, blankColour, width, height];
      if (cacheKey.some((value, index) => value !== cachedKey[index])) {
        const palette = {
          getColour: layer.getColour,
          blankColour: parseHexColour(blankColour),
        };
        Object.assign(offscreenCanvas, { width, height });
        offscreenCanvas
          .getContext('2d')
          ?.putImageData(paintMap({ ...map, values: layer.values }, palette, width, height), 0, 0);
        cachedKey = cacheKey;
      }
      ctx.imageSmoothingEnabled = false;
      ctx.drawImage(offscreenCanvas, Math.round(area.left), Math.round(area.top));
      onLayout({ ...area });
    },
  };
}

export function createMapChartConfig(
  map: ComputedMap,
  cellsPlugin: Plugin<'scatter'>,
): ChartConfiguration<'scatter', Point[]> {
  const { [map.xInput]: xVariable, [map.output]: output } = map.variables;
  const hasCurve = map.yInput === undefined && output.scale === 'numeric';
  const yVariable = map.yInput === undefined ? (hasCurve ? output : undefined) : map.variables[map.yInput];
  const createPoints = (getY: (cellIndex: number) => number): Point[] =>
    Array.from(map.values, (_, cellIndex) => ({ x: getCellValue(xVariable, cellIndex), y: getY(cellIndex) }));
  const data = hasCurve ? createPoints((cellIndex) => map.values[cellIndex]) : [];
  const showLine = xVariable.scale === 'numeric';
  const createDataset = (colour: string, borderWidth: number): Dataset => ({
    data,
    showLine,
    pointRadius: showLine ? 0 : 4,
    borderColor: colour,
    backgroundColor: colour,
    borderWidth,
    clip: false,
  });
  const createBandEdge = (widthFraction: number): Dataset => ({
    ...createDataset('#10142b', 1),
    data: createPoints((cellIndex) => map.lows[cellIndex] + widthFraction * map.widths[cellIndex]),
    pointStyle: 'line',
    backgroundColor: '#ffffff80',
    fill: widthFraction === 0 && showLine && '+1',
  });
  const band =
    hasCurve && map.widths.some((width) => width > 0) ? [createBandEdge(0), createBandEdge(1)] : [];
  return {
    type: 'scatter',
    data: { datasets: hasCurve ? [createDataset('#10142b', 2), createDataset('#ffffff', 5), ...band] : [] },
    options: {
      events: [],
      layout: { padding: { top: 6, right: 6 } },
      scales: {
        x: createScaleOptions(xVariable),
        y: yVariable ? createScaleOptions(yVariable) : { display: false },
      },
    },
    plugins: [cellsPlugin],
  };
}
