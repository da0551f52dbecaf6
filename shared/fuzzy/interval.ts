import { interpolateHeight, type Curve } from './curve';

export type ComparisonOperator = '<' | '<=' | '>' | '>=';

/** A crisp interval: the values that satisfy one comparison, or a conjunction of comparisons. */
export interface Interval {
  from: number;
  to: number;
  fromOpen: boolean;
  toOpen: boolean;
}

const NEGATED_COMPARISONS: Record<ComparisonOperator, ComparisonOperator> = {
  '<': '>=',
  '<=': '>',
  '>': '<=',
  '>=': '<',
};

/** Returns the interval of all x that satisfy "x `comparison` `value`", or its complement if `negated`. */
export function createComparisonInterval(
  comparison: ComparisonOperator,
  value: number,
  negated: boolean,
): Interval {
  const operator = negated ? NEGATED_COMPARISONS[comparison] : comparison;
  return operator.startsWith('<')
    ? { from: -Infinity, to: value, fromOpen: false, toOpen: operator === '<' }
    : { from: value, to: Infinity, fromOpen: operator === '>', toOpen: false };
}

export function createClosedInterval(from: number, to: number): Interval {
  return { from, to, fromOpen: false, toOpen: false };
}

export function intersectIntervals(a: Interval, b: Interval): Interval {
  const from = Math.max(a.from, b.from);
  const to = Math.min(a.to, b.to);
  return {
    from,
    to,
    fromOpen: (a.from === from && a.fromOpen) || (b.from === from && b.fromOpen),
    toOpen: (a.to === to && a.toOpen) || (b.to === to && b.toOpen),
  };
}

export function isEmptyInterval({ from, to, fromOpen, toOpen }: Interval): boolean {
  return from > to || (from === to && (fromOpen || toOpen));
}

export function containsPoint({ from, to, fromOpen, toOpen }: Interval, x: number): boolean {
  return (fromOpen ? x > from : x >= from) && (toOpen ? x < to : x <= to);
}

/** Returns the degree to which a crisp or fuzzy `value` matches `interval`. */
export function computeIntervalMatchDegree(interval: Interval, value: number | { vertices: Curve }): number {
  return typeof value === 'number'
    ? Number(containsPoint(interval, value))
    : computeMaxHeightWithin(interval, value.vertices);
}

/** Returns the maximum height of `curve` within `interval`. */
function computeMaxHeightWithin(interval: Interval, curve: Curve): number {
  let maxHeight = 0;
  curve.forEach((vertex, index) => {
    if (containsPoint(interval, vertex[0])) maxHeight = Math.max(maxHeight, vertex[1]);
    if (index === 0) return;
    const from = Math.max(interval.from, curve[index - 1][0]);
    const to = Math.min(interval.to, vertex[0]);
    if (from > to || (from === to && (from === vertex[0] || from === curve[index - 1][0]))) return;
    maxHeight = Math.max(maxHeight, ...[from, to].map((x) => interpolateHeight(curve[index - 1], vertex, x)));
  });
  return maxHeight;
}

/**
 * Formats an interval, as in "below 90" or "at least 3 and below 7". A closed bound at `min` or `max` is
 * omitted.
 */
export function describeInterval({ from, to, fromOpen, toOpen }: Interval, min: number, max: number): string {
  const roundBound = (value: number): number => Number(value.toPrecision(10));
  if (from === to) return `exactly ${roundBound(from)}`;
  const boundTexts = [
    from > min || fromOpen ? `${fromOpen ? 'above' : 'at least'} ${roundBound(from)}` : '',
    to < max || toOpen ? `${toOpen ? 'below' : 'at most'} ${roundBound(to)}` : '',
  ];
  return boundTexts.filter(Boolean).join(' and ') || 'any value';
}
