export interface GridColumn {
  title: string;
  /** Minimum width in pixels. Extra space is distributed in proportion to it. */
  width: number;
  align?: 'left' | 'right';
  /** Draws a left border, to mark the first column of a group. */
  divided?: boolean;
  /** Stays visible at the right edge. Pinned columns must be adjacent. */
  pinned?: boolean;
  /** If set, activating the header emits `sort`. */
  sort?: 'none' | 'ascending' | 'descending';
}

export interface GridColumnLayout extends GridColumn {
  index: number;
  left: number;
}

/** Maximum fraction of the grid's width for pinned columns. More would leave too little scrollable area. */
const MAX_PINNED_FRACTION = 0.45;

export function sumColumnWidths(columns: readonly GridColumn[]): number {
  return columns.reduce((sum, { width }) => sum + width, 0);
}

/**
 * Computes each column's offset and width, scaled up to fill `availableWidth`. Unpins all columns if the
 * pinned ones exceed `MAX_PINNED_FRACTION`.
 */
export function layOutGridColumns(
  columns: readonly GridColumn[],
  availableWidth: number,
): GridColumnLayout[] {
  const scaleFactor = Math.max(1, availableWidth / sumColumnWidths(columns));
  const canPin =
    sumColumnWidths(columns.filter(({ pinned }) => pinned)) <= availableWidth * MAX_PINNED_FRACTION;
  let right = 0;
  return columns.map((column, index) => {
    const left = right;
    right += column.width * scaleFactor;
    const width = Math.round(right) - Math.round(left);
    return { ...column, index, left: Math.round(left), width, pinned: canPin && column.pinned };
  });
}
