import { formatCount } from '../../../shared/text/words';
import { formatAxisTitle } from '../../charts/membership';
import { COLOUR_RAMP, createColourScale, sampleColourRamp, WIDTH_COLOUR_RAMP, type Rgb } from './colours';
import type { ComputedMap } from './map.worker';

export type ColourQuantity = 'value' | 'width';

/** The quantity that the map's colours encode, and its legend: a ramp, or a name for each value that occurs. */
export interface ColourLayer {
  title: string;
  /** By cell; NaN for undecided cells. */
  values: Float64Array;
  getColour: (value: number) => Rgb;
  legend: { ramp: readonly Rgb[]; min: number; max: number } | { names: Map<number, string> };
}

function nameDistinctValues(values: Float64Array, getName: (value: number) => string): Map<number, string> {
  const distinctValues = [...new Set(values)].filter((value) => !Number.isNaN(value)).sort((a, b) => a - b);
  return new Map(distinctValues.map((value) => [value, getName(value)]));
}

function createValueLayer({ variables, output, values }: ComputedMap): ColourLayer {
  const variable = variables[output];
  const { scale, min, max, terms } = variable;
  return {
    title: formatAxisTitle(variable),
    values,
    getColour: createColourScale(variable),
    legend:
      scale === 'numeric'
        ? { ramp: COLOUR_RAMP, min, max }
        : { names: nameDistinctValues(values, (label) => terms[label].name) },
  };
}

/** The scale runs up to the output's whole range, so that maps of one output can be compared. */
function createWidthLayer({ variables, output, widths }: ComputedMap): ColourLayer {
  const variable = variables[output];
  const maxWidth = variable.max - variable.min;
  const isNumeric = variable.scale === 'numeric';
  return {
    title: isNumeric ? formatAxisTitle({ ...variable, name: 'Width of the likely range' }) : 'Plausible',
    values: widths,
    getColour: (width) => sampleColourRamp(WIDTH_COLOUR_RAMP, width / (maxWidth || 1)),
    legend: isNumeric
      ? { ramp: WIDTH_COLOUR_RAMP, min: 0, max: maxWidth }
      : { names: nameDistinctValues(widths, (width) => formatCount(width + 1, 'label')) },
  };
}

export function createColourLayer(map: ComputedMap, quantity: ColourQuantity): ColourLayer {
  return quantity === 'value' ? createValueLayer(map) : createWidthLayer(map);
}
