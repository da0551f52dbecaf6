import { sampleIndex, type Random } from '../../random';
import type { BinnedColumn } from './binned-column';
import { evaluatePredicate, type Predicate, type CoveredRows, type Edge } from './candidate-rule';
import { MAX_EDGES } from './edges';
import { EDGE_COMPLEXITY } from './complexity';

/**
 * Above this many cells (rows × inputs), a predicate is selected on a sample of the rows, and then evaluated
 * on all rows.
 */
const MAX_CELLS = 30_000;
const MIN_SAMPLE_SIZE = 500;

/** Per-row coefficients: a row that a rule matches to degree μ gains about `linear` · μ + `square` · μ². */
export interface GainCurves {
  linear: Float64Array;
  square: Float64Array;
}

/** Constraints on the predicate search. Reusing one of `edges` has no penalty, and a new edge has one. */
export interface PredicateSearchSpace {
  edges: Edge[][];
  /** See `RuleObjective.getComplexityPenalty`. */
  complexityPenalty: number;
  /** If set, only predicates with a degree of at least 0.5 on this row are considered. */
  seedRow?: number;
}

/** Finds the predicate that gives the greatest gain when added to a rule. */
export class PredicateFinder {
  /** The sampled rows with a non-zero gain. `rowLinear` and `rowSquare` hold their gain coefficients. */
  private readonly sampledRows: Int32Array;
  private sampleCount = 0;
  private readonly rowLinear: Float64Array;
  private readonly rowSquare: Float64Array;
  private readonly binLinear: Float64Array;
  private readonly binSquare: Float64Array;
  /** Prefix sums: the total gain of the bins before each index. */
  private readonly cumulativeGains: Float64Array;
  private bestPredicate: Predicate | undefined;
  private bestGain = -Infinity;
  private seedRow: number | undefined;

  constructor(
    private readonly columns: BinnedColumn[],
    private readonly random: Random,
  ) {
    const sampleSize = Math.max(MIN_SAMPLE_SIZE, Math.round(MAX_CELLS / columns.length));
    this.sampledRows = new Int32Array(sampleSize);
    const binCount = columns.reduce((max, column) => Math.max(max, column.centres.length), 0) + 1;
    this.rowLinear = new Float64Array(sampleSize);
    this.rowSquare = new Float64Array(sampleSize);
    this.binLinear = new Float64Array(binCount);
    this.binSquare = new Float64Array(binCount);
    this.cumulativeGains = new Float64Array(binCount);
  }

  /**
   * Returns the best predicate to add to the rule with `coverage`, or undefined if none increases the gain.
   * With `balanceGains`, negative gains are scaled down to the total of the positive gains. Otherwise a rule
   * that needs several predicates for a net gain would first shrink to an empty coverage.
   */
  findBestPredicate(
    coverage: CoveredRows,
    curves: GainCurves,
    searchSpace: PredicateSearchSpace,
    balanceGains: boolean,
  ): Predicate | undefined {
    const currentGain = this.sampleRowGains(coverage, curves, balanceGains);
    this.bestPredicate = undefined;
    this.bestGain = currentGain;
    this.seedRow = searchSpace.seedRow;
    this.columns.forEach((column, input) => {
      this.accumulateBinGains(column);
      const binCount = column.centres.length;
      if (column.scale === 'numeric') {
        for (const edge of searchSpace.edges[input]) this.considerEdge(input, edge, 0);
        if (searchSpace.edges[input].length < MAX_EDGES) {
          for (const edge of column.candidateEdges)
            this.considerEdge(input, edge, searchSpace.complexityPenalty * EDGE_COMPLEXITY);
        }
      } else this.considerLabels(input);
      const unknownGain = this.binLinear[binCount] + this.binSquare[binCount];
      if (unknownGain > 0) this.considerPredicate({ kind: 'unknown', input }, unknownGain);
    });
    return this.bestPredicate;
  }

