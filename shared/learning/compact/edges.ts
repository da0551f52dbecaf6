// An input's edges define valid terms only if each has a positive width and none overlap.
import type { BinnedColumn } from './binned-column';
import type { Edge } from './candidate-rule';

/** Six edges give seven terms, which is about as many as a reader can distinguish. */
export const MAX_EDGES = 6;

export const getEdgeWidth = ({ start, end }: Edge): number => end - start;

const getMinEdgeWidth = ({ spread }: BinnedColumn): number => spread / 1000;

/** Removes `fraction` of each overlap between adjacent `edges`, in place, and enforces the minimum width. */
export function reduceEdgeOverlaps(edges: Edge[], column: BinnedColumn, fraction: number): void {
  const minWidth = getMinEdgeWidth(column);
  edges.forEach((edge, index) => {
    const next = edges.at(index + 1);
    if (next && edge.end > next.start) {
      // The wider edge moves further, because the same shift changes its degrees less.
      const width = Math.max(getEdgeWidth(edge), minWidth);
      const nextWidth = Math.max(getEdgeWidth(next), minWidth);
      const shiftPerWidth = (fraction * (edge.end - next.start)) / (width + nextWidth);
      edge.end -= shiftPerWidth * width;
      next.start += shiftPerWidth * nextWidth;
    }
    if (getEdgeWidth(edge) >= minWidth) return;
    edge.start = Math.max(
      column.min,
      Math.min(column.max - minWidth, (edge.start + edge.end - minWidth) / 2),
    );
    edge.end = edge.start + minWidth;
  });
}

/** Removes all overlap between `edges`, in place, and keeps them within the range of `column`. */
export function removeEdgeOverlaps(edges: Edge[], column: BinnedColumn): void {
  const minWidth = getMinEdgeWidth(column);
  edges.forEach((edge, index) => {
    edge.start = Math.max(edge.start, index > 0 ? edges[index - 1].end : column.min);
    edge.end = Math.max(edge.end, edge.start + minWidth);
  });
  for (let index = edges.length - 1; index >= 0; index--) {
    edges[index].end = Math.min(edges[index].end, edges.at(index + 1)?.start ?? column.max);
    edges[index].start = Math.min(edges[index].start, edges[index].end - minWidth);
  }
}
