import type { ConclusionMap } from '../../../shared/audit/conclusion-map';

interface LabelRectangle {
  label: number;
  /** Centre and size of the rectangle, as fractions of the map measured from its lower left corner. */
  x: number;
  y: number;
  width: number;
  height: number;
}

/** Returns the largest single-label rectangle of cells for each label, in which its name can be drawn. */
export function findLabelRectangles({
  columnCount,
  rowCount,
  values,
}: Pick<ConclusionMap, 'columnCount' | 'rowCount' | 'values'>): LabelRectangle[] {
  const largestByLabel = new Map<number, LabelRectangle>();
  const heights = new Int32Array(columnCount);
  for (let row = 0; row < rowCount; row++) {
    const getLabel = (column: number): number => values[row * columnCount + column];
    for (let column = 0; column < columnCount; column++) {
      heights[column] =
        row > 0 && getLabel(column) === getLabel(column - columnCount) ? heights[column] + 1 : 1;
    }
    for (let column = 0; column < columnCount; column++) {
      const label = getLabel(column);
      const canExtendTo = (otherColumn: number): boolean =>
        otherColumn >= 0 &&
        otherColumn < columnCount &&
        getLabel(otherColumn) === label &&
        heights[otherColumn] >= heights[column];
      if (Number.isNaN(label) || (canExtendTo(column - 1) && heights[column - 1] === heights[column]))
        continue;
      let [firstColumn, lastColumn] = [column, column];
      while (canExtendTo(firstColumn - 1)) firstColumn--;
      while (canExtendTo(lastColumn + 1)) lastColumn++;
      const [width, height] = [(lastColumn - firstColumn + 1) / columnCount, heights[column] / rowCount];
      const largest = largestByLabel.get(label);
      if (largest && largest.width * largest.height >= width * height) continue;
      largestByLabel.set(label, {
        label,
        x: firstColumn / columnCount + width / 2,
        y: (row + 1) / rowCount - height / 2,
        width,
        height,
      });
    }
  }
  return [...largestByLabel.values()];
}
