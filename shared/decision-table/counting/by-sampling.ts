// Karp–Luby sampling: draws a row from a box, and weights it by 1 / (the number of boxes that contain it). A
// row adds to a cell's excess only if every such box requires that cell, so unconstrained columns add no
// variance.
import { sampleIndex, createSeededRandom, type Random } from '../../random';
import { computeSum } from '../../collections/arrays';
import { PrefixTree } from '../../collections/prefix-tree';
import type { RowBox, RowCoverage, RowSpace } from './row-space';

const ROWS_PER_ROUND = 512;

export class CoverageSampler {
  /** The number of steps performed so far, for the caller's budget. */
  stepCount = 0;
  private roundCount = 0;
  private fractionSum = 0;
  private readonly requiredCellSums: Float64Array;
  private readonly random: Random;
  private readonly tree: PrefixTree;
  private readonly volumes: number[];
  private readonly row: Int32Array;
  private readonly isCellInRow: Float64Array;
  private readonly containingBoxes: Int32Array;

  constructor(
    private readonly space: RowSpace,
    private readonly boxes: readonly RowBox[],
    seed: number,
  ) {
    this.random = createSeededRandom(seed);
    this.tree = new PrefixTree(boxes);
    this.volumes = boxes.map((box) => space.computeVolume(box));
    this.requiredCellSums = new Float64Array(space.cellCount);
    this.row = new Int32Array(space.termCounts.length);
    this.isCellInRow = new Float64Array(space.cellCount);
    this.containingBoxes = new Int32Array(boxes.length);
  }

  /**
   * Samples until `targetRoundCount` rounds are complete. A round draws from every box, in proportion to its
   * volume.
   */
  sampleRounds(targetRoundCount: number): void {
    const totalVolume = computeSum(this.volumes);
    for (; this.roundCount < targetRoundCount; this.roundCount++) {
      this.boxes.forEach((box, boxIndex) => {
        const sampleCount = Math.max(
          1,
          Math.round((ROWS_PER_ROUND * this.volumes[boxIndex]) / totalVolume) || 0,
        );
        for (let drawIndex = 0; drawIndex < sampleCount; drawIndex++)
          this.sampleRow(box, this.volumes[boxIndex] / sampleCount);
      });
    }
  }

  get coverage(): RowCoverage {
    const excess = this.space.subtractColumnMeans(this.requiredCellSums.map((sum) => sum / this.roundCount));
    return { fraction: Math.min(1, this.fractionSum / this.roundCount), excess };
  }

  private sampleRow(box: RowBox, volume: number): void {
    const { row, isCellInRow, containingBoxes, space } = this;
    for (let column = 0; column < row.length; column++) {
      row[column] = space.firstCellByColumn[column] + sampleIndex(this.random, space.termCounts[column]);
    }
    for (const cell of box) row[space.columnByCell[cell]] = cell;
    for (const cell of row) isCellInRow[cell] = 1;
    const matchCount = this.tree.findMatches(isCellInRow, containingBoxes);
    for (const cell of row) isCellInRow[cell] = 0;
    this.stepCount += this.tree.visitedNodeCount + 4 * row.length;

    this.fractionSum += volume / matchCount;
    for (const cell of box) {
      let matchIndex = 0;
      while (matchIndex < matchCount && this.boxes[containingBoxes[matchIndex]].includes(cell)) matchIndex++;
      if (matchIndex === matchCount)
        this.requiredCellSums[cell] += (volume / matchCount) * space.termCounts[space.columnByCell[cell]];
    }
  }
}
