import { findBoundary } from '../fuzzy/curve';
import { TOLERANCE } from '../math';
import type { Variable } from '../rule-base';
import { roundToFewestDigits } from '../math';
import { getNextFloat, type ValueSet } from './value-set';

/** A membership threshold. A degree passes if it exceeds `degree`, or equals it when `inclusive` is true. */
export interface AlphaLevel {
  degree: number;
  inclusive: boolean;
}

export interface MembershipProfile {
  getDegree(x: number): number;
  /**
   * Ascending values that span the variable's range. The curve crosses any level at most once between
   * adjacent knots.
   */
  knots: readonly number[];
}

/**
 * Offset from a segment's ends at which it is evaluated, as a fraction of its length, since the curve may be
 * discontinuous at a knot.
 */
const INSET_FRACTION = 1e-9;
/** A crossing within this fraction of a segment's length from a knot is snapped to the knot. */
const SNAP_FRACTION = 1e-5;

/** Returns the alpha-cut of `profile`: the values of `variable` whose degree passes the level. */
export function computeAlphaCut(
  variable: Variable,
  profile: MembershipProfile,
  { degree, inclusive }: AlphaLevel,
): ValueSet {
  const tolerance = degree > 0 ? TOLERANCE : 0;
  const passesLevel = (x: number): boolean =>
    inclusive ? profile.getDegree(x) >= degree - tolerance : profile.getDegree(x) > degree + tolerance;
  const edges: number[] = [];
  const addEdge = (edge: number, isInside: boolean): void => {
    if (isInside === (edges.length % 2 === 1)) return;
    if (edges.at(-1) === edge) edges.pop();
    else edges.push(edge);
  };

  function findCrossing(from: number, to: number, startsInside: boolean): number {
    const passesExactly = (x: number): boolean =>
      inclusive ? profile.getDegree(x) >= degree : profile.getDegree(x) > degree;
    const edge = startsInside ? findBoundary(passesExactly, from, to) : findBoundary(passesExactly, to, from);
    // Rounded so that two terms that intersect at this level get bit-identical edges.
    return roundToFewestDigits(edge, 1e-14 * Math.max(-variable.min, variable.max));
  }

  profile.knots.forEach((from, knotIndex) => {
    addEdge(from, passesLevel(from));
    if (knotIndex === profile.knots.length - 1) return addEdge(getNextFloat(from), false);
    const to = profile.knots[knotIndex + 1];
    const inset = Math.max(INSET_FRACTION * (to - from), Number.EPSILON * Math.max(-from, to));
    const [startPasses, endPasses] = [passesLevel(from + inset), passesLevel(to - inset)];
    const x = startPasses === endPasses ? to : findCrossing(from, to, startPasses);
    addEdge(getNextFloat(from), x - from <= SNAP_FRACTION * (to - from) ? endPasses : startPasses);
    if (Math.min(x - from, to - x) <= SNAP_FRACTION * (to - from)) return;
    addEdge(x, passesLevel(x));
    addEdge(getNextFloat(x), endPasses);
  });
  return edges;
}
