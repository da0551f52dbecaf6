// Piecewise linear membership functions. Two vertices with the same x form a discontinuity.

export type Vertex = [x: number, y: number];
export type Curve = readonly Vertex[];

/** Returns the height at `x` of the line through two vertices. */
export function interpolateHeight([x0, y0]: Vertex, [x1, y1]: Vertex, x: number): number {
  if (x === x1) return y1;
  return y0 + ((y1 - y0) * (x - x0)) / (x1 - x0);
}

/**
 * Restricts `curve` to the range from `min` to `max`. The curve is constant beyond its first and last
 * vertices.
 */
export function restrictCurve(curve: Curve, min: number, max: number): Vertex[] {
  const getHeightAt = (x: number): number => {
    const nextIndex = curve.findIndex((vertex) => vertex[0] > x);
    if (nextIndex === -1) return curve[curve.length - 1][1];
    return nextIndex === 0 ? curve[0][1] : interpolateHeight(curve[nextIndex - 1], curve[nextIndex], x);
  };
  const vertices = curve.filter(([x]) => x >= min && x <= max);
  if (vertices[0]?.[0] !== min) vertices.unshift([min, getHeightAt(min)]);
  if (vertices[vertices.length - 1][0] !== max) vertices.push([max, getHeightAt(max)]);
  return vertices;
}

/** Returns `min`, the distinct `knots` strictly inside the range in ascending order, and `max`. */
export function getKnotsInRange(knots: readonly number[], min: number, max: number): number[] {
  return [min, ...[...new Set(knots)].filter((x) => x > min && x < max).sort((a, b) => a - b), max];
}

/**
 * Maximum error of a chord: vertically as a fraction of the curve's height, or horizontally as a fraction of
 * the range.
 */
const MAX_CHORD_ERROR = 5e-6;
const NEGLIGIBLE_HEIGHT = 1e-40;
const MAX_BISECTION_DEPTH = 24;

/**
 * Approximates `getHeight` by a piecewise linear curve, bisecting each interval between `knots` until its
 * chord is within MAX_CHORD_ERROR.
 */
export function sampleCurve(getHeight: (x: number) => number, knots: readonly number[]): Vertex[] {
  const span = knots[knots.length - 1] - knots[0];
  const curve: Vertex[] = [[knots[0], getHeight(knots[0])]];
  const sampleInterval = (x0: number, y0: number, x1: number, y1: number, depth: number): void => {
    // Probe off centre, because a curve with an inflection can meet its chord at the midpoint.
    const probeHeight = getHeight(x0 + 0.4 * (x1 - x0));
    const chordError = Math.abs(probeHeight - (0.6 * y0 + 0.4 * y1));
    const horizontalAllowance = Math.abs(y1 - y0) * Math.min(span / (x1 - x0), 1000);
    if (
      depth === MAX_BISECTION_DEPTH ||
      chordError <= MAX_CHORD_ERROR * (probeHeight + horizontalAllowance) + NEGLIGIBLE_HEIGHT
    ) {
      curve.push([x1, y1]);
      return;
    }
    const middle = (x0 + x1) / 2;
    const y = getHeight(middle);
    sampleInterval(x0, y0, middle, y, depth + 1);
    sampleInterval(middle, y, x1, y1, depth + 1);
  };
  for (const knot of knots.slice(1)) sampleInterval(...curve[curve.length - 1], knot, getHeight(knot), 0);
  return curve;
}

/**
 * Bisects between `inside`, where `predicate` is true, and `outside`, where it is false. Returns the last x
 * at which it is true.
 */
export function findBoundary(predicate: (x: number) => boolean, inside: number, outside: number): number {
  for (let step = 0; step < 52; step++) {
    const middle = (inside + outside) / 2;
    if (predicate(middle)) inside = middle;
    else outside = middle;
  }
  return inside;
}

export function computeSegmentArea([x0, y0]: Vertex, [x1, y1]: Vertex): number {
  return ((x1 - x0) * (y0 + y1)) / 2;
}

/** Returns the first moment about `origin` of the area under a line segment. */
export function computeSegmentMoment([x0, y0]: Vertex, [x1, y1]: Vertex, origin: number): number {
  const [from, to] = [x0 - origin, x1 - origin];
  return ((to - from) * (from * (2 * y0 + y1) + to * (y0 + 2 * y1))) / 6;
}

export function computeCurveArea(curve: Curve): number {
  return curve.reduce(
    (area, vertex, index) => (index === 0 ? 0 : area + computeSegmentArea(curve[index - 1], vertex)),
    0,
  );
}

/** Returns the number of local maxima in `heights`. A plateau counts once. */
export function countModes(heights: readonly number[]): number {
  let modeCount = 0;
  let isRising = true;
  let previousHeight = 0;
  for (const height of [...heights, 0]) {
    if (Math.abs(height - previousHeight) <= 1e-9 * Math.max(height, previousHeight)) continue;
    if (isRising && height < previousHeight) modeCount++;
    isRising = height > previousHeight;
    previousHeight = height;
  }
  return modeCount;
}

/**
 * Given the end heights of two line segments over the same interval, returns their crossing point as a
 * fraction of the interval, or NaN if they don't cross.
 */
export function findCrossingFraction(
  firstStart: number,
  firstEnd: number,
  secondStart: number,
  secondEnd: number,
): number {
  const startDifference = firstStart - secondStart;
  const endDifference = firstEnd - secondEnd;
  return (startDifference < 0 && endDifference > 0) || (startDifference > 0 && endDifference < 0)
    ? startDifference / (startDifference - endDifference)
    : NaN;
}

/** Returns the maximum over x of min(`first`, `second`). */
export function computeIntersectionHeight(first: Curve, second: Curve): number {
  let maxHeight = 0;
  let startIndex = 1;
  for (let i = 1; i < first.length; i++) {
    while (startIndex < second.length - 1 && second[startIndex][0] < first[i - 1][0]) startIndex++;
    for (let j = startIndex; j < second.length && second[j - 1][0] <= first[i][0]; j++) {
      maxHeight = Math.max(
        maxHeight,
        computeSegmentIntersectionHeight(first[i - 1], first[i], second[j - 1], second[j]),
      );
    }
  }
  return maxHeight;
}

/**
 * Returns the maximum over x of the lower of the segments `p0`–`p1` and `q0`–`q1`, or 0 if their x ranges are
 * disjoint.
 */
function computeSegmentIntersectionHeight(p0: Vertex, p1: Vertex, q0: Vertex, q1: Vertex): number {
  const from = Math.max(p0[0], q0[0]);
  const to = Math.min(p1[0], q1[0]);
  if (from > to) return 0;
  const getMaxHeightAt = (a: Vertex, b: Vertex, x: number): number =>
    a[0] === b[0] ? Math.max(a[1], b[1]) : interpolateHeight(a, b, x);
  const [pFrom, pTo, qFrom, qTo] = [
    getMaxHeightAt(p0, p1, from),
    getMaxHeightAt(p0, p1, to),
    getMaxHeightAt(q0, q1, from),
    getMaxHeightAt(q0, q1, to),
  ];
  const fraction = findCrossingFraction(pFrom, pTo, qFrom, qTo);
  return Math.max(
    Math.min(pFrom, qFrom),
    Math.min(pTo, qTo),
    fraction >= 0 ? pFrom + fraction * (pTo - pFrom) : 0,
  );
}
