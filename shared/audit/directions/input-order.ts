// The partial order that a direction defines on its input's values.
import { getKnownDomain } from '../../regions/domain';
import {
  getNextFloat,
  hasIntersection,
  intersectValueSets,
  unionValueSets,
  type ValueSet,
} from '../../regions/value-set';
import type { Direction } from '../../rule-base';
import type { OutputAuditContext } from '../audit-context';

/** A part of the input's domain on which the output is monotone: rising if `sign` is 1, falling if it is −1. */
export interface MonotoneSegment {
  values: ValueSet;
  sign: 1 | -1;
}

/** Returns the whole domain, or for `away from` the two sides of the term, each including the term's core. */
export function getMonotoneSegments(
  { ruleBase, regionBuilder }: OutputAuditContext,
  { input, trend, awayFrom }: Direction,
): MonotoneSegment[] {
  const variable = ruleBase.variables[input];
  const [start, end] = getKnownDomain(variable);
  const sign = trend === 'rises' ? 1 : -1;
  if (awayFrom === undefined) return [{ values: [start, end], sign }];
  const [, coreStart, coreEnd] = regionBuilder.termGeometries[input][awayFrom].trapezoid;
  const segments: MonotoneSegment[] = [
    {
      values: [start, variable.scale === 'numeric' ? getNextFloat(coreEnd) : coreEnd + 1],
      sign: sign > 0 ? -1 : 1,
    },
    { values: [coreStart, end], sign },
  ];
  return segments.filter(({ values }) => values[0] < values[1]);
}

/** Returns the values at which the output must be at least as high as at some value in `values`. */
export function computeUpperSet(segments: readonly MonotoneSegment[], values: ValueSet): ValueSet {
  const upperSets = segments.map((segment) => {
    const edges = intersectValueSets(values, segment.values);
    if (edges.length === 0) return [];
    return segment.sign > 0 ? [edges[0], segment.values[1]] : [segment.values[0], edges[edges.length - 1]];
  });
  return unionValueSets([values, ...upperSets]);
}

/**
 * True if a move within `segment` that must not lower the output can lead from a value in `from` to one in `to`,
 * and leave `from` or enter `to` as it does.
 */
export function canAscend({ values, sign }: MonotoneSegment, from: ValueSet, to: ValueSet): boolean {
  const [left, right] = (sign > 0 ? [from, to] : [to, from]).map((set) => intersectValueSets(set, values));
  if (left.length === 0 || right.length === 0) return false;
  const [leftEnd, rightEnd] = [left[left.length - 1], right[right.length - 1]];
  return hasIntersection(left, right) ? left[0] < right[0] || leftEnd < rightEnd : left[0] < rightEnd;
}
