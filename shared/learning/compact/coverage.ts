import type { BinnedColumn } from './binned-column';
import { evaluatePredicate, type Predicate, type CoveredRows, type Edge } from './candidate-rule';

/**
 * Computes the rows that predicates match. The search computes thousands of coverages, so they share one
 * buffer.
 */
export class CoverageCalculator {
  private readonly fullCoverage: CoveredRows;
  private readonly buffer: CoveredRows;

  constructor(
    private readonly columns: BinnedColumn[],
    rowCount: number,
  ) {
    this.fullCoverage = {
      rows: new Int32Array(rowCount).map((_, row) => row),
      degrees: new Float64Array(rowCount).fill(1),
    };
    this.buffer = { rows: new Int32Array(rowCount), degrees: new Float64Array(rowCount) };
  }

  /** Returns the coverage of the conjunction of `predicates`, as a view that is valid until the next call. */
  computeView(predicates: readonly Predicate[]): CoveredRows {
    return predicates.reduce(
      (coverage, predicate) => this.filterCoverage(coverage, predicate),
      this.fullCoverage,
    );
  }

  /** Like `computeView`, but returns a copy that stays valid. */
  computeCopy(predicates: readonly Predicate[]): CoveredRows {
    const { rows, degrees } = this.computeView(predicates);
    return { rows: rows.slice(), degrees: degrees.slice() };
  }

  /**
   * Returns the subset of `coverage` that also satisfies `predicate`, as a view that is valid until the next
   * call.
   */
  filterCoverage(coverage: CoveredRows, predicate: Predicate): CoveredRows {
    const { values } = this.columns[predicate.input];
    const { buffer } = this;
    const matchCount =
      'edge' in predicate
        ? filterByEdge(coverage, buffer, values, predicate.edge, predicate.kind === 'above')
        : filterByCrispPredicate(coverage, buffer, values, predicate);
    return { rows: buffer.rows.subarray(0, matchCount), degrees: buffer.degrees.subarray(0, matchCount) };
  }
}

// Both loops are branchless: they write every row, and advance `matchCount` only on a match. On shuffled
// rows, a branch would be mispredicted half the time.

function filterByEdge(
  source: CoveredRows,
  destination: CoveredRows,
  values: Float64Array,
  edge: Edge,
  isRising: boolean,
): number {
  const zeroPoint = isRising ? edge.start : edge.end;
  const slope = (isRising ? 1 : -1) / (edge.end - edge.start);
  const { rows: sourceRows, degrees: sourceDegrees } = source;
  const { rows, degrees } = destination;
  let matchCount = 0;
  for (let index = 0; index < sourceRows.length; index++) {
    const row = sourceRows[index];
    const unclampedDegree = (values[row] - zeroPoint) * slope;
    rows[matchCount] = row;
    degrees[matchCount] = sourceDegrees[index] * 0.5 * (unclampedDegree + 1 - Math.abs(unclampedDegree - 1));
    matchCount += Number(unclampedDegree > 1e-9);
  }
  return matchCount;
}

function filterByCrispPredicate(
  source: CoveredRows,
  destination: CoveredRows,
  values: Float64Array,
  predicate: Predicate,
): number {
  let matchCount = 0;
  for (let index = 0; index < source.rows.length; index++) {
    destination.rows[matchCount] = source.rows[index];
    destination.degrees[matchCount] = source.degrees[index];
    matchCount += evaluatePredicate(predicate, values[source.rows[index]]);
  }
  return matchCount;
}
