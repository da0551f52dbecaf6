// Rasterises map cells: the colour encodes the value, and a pattern encodes the status.
import type { ConclusionMap } from '../../../shared/audit/conclusion-map';
import { STATUSES, type Status } from '../../../shared/rule-base';
import { getContrastingGrey, type Rgb } from './colours';

const PATTERN_PERIOD_PX = 8;
const PATTERN_OPACITY = 0.3;
const BORDER_OPACITY = 0.7;

/** For each status, whether pixel (`x`, `y`) of the pattern tile is part of a stroke. */
const PATTERNS: Record<Status, (x: number, y: number) => boolean> = {
  matched: () => false,
  otherwise: (_, y) => y === 3,
  interpolated: (x, y) => x + y === PATTERN_PERIOD_PX - 1,
  extrapolated: (x, y) => (x >> 1 === 0 && y >> 1 === 0) || (x >> 1 === 2 && y >> 1 === 2),
  incomplete: (x) => x === 3,
  undecided: (x, y) => x === y || x + y === PATTERN_PERIOD_PX,
};

interface Palette {
  getColour(value: number): Rgb;
  /** For cells with no value. */
  blankColour: Rgb;
}

/**
 * Renders `map` to an image of `width` by `height` pixels, with a border between cells of different status.
 */
export function paintMap(
  map: Omit<ConclusionMap, 'lows' | 'widths'>,
  palette: Palette,
  width: number,
  height: number,
): ImageData {
  const { columnCount, rowCount, values, statuses } = map;
  const colours = Array.from(values, (value) =>
    Number.isNaN(value) ? palette.blankColour : palette.getColour(value),
  );
  const borderGreys = colours.map(getContrastingGrey);
  const patterns = STATUSES.map((status) => PATTERNS[status]);
  const columnByPixel = Int32Array.from({ length: width }, (_, x) => Math.floor((x * columnCount) / width));
  const getRowOffset = (y: number): number =>
    (rowCount - 1 - Math.floor((y * rowCount) / height)) * columnCount;
  const image = new ImageData(width, height);
  let byteOffset = 0;
  for (let y = 0; y < height; y++) {
    const [rowOffset, rowAboveOffset] = [getRowOffset(y), getRowOffset(Math.max(0, y - 1))];
    for (let x = 0; x < width; x++) {
      const cellIndex = rowOffset + columnByPixel[x];
      const status = statuses[cellIndex];
      const isBorder =
        status !== statuses[rowAboveOffset + columnByPixel[x]] ||
        (x > 0 && status !== statuses[rowOffset + columnByPixel[x - 1]]);
      // A dark stroke with an offset light stroke is visible on every background colour, and looks the same
      // on all.
      const isDarkStroke = patterns[status](x % PATTERN_PERIOD_PX, y % PATTERN_PERIOD_PX);
      const isLightStroke =
        !isDarkStroke &&
        patterns[status](
          (x + PATTERN_PERIOD_PX - 1) % PATTERN_PERIOD_PX,
          (y + PATTERN_PERIOD_PX - 1) % PATTERN_PERIOD_PX,
        );
      const overlayGrey = isBorder ? borderGreys[cellIndex] : isDarkStroke ? 0 : 255;
      const opacity = isBorder ? BORDER_OPACITY : isDarkStroke || isLightStroke ? PATTERN_OPACITY : 0;
      for (const channel of colours[cellIndex])
        image.data[byteOffset++] = channel + opacity * (overlayGrey - channel);
      image.data[byteOffset++] = 255;
    }
  }
  return image;
}