  /** Samples the covered rows, and returns their total gain with no predicate added. */
  private sampleRowGains(
    { rows, degrees }: CoveredRows,
    { linear, square }: GainCurves,
    balanceGains: boolean,
  ): number {
    const { rowLinear, rowSquare, sampledRows } = this;
    let sampleCount = 0;
    let visitedCount = 0;
    let netGain = 0;
    let absoluteGain = 0;
    // The rows are already shuffled, so any contiguous range is an unbiased sample.
    for (
      let index = sampleIndex(this.random, rows.length);
      visitedCount < rows.length && sampleCount < sampledRows.length;
      visitedCount++
    ) {
      const row = rows[index];
      const gain = (linear[row] + square[row] * degrees[index]) * degrees[index];
      sampledRows[sampleCount] = row;
      rowLinear[sampleCount] = linear[row] * degrees[index];
      rowSquare[sampleCount] = gain - rowLinear[sampleCount];
      sampleCount += Number(gain !== 0);
      netGain += gain;
      absoluteGain += Math.abs(gain);
      if (++index === rows.length) index = 0;
    }
    this.sampleCount = sampleCount;
    const scale = rows.length / Math.max(1, visitedCount);
    const discount = balanceGains && netGain < 0 ? (absoluteGain + netGain) / (absoluteGain - netGain) : 1;
    for (let index = 0; index < sampleCount; index++) {
      const factor = scale * (1 - Number(rowLinear[index] + rowSquare[index] < 0) * (1 - discount));
      rowLinear[index] *= factor;
      rowSquare[index] *= factor;
    }
    return discount < 1 ? 0 : scale * netGain;
  }

  private accumulateBinGains({ bins, centres }: BinnedColumn): void {
    const { binLinear, binSquare, cumulativeGains, sampledRows, sampleCount, rowLinear, rowSquare } = this;
    for (let bin = 0; bin <= centres.length; bin++) binLinear[bin] = binSquare[bin] = 0;
    for (let index = 0; index < sampleCount; index++) {
      const bin = bins[sampledRows[index]];
      binLinear[bin] += rowLinear[index];
      binSquare[bin] += rowSquare[index];
    }
    for (let bin = 0; bin < centres.length; bin++)
      cumulativeGains[bin + 1] = cumulativeGains[bin] + binLinear[bin] + binSquare[bin];
  }

  /** Considers the `above` and `below` predicates on `edge`, with `penalty` subtracted from each gain. */
  private considerEdge(input: number, edge: Edge, penalty: number): void {
    const { centres } = this.columns[input];
    const { binLinear, binSquare, cumulativeGains } = this;
    const { start, end } = edge;
    let bin = 0;
    while (bin < centres.length && centres[bin] <= start) bin++;
    let belowGain = cumulativeGains[bin] - penalty;
    let aboveGain = -penalty;
    for (const slope = 1 / (end - start); bin < centres.length && centres[bin] < end; bin++) {
      const degree = (centres[bin] - start) * slope;
      aboveGain += degree * (binLinear[bin] + degree * binSquare[bin]);
      belowGain += (1 - degree) * (binLinear[bin] + (1 - degree) * binSquare[bin]);
    }
    aboveGain += cumulativeGains[centres.length] - cumulativeGains[bin];
    // A candidate edge is copied, because tuning mutates edges.
    if (aboveGain > this.bestGain)
      this.considerPredicate(
        { kind: 'above', input, edge: this.copyIfCandidateEdge(input, edge) },
        aboveGain,
      );
    if (belowGain > this.bestGain)
      this.considerPredicate(
        { kind: 'below', input, edge: this.copyIfCandidateEdge(input, edge) },
        belowGain,
      );
  }

  private copyIfCandidateEdge(input: number, edge: Edge): Edge {
    return this.columns[input].candidateEdges.includes(edge) ? { ...edge } : edge;
  }

  private considerLabels(input: number): void {
    const { labels, scale } = this.columns[input];
    const { cumulativeGains } = this;
    const knownGain = cumulativeGains[labels.length];
    for (let label = 0; label < labels.length; label++) {
      const gain = cumulativeGains[label + 1] - cumulativeGains[label];
      this.considerPredicate({ kind: 'is', input, label }, gain);
      if (labels.length > 2) this.considerPredicate({ kind: 'is not', input, label }, knownGain - gain);
      if (scale !== 'ordered' || label === 0 || label === labels.length - 1) continue;
      this.considerPredicate({ kind: 'from', input, label }, knownGain - cumulativeGains[label]);
      this.considerPredicate({ kind: 'up to', input, label }, cumulativeGains[label + 1]);
    }
  }

  /**
   * Records `predicate` as the best if `gain` exceeds `bestGain` and the seed row, if any, satisfies the
   * predicate.
   */
  private considerPredicate(predicate: Predicate, gain: number): void {
    if (gain <= this.bestGain + 1e-9) return;
    if (
      this.seedRow !== undefined &&
      evaluatePredicate(predicate, this.columns[predicate.input].values[this.seedRow]) < 0.5
    )
      return;
    this.bestPredicate = predicate;
    this.bestGain = gain;
  }
}
