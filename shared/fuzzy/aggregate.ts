// Mamdani aggregation with arbitrary operators, and the defuzzifiers that operate on the aggregated set.
import {
  computeSegmentArea,
  computeCurveArea,
  findBoundary,
  getKnotsInRange,
  computeSegmentMoment,
  sampleCurve,
  type Vertex,
  type Curve,
} from './curve';
import {
  CONJUNCTIONS,
  DISJUNCTIONS,
  type Conjunction,
  type Defuzzifier,
  type Disjunction,
} from './operators';
import { SHAPES } from './shapes';
import type { TermGeometry } from './term-geometry';

/** A consequent term, complemented if `negated`, with the firing strength of its rule. */
export interface ImpliedSet {
  term: TermGeometry;
  negated: boolean;
  strength: number;
}

export interface AggregateOptions {
  min: number;
  max: number;
  implication: Conjunction;
  aggregation: Disjunction;
}

/**
 * Offset of the samples on each side of a knot, as a fraction of the range. They detect a discontinuity at
 * the knot.
 */
const KNOT_OFFSET_FRACTION = 1e-11;

/**
 * Applies the implication operator to each of `sets`, aggregates the results, and samples that as a piecewise
 * linear curve.
 */
export function aggregateSets(sets: readonly ImpliedSet[], options: AggregateOptions): Curve {
  const { min, max } = options;
  const applyImplication = CONJUNCTIONS[options.implication];
  const applyAggregation = DISJUNCTIONS[options.aggregation];
  const getHeight = (x: number): number => {
    let aggregatedDegree = 0;
    for (const { term, negated, strength } of sets) {
      const degree = term.computeDegree(x);
      aggregatedDegree = applyAggregation(
        aggregatedDegree,
        applyImplication(strength, negated ? 1 - degree : degree),
      );
    }
    return aggregatedDegree;
  };
  const offset = KNOT_OFFSET_FRACTION * (max - min);
  const knots = sets
    .flatMap((set) => findImpliedSetKnots(set, min, max))
    .flatMap((x) => [x - offset, x, x + offset]);
  return sampleCurve(getHeight, getKnotsInRange(knots, min, max));
}

/** Returns the term's breakpoints, and each x at which its membership crosses 0 or the clipping level. */
function findImpliedSetKnots({ term, negated, strength }: ImpliedSet, min: number, max: number): number[] {
  const breakpoints = getKnotsInRange(
    SHAPES[term.shape.kind].getBreakpoints(term.shape.parameters),
    min,
    max,
  );
  const crossings = [Number.MIN_VALUE, negated ? 1 - strength : strength].flatMap((level) => {
    const reachesLevel = (x: number): boolean => term.computeDegree(x) >= level;
    return breakpoints.slice(1).flatMap((to, index) => {
      const from = breakpoints[index];
      if (reachesLevel(from) === reachesLevel(to)) return [];
      return reachesLevel(from) ? findBoundary(reachesLevel, from, to) : findBoundary(reachesLevel, to, from);
    });
  });
  return [...breakpoints, ...crossings];
}

function computeCentroid(curve: Curve): number {
  const origin = curve[0][0];
  let moment = 0;
  for (let index = 1; index < curve.length; index++)
    moment += computeSegmentMoment(curve[index - 1], curve[index], origin);
  return origin + moment / computeCurveArea(curve);
}

/**
 * Returns the smallest x at which the cumulative area under `curve` reaches `targetArea`, or NaN if it never
 * does.
 */
function findPositionOfArea(curve: Curve, targetArea: number): number {
  for (let index = 1; index < curve.length; index++) {
    const area = computeSegmentArea(curve[index - 1], curve[index]);
    if (area > 0 && area >= targetArea) {
      const [[x0, y0], [x1, y1]] = [curve[index - 1], curve[index]];
      const [areaFraction, relativeStartHeight] = [targetArea / area, (2 * y0) / (y0 + y1)];
      return (
        x0 +
        ((x1 - x0) * 2 * areaFraction) /
          (relativeStartHeight +
            Math.sqrt(relativeStartHeight ** 2 + 4 * (1 - relativeStartHeight) * areaFraction))
      );
    }
    targetArea -= area;
  }
  return NaN;
}

/**
 * Returns the x that halves the area under `curve`. If a zero-height interval separates the halves, returns
 * its midpoint.
 */
function computeBisector(curve: Curve): number {
  const halfArea = (computeCurveArea(curve) / 2) * (1 - 1e-9);
  const mirroredCurve = curve.map(([x, y]): Vertex => [-x, y]).reverse();
  return (findPositionOfArea(curve, halfArea) - findPositionOfArea(mirroredCurve, halfArea)) / 2;
}

/** Returns the intervals on which `curve` attains its maximum. */
function findMaximumIntervals(curve: Curve): [from: number, to: number][] {
  const maxHeight = curve.reduce((max, [, y]) => Math.max(max, y), 0) * (1 - 1e-9);
  const intervals: [number, number][] = [];
  curve.forEach(([x, y], index) => {
    if (y === 0 || y < maxHeight) return;
    if (index > 0 && curve[index - 1][1] >= maxHeight) intervals[intervals.length - 1][1] = x;
    else intervals.push([x, x]);
  });
  return intervals;
}

function computeMeanOfMaxima(curve: Curve): number {
  const pointWidth = 1e-7 * (curve[curve.length - 1][0] - curve[0][0]);
  let weightedSum = 0;
  let totalWidth = 0;
  for (const [from, to] of findMaximumIntervals(curve)) {
    const width = Math.max(to - from, pointWidth);
    weightedSum += (width * (from + to)) / 2;
    totalWidth += width;
  }
  return weightedSum / totalWidth;
}

/** The defuzzifiers that operate on the aggregated set. Each returns NaN for an empty set. */
export const SET_DEFUZZIFIERS: Partial<Record<Defuzzifier, (curve: Curve) => number>> = {
  centroid: computeCentroid,
  bisector: computeBisector,
  som: (curve) => findMaximumIntervals(curve).at(0)?.[0] ?? NaN,
  mom: computeMeanOfMaxima,
  first_mom: (curve) => findMaximumIntervals(curve).map(([from, to]) => (from + to) / 2)[0] ?? NaN,
  lom: (curve) => findMaximumIntervals(curve).at(-1)?.[1] ?? NaN,
};
