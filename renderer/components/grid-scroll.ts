// Converts between scroll offsets and row indices, for row counts beyond the browser's layout limit or the
// range of a number.

export const ROW_HEIGHT = 28;

/** Browsers stop laying out at 17 to 33 million pixels, and lose whole-pixel precision sooner. */
const MAX_CONTENT_HEIGHT = 4_000_000;

export interface ScrollRange {
  /** Height of the scrolled content, in pixels. */
  contentHeight: number;
  /** The rows exceed `MAX_CONTENT_HEIGHT`, so the scroll offset maps to a row proportionally. */
  isCompressed: boolean;
  maxScrollTop: number;
  /** The largest index that the first visible row can have. */
  maxTopRow: bigint;
  /** Number of fully visible rows. */
  pageSize: number;
}

export function clampRow(row: bigint, lastRow: bigint): bigint {
  const cappedRow = row > lastRow ? lastRow : row;
  return cappedRow < 0n ? 0n : cappedRow;
}

export function computeScrollRange(rowCount: bigint, viewportHeight: number): ScrollRange {
  const fullHeight = Number(rowCount) * ROW_HEIGHT;
  const contentHeight = Math.min(fullHeight, MAX_CONTENT_HEIGHT);
  const pageSize = Math.max(1, Math.floor(viewportHeight / ROW_HEIGHT));
  return {
    contentHeight,
    isCompressed: fullHeight > contentHeight,
    maxScrollTop: Math.max(0, Math.floor(contentHeight - viewportHeight)),
    maxTopRow: clampRow(rowCount - BigInt(pageSize), rowCount),
    pageSize,
  };
}

export function scrollTopToRow(range: ScrollRange, scrollTop: number): bigint {
  if (!range.isCompressed) return BigInt(Math.max(0, Math.floor(scrollTop / ROW_HEIGHT)));
  return clampRow(
    (range.maxTopRow * BigInt(Math.ceil(scrollTop))) / BigInt(range.maxScrollTop),
    range.maxTopRow,
  );
}

export function rowToScrollTop(range: ScrollRange, row: bigint): number {
  if (!range.isCompressed) return Math.min(range.maxScrollTop, Number(row) * ROW_HEIGHT);
  return Number((row * BigInt(range.maxScrollTop)) / range.maxTopRow);
}
