import { createClosedInterval, describeInterval, type Interval } from '../fuzzy/interval';
import type { Outline } from '../fuzzy/trapezoid';
import type { TermGeometry } from '../fuzzy/term-geometry';
import type { TermTable } from '../logic/dnf';

/** A declared term, or an unnamed interval: a comparison, or a part of the range that nothing else covers. */
export interface ColumnTerm {
  name: string;
  set: TermGeometry | Interval;
}

/** An input column of the decision table. Its declared terms come first, at their declared indices. */
export interface DecisionColumn {
  variable: number;
  terms: ColumnTerm[];
}

export function isInterval(set: ColumnTerm['set']): set is Interval {
  return 'from' in set;
}

export function getColumnTermTrapezoid({ set }: ColumnTerm): Outline {
  return isInterval(set) ? [set.from, set.from, set.to, set.to] : set.trapezoid;
}

export function getIntervalKey({ from, to, fromOpen, toOpen }: Interval): string {
  return `${fromOpen ? '(' : '['}${from},${to}${toOpen ? ')' : ']'}`;
}

function compareIntervals(a: Interval, b: Interval): number {
  return a.from - b.from || +a.fromOpen - +b.fromOpen || a.to - b.to || +b.toOpen - +a.toOpen;
}

function findUncoveredIntervals(coveredIntervals: readonly Interval[], min: number, max: number): Interval[] {
  const intervals: Interval[] = [];
  let remainder = createClosedInterval(min, max);
  for (const { from, to, fromOpen, toOpen } of coveredIntervals.toSorted(compareIntervals)) {
    intervals.push({ ...remainder, to: from, toOpen: !fromOpen });
    if (to > remainder.from || (to === remainder.from && !toOpen))
      remainder = { ...remainder, from: to, fromOpen: !toOpen };
  }
  return [...intervals, remainder].filter(({ from, to }) => from < to);
}

function getTermSupports(term: TermGeometry): Interval[] {
  const isOpenAt = (x: number): boolean => term.computeDegree(x) === 0;
  return term
    .getSupportIntervals()
    .map(([from, to]) => ({ from, to, fromOpen: isOpenAt(from), toOpen: isOpenAt(to) }));
}

/**
 * Creates a variable's column. If it has `comparisons` or no declared terms, the uncovered intervals of its
 * range become terms too.
 */
export function createDecisionColumn(
  variable: number,
  comparisons: readonly Interval[],
  termTable: TermTable,
): DecisionColumn {
  const { terms, min, max } = termTable.variables[variable];
  const declaredTerms = termTable.geometries[variable];
  const needsIntervals = comparisons.length > 0 || terms.length === 0;
  const uncoveredIntervals = needsIntervals
    ? findUncoveredIntervals([...comparisons, ...declaredTerms.flatMap(getTermSupports)], min, max)
    : [];
  const intervals = [...comparisons, ...uncoveredIntervals].sort(compareIntervals);
  return {
    variable,
    terms: [
      ...declaredTerms.map((set, termIndex) => ({ name: terms[termIndex].name, set })),
      ...intervals.map((set) => ({ name: describeInterval(set, min, max), set })),
    ],
  };
}
