// Computes the centroid of max over k of min(strength k, set k) in closed form. The range is partitioned once
// into cells in which no two sets cross and each set is monotone. In descending order of height within a
// cell, a set contributes only between the maximum strength so far and its own strength. Each evaluation
// therefore needs only the area and moment of a few monotone segments below a level.
import {
  computeSegmentArea,
  findCrossingFraction,
  interpolateHeight,
  computeSegmentMoment,
  type Vertex,
  type Curve,
} from './curve';

/** The monotone part of one set within one cell, stored from its low end to its high end. */
class MonotoneSegment {
  private readonly xs: Float64Array;
  private readonly ys: Float64Array;
  private readonly cumulativeAreas: Float64Array;
  private readonly cumulativeMoments: Float64Array;

  constructor(
    readonly setIndex: number,
    vertices: Vertex[],
  ) {
    const isDecreasing = vertices[0][1] > vertices[vertices.length - 1][1];
    // Summing from the low end prevents rounding error from absorbing small tail values.
    const ascendingVertices = isDecreasing ? vertices.toReversed() : vertices;
    this.xs = Float64Array.from(ascendingVertices, ([x]) => x);
    this.ys = Float64Array.from(ascendingVertices, ([, y]) => y);
    this.cumulativeAreas = new Float64Array(ascendingVertices.length);
    this.cumulativeMoments = new Float64Array(ascendingVertices.length);
    for (let index = 1; index < ascendingVertices.length; index++) {
      const sign = isDecreasing ? -1 : 1;
      this.cumulativeAreas[index] =
        this.cumulativeAreas[index - 1] +
        sign * computeSegmentArea(ascendingVertices[index - 1], ascendingVertices[index]);
      this.cumulativeMoments[index] =
        this.cumulativeMoments[index - 1] +
        sign * computeSegmentMoment(ascendingVertices[index - 1], ascendingVertices[index], 0);
    }
  }

  /** Adds `sign` times the area below `level` to `totals[0]`, and `sign` times its moment to `totals[1]`. */
  addIntegralsBelow(level: number, sign: number, totals: Float64Array): void {
    const { xs, ys } = this;
    const lastIndex = xs.length - 1;
    if (level >= ys[lastIndex]) {
      totals[0] += sign * this.cumulativeAreas[lastIndex];
      totals[1] += sign * this.cumulativeMoments[lastIndex];
      return;
    }
    let low = 0;
    for (let high = lastIndex; high - low > 1;) {
      const middle = (low + high) >> 1;
      if (ys[middle] <= level) low = middle;
      else high = middle;
    }
    const x0 = xs[low];
    const y0 = ys[low];
    const x = level <= y0 ? x0 : x0 + ((xs[low + 1] - x0) * (level - y0)) / (ys[low + 1] - y0);
    const width = Math.abs(x - x0);
    const clippedArea = Math.abs(xs[lastIndex] - x) * level;
    const slopeMoment = (width * (x0 * (2 * y0 + level) + x * (y0 + 2 * level))) / 6;
    totals[0] += sign * (this.cumulativeAreas[low] + (width * (y0 + level)) / 2 + clippedArea);
    totals[1] += sign * (this.cumulativeMoments[low] + slopeMoment + (clippedArea * (x + xs[lastIndex])) / 2);
  }
}

interface LineSegment {
  setIndex: number;
  from: Vertex;
  to: Vertex;
}

/**
 * Yields the sets' line segments, highest first, for each interval in which every set is linear and no two
 * cross.
 */
function* generateLinearIntervals(sets: readonly Curve[]): Generator<LineSegment[]> {
  const knots = [...new Set(sets.flatMap((curve) => curve.map(([x]) => x)))].sort((a, b) => a - b);
  const nextVertexIndices = sets.map(() => 1);
  const getLinesBetween = (from: number, to: number): LineSegment[] =>
    sets
      .map((curve, setIndex): LineSegment => {
        while (curve[nextVertexIndices[setIndex]][0] < to) nextVertexIndices[setIndex]++;
        const getVertexAt = (x: number): Vertex => [
          x,
          interpolateHeight(curve[nextVertexIndices[setIndex] - 1], curve[nextVertexIndices[setIndex]], x),
        ];
        return { setIndex, from: getVertexAt(from), to: getVertexAt(to) };
      })
      .filter((line) => line.from[1] + line.to[1] > 0)
      .sort((a, b) => b.from[1] + b.to[1] - (a.from[1] + a.to[1]));

  for (let knotIndex = 1; knotIndex < knots.length; knotIndex++) {
    const [from, to] = [knots[knotIndex - 1], knots[knotIndex]];
    const lines = getLinesBetween(from, to);
    const splitPoints = new Set([from, to]);
    for (const a of lines) {
      for (const b of lines) {
        const fraction =
          a.setIndex < b.setIndex ? findCrossingFraction(a.from[1], a.to[1], b.from[1], b.to[1]) : NaN;
        if (fraction >= 0) splitPoints.add(Math.min(to, from + fraction * (to - from)));
      }
    }
    if (splitPoints.size === 2) yield lines;
    else
      yield* [...splitPoints]
        .sort((a, b) => a - b)
        .flatMap((x, i, sortedPoints) => (i ? [getLinesBetween(sortedPoints[i - 1], x)] : []));
  }
}

/** True if `line` extends `previous`: the same set, no discontinuity, and the same direction. */
function isContinuation(previous: LineSegment | undefined, line: LineSegment): boolean {
  const getDirection = ({ from, to }: LineSegment): number => Math.sign(to[1] - from[1]);
  return (
    previous?.setIndex === line.setIndex &&
    previous.to[1] === line.from[1] &&
    getDirection(previous) === getDirection(line)
  );
}

/**
 * Computes Mamdani centroids (min implication, max aggregation) of a fixed list of sets, for any firing
 * strengths.
 */
export class ClippedCentroid {
  private readonly cells: MonotoneSegment[][];
  private readonly origin: number;
  private readonly totals = new Float64Array(2);

  /** All curves in `sets` must span the same range. */
  constructor(sets: readonly Curve[]) {
    this.origin = sets[0][0][0];
    const cells: LineSegment[][][] = [];
    let previousLines: LineSegment[] = [];
    for (const lines of generateLinearIntervals(
      sets.map((curve) => curve.map(([x, y]) => [x - this.origin, y])),
    )) {
      const isSameCell =
        lines.length === previousLines.length &&
        lines.every((line, index) => isContinuation(previousLines[index], line));
      if (isSameCell) lines.forEach((line, index) => cells[cells.length - 1][index].push(line));
      else cells.push(lines.map((line) => [line]));
      previousLines = lines;
    }
    this.cells = cells.map((cell) =>
      cell.map(
        (segmentLines) =>
          new MonotoneSegment(segmentLines[0].setIndex, [
            segmentLines[0].from,
            ...segmentLines.map((line) => line.to),
          ]),
      ),
    );
  }

  /** Returns the centroid with set k clipped at `strengths[k]`, or NaN if the clipped sets have no area. */
  computeCentroid(strengths: Float64Array): number {
    const { totals } = this;
    totals[0] = totals[1] = 0;
    for (const cell of this.cells) {
      let coveredLevel = 0;
      for (const segment of cell) {
        const strength = strengths[segment.setIndex];
        if (strength <= coveredLevel) continue;
        segment.addIntegralsBelow(strength, 1, totals);
        if (coveredLevel > 0) segment.addIntegralsBelow(coveredLevel, -1, totals);
        coveredLevel = strength;
      }
    }
    return this.origin + totals[1] / totals[0];
  }
}
