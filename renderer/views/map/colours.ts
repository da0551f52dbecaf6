import { clamp } from '../../../shared/math';
import type { Variable } from '../../../shared/rule-base';

export type Rgb = readonly [red: number, green: number, blue: number];

export function parseHexColour(hex: string): Rgb {
  const parseChannel = (offset: number): number => parseInt(hex.slice(offset, offset + 2), 16);
  return [parseChannel(1), parseChannel(3), parseChannel(5)];
}

export function toCssColour(colour: Rgb): string {
  return `rgb(${colour.join(' ')})`;
}

/**
 * Luminance decreases monotonically, so the ramp is readable in greyscale and with any colour vision
 * deficiency.
 */
export const COLOUR_RAMP = ['#fbf3c4', '#bfe3b4', '#6cc3b9', '#3596b8', '#2b5fa5', '#232f73'].map(
  parseHexColour,
);

/** For interval widths. Its hues differ from `COLOUR_RAMP`'s, so that a width is not read as a value. */
export const WIDTH_COLOUR_RAMP = ['#f7f4ef', '#fbd9a8', '#f4a36b', '#d9605b', '#9c2f63', '#4d1a57'].map(
  parseHexColour,
);

const LABEL_COLOURS = [
  '#8fbfe8',
  '#f2b880',
  '#8fd0ae',
  '#e6a4c4',
  '#e9dc86',
  '#b4a7e5',
  '#3f7fae',
  '#b96a35',
  '#3c8a6b',
  '#9c4f7c',
  '#b9c0c9',
  '#5d6672',
].map(parseHexColour);

/** Colours for labels that are named after a colour: a label called Red would be misleading in any other. */
const NAMED_COLOURS = new Map(
  Object.entries({
    green: '#7cc496',
    yellow: '#f3dc74',
    amber: '#f0b95a',
    orange: '#ee9a55',
    red: '#cf4a4f',
    blue: '#6fa3dc',
  }),
);

export function sampleColourRamp(ramp: readonly Rgb[], fraction: number): Rgb {
  const position = clamp(fraction, 0, 1) * (ramp.length - 1);
  const lowerIndex = Math.min(Math.floor(position), ramp.length - 2);
  const [lower, upper] = [ramp[lowerIndex], ramp[lowerIndex + 1]];
  const interpolateChannel = (channel: number): number =>
    Math.round(lower[channel] + (position - lowerIndex) * (upper[channel] - lower[channel]));
  return [interpolateChannel(0), interpolateChannel(1), interpolateChannel(2)];
}

/** Returns a function that maps a value or label index of the output variable to its colour. */
export function createColourScale({ scale, min, max, terms }: Variable): (value: number) => Rgb {
  const namedColours = terms
    .flatMap(({ name }) => NAMED_COLOURS.get(name.toLowerCase()) ?? [])
    .map(parseHexColour);
  if (scale !== 'numeric' && namedColours.length === terms.length) return (label) => namedColours[label];
  if (scale === 'nominal') return (label) => LABEL_COLOURS[label % LABEL_COLOURS.length];
  return (value) => sampleColourRamp(COLOUR_RAMP, (value - min) / (max - min || 1));
}

/** Returns the channel value 0 (black) or 255 (white), whichever contrasts more with the colour. */
export function getContrastingGrey([red, green, blue]: Rgb): number {
  return 0.299 * red + 0.587 * green + 0.114 * blue > 135 ? 0 : 255;
}
