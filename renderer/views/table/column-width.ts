import { clamp } from '../../../shared/math';

const PADDING_PX = 22;
const MAX_WIDTH_PX = 240;

const canvasContext = new OffscreenCanvas(1, 1).getContext('2d');
if (canvasContext) canvasContext.font = `550 13px ${getComputedStyle(document.body).fontFamily}`;

/** Returns the width in pixels that fits the widest of `texts`, clamped to [`minWidth`, MAX_WIDTH_PX]. */
export function computeColumnWidth(texts: readonly string[], minWidth = 48): number {
  const maxTextWidth = new Set(texts)
    .values()
    .reduce((maxSoFar, text) => Math.max(maxSoFar, canvasContext?.measureText(text).width ?? 0), 0);
  return clamp(Math.ceil(maxTextWidth) + PADDING_PX, minWidth, MAX_WIDTH_PX);
}
