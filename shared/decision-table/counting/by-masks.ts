// Exact counting for few columns and any amount of overlap. It enumerates the terms of the leading (head)
// columns, and represents the rows of the trailing (tail) columns as bit masks.
import type { RowBox, RowCoverage, RowSpace } from './row-space';

const MAX_TAIL_ROWS = 1024;

function countSetBits(word: number): number {
  word -= (word >>> 1) & 0x55555555;
  word = (word & 0x33333333) + ((word >>> 2) & 0x33333333);
  return Math.imul((word + (word >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

function countCommonBits(a: Int32Array, b: Int32Array): number {
  let count = 0;
  for (let wordIndex = 0; wordIndex < a.length; wordIndex++)
    count += countSetBits(a[wordIndex] & b[wordIndex]);
  return count;
}

/**
 * Returns the coverage of the union of `boxes`, or `undefined` if counting would exceed `stepBudget` steps.
 */
export function countByMasks(
  space: RowSpace,
  boxes: readonly RowBox[],
  stepBudget: number,
): RowCoverage | undefined {
  const { termCounts, firstCellByColumn, columnByCell } = space;
  const usedColumns = new Set<number>();
  for (const box of boxes) for (const cell of box) usedColumns.add(columnByCell[cell]);
  const headColumns = [...usedColumns].sort((a, b) => a - b);
  const tailColumns: number[] = [];
  let tailRowCount = 1;
  while (
    headColumns.length > 0 &&
    tailRowCount * termCounts[headColumns[headColumns.length - 1]] <= MAX_TAIL_ROWS
  ) {
    tailColumns.unshift(...headColumns.splice(-1));
    tailRowCount *= termCounts[tailColumns[0]];
  }
  const wordCount = Math.ceil(tailRowCount / 32);
  const headRowCount = headColumns.reduce((rowCount, column) => rowCount * termCounts[column], 1);
  const isTailCell = (cell: number): boolean => columnByCell[cell] >= tailColumns[0];
  const tailCells = tailColumns.flatMap((column) =>
    Array.from({ length: termCounts[column] }, (_, termIndex) => firstCellByColumn[column] + termIndex),
  );
  const visitCount = boxes.reduce(
    (sum, box) => sum + headRowCount * space.computeVolume(box.filter((cell) => !isTailCell(cell))),
    0,
  );
  if (!(wordCount * (visitCount + Math.min(visitCount, headRowCount) * tailCells.length) <= stepBudget))
    return undefined;

  const allRowsMask = new Int32Array(wordCount);
  const cellMasks: Int32Array[] = [];
  for (const cell of tailCells) cellMasks[cell] = new Int32Array(wordCount);
  for (let row = 0; row < tailRowCount; row++) {
    allRowsMask[row >> 5] |= 1 << row;
    let quotient = row;
    for (const column of tailColumns) {
      cellMasks[firstCellByColumn[column] + (quotient % termCounts[column])][row >> 5] |= 1 << row;
      quotient = Math.floor(quotient / termCounts[column]);
    }
  }
  const boxMasks = new Int32Array(boxes.length * wordCount);
  boxes.forEach((box, boxIndex) => {
    boxMasks.set(allRowsMask, boxIndex * wordCount);
    for (const cell of box) {
      if (isTailCell(cell))
        for (let wordIndex = 0; wordIndex < wordCount; wordIndex++)
          boxMasks[boxIndex * wordCount + wordIndex] &= cellMasks[cell][wordIndex];
    }
  });

  const rowCountByCell = new Float64Array(space.cellCount);
  const unionMask = new Int32Array(wordCount);
  const countTailRows = (activeBoxes: readonly number[]): number => {
    unionMask.fill(0);
    for (const boxIndex of activeBoxes)
      for (let wordIndex = 0; wordIndex < wordCount; wordIndex++)
        unionMask[wordIndex] |= boxMasks[boxIndex * wordCount + wordIndex];
    for (const cell of tailCells) rowCountByCell[cell] += countCommonBits(unionMask, cellMasks[cell]);
    return countCommonBits(unionMask, allRowsMask);
  };
  const countRows = (depth: number, activeBoxes: readonly number[]): number => {
    if (activeBoxes.length === 0) return 0;
    if (depth === headColumns.length) return countTailRows(activeBoxes);
    const column = headColumns[depth];
    const requiredCells = activeBoxes.map(
      (boxIndex) => boxes[boxIndex].find((cell) => columnByCell[cell] === column) ?? -1,
    );
    let total = 0;
    for (
      let cell = firstCellByColumn[column];
      cell < firstCellByColumn[column] + termCounts[column];
      cell++
    ) {
      const rowCount = countRows(
        depth + 1,
        activeBoxes.filter((_, index) => requiredCells[index] === cell || requiredCells[index] === -1),
      );
      rowCountByCell[cell] += rowCount;
      total += rowCount;
    }
    return total;
  };

  const totalRowCount = headRowCount * tailRowCount;
  const fraction = countRows(0, [...boxes.keys()]) / totalRowCount;
  return {
    fraction,
    excess: space.subtractColumnMeans(
      rowCountByCell.map((rowCount, cell) => (rowCount * termCounts[columnByCell[cell]]) / totalRowCount),
    ),
  };
}
