import type { BinnedColumn } from './binned-column';
import {
  evaluatePredicate,
  MAX_PREDICATES,
  type Predicate,
  type CandidateRule,
  type Edge,
} from './candidate-rule';
import type { RuleObjective, RowGradientBuffers } from './objective';
import { AdamOptimiser } from './adam';

/**
 * Computes the loss gradient for a mini-batch. The rules are stored in flat arrays, because this loop
 * dominates the learning time.
 */
export class GradientPass {
  readonly weightOptimiser: AdamOptimiser;
  readonly conclusionOptimiser: AdamOptimiser;
  readonly startOptimiser: AdamOptimiser;
  readonly endOptimiser: AdamOptimiser;
  /**
   * The current row's degrees: above and below each edge, then the crisp predicates, then a 1 that pads short
   * rules.
   */
  private readonly degrees: Float64Array;
  private readonly degreeIndices: Int32Array;
  private readonly crispPredicates: Predicate[];
  private readonly edgeValues: Float64Array[];
  private readonly buffers: RowGradientBuffers;
  private readonly ruleWeights: Float64Array;
  private readonly edgeStarts: Float64Array;
  private readonly edgeSlopes: Float64Array;

  constructor(
    private readonly candidates: CandidateRule[],
    private readonly columns: BinnedColumn[],
    private readonly edges: Edge[],
    edgeColumns: BinnedColumn[],
    private readonly objective: RuleObjective,
  ) {
    this.weightOptimiser = new AdamOptimiser(candidates.length);
    this.conclusionOptimiser = new AdamOptimiser(candidates.length);
    this.startOptimiser = new AdamOptimiser(edges.length);
    this.endOptimiser = new AdamOptimiser(edges.length);
    this.edgeValues = edgeColumns.map((column) => column.values);
    this.crispPredicates = candidates.flatMap(({ predicates }) =>
      predicates.filter((predicate) => !('edge' in predicate)),
    );
    this.degrees = new Float64Array(2 * edges.length + this.crispPredicates.length + 1).fill(1);
    this.degreeIndices = new Int32Array(MAX_PREDICATES * candidates.length).fill(this.degrees.length - 1);
    candidates.forEach(({ predicates }, ruleIndex) => {
      const degreeIndices = predicates.map((predicate) =>
        'edge' in predicate
          ? 2 * edges.indexOf(predicate.edge) + Number(predicate.kind === 'below')
          : 2 * edges.length + this.crispPredicates.indexOf(predicate),
      );
      this.degreeIndices.set(degreeIndices, MAX_PREDICATES * ruleIndex);
    });
    this.ruleWeights = new Float64Array(candidates.length);
    this.edgeStarts = new Float64Array(edges.length);
    this.edgeSlopes = new Float64Array(edges.length);
    this.buffers = {
      strengths: new Float64Array(candidates.length),
      conclusions: new Float64Array(candidates.length),
      strengthGradients: new Float64Array(candidates.length),
      conclusionGradients: this.conclusionOptimiser.gradients,
    };
  }

  /**
   * Accumulates the loss gradients over `batchSize` rows from `firstRow`, wrapping around after the last row.
   */
  accumulateGradients(firstRow: number, batchSize: number): void {
    this.candidates.forEach(({ weight, conclusion }, ruleIndex) => {
      this.ruleWeights[ruleIndex] = weight;
      this.buffers.conclusions[ruleIndex] = conclusion;
    });
    this.edges.forEach(({ start, end }, edgeIndex) => {
      this.edgeStarts[edgeIndex] = start;
      this.edgeSlopes[edgeIndex] = 1 / (end - start);
    });
    const rowCount = this.columns[0].values.length;
    for (let offset = 0; offset < batchSize; offset++) {
      const row = (firstRow + offset) % rowCount;
      this.runForwardPass(row);
      this.objective.computeRowGradients(row, this.buffers);
      this.runBackwardPass();
    }
  }

  private runForwardPass(row: number): void {
    const { degrees, degreeIndices, edgeValues, edgeStarts, edgeSlopes, crispPredicates, ruleWeights } = this;
    const { strengths } = this.buffers;
    for (let edgeIndex = 0; edgeIndex < edgeStarts.length; edgeIndex++) {
      const unclampedDegree = (edgeValues[edgeIndex][row] - edgeStarts[edgeIndex]) * edgeSlopes[edgeIndex];
      if (Number.isNaN(unclampedDegree)) degrees[2 * edgeIndex] = degrees[2 * edgeIndex + 1] = 0;
      else {
        const above = 0.5 * (Math.abs(unclampedDegree) - Math.abs(unclampedDegree - 1) + 1);
        degrees[2 * edgeIndex] = above;
        degrees[2 * edgeIndex + 1] = 1 - above;
      }
    }
    for (let index = 0; index < crispPredicates.length; index++) {
      degrees[2 * edgeStarts.length + index] = evaluatePredicate(
        crispPredicates[index],
        this.columns[crispPredicates[index].input].values[row],
      );
    }
    for (let ruleIndex = 0, offset = 0; ruleIndex < strengths.length; ruleIndex++, offset += MAX_PREDICATES) {
      const firstPair = degrees[degreeIndices[offset]] * degrees[degreeIndices[offset + 1]];
      strengths[ruleIndex] =
        ruleWeights[ruleIndex] *
        firstPair *
        degrees[degreeIndices[offset + 2]] *
        degrees[degreeIndices[offset + 3]];
    }
  }

  private runBackwardPass(): void {
    const { degrees, degreeIndices, edgeSlopes } = this;
    const { strengthGradients, strengths } = this.buffers;
    const [startGradients, endGradients] = [this.startOptimiser.gradients, this.endOptimiser.gradients];
    for (let ruleIndex = 0; ruleIndex < strengthGradients.length; ruleIndex++) {
      const gradient = strengthGradients[ruleIndex];
      if (gradient === 0 || strengths[ruleIndex] < 1e-9) continue;
      this.weightOptimiser.gradients[ruleIndex] += gradient;
      for (let index = MAX_PREDICATES * ruleIndex; index < MAX_PREDICATES * (ruleIndex + 1); index++) {
        const degreeIndex = degreeIndices[index];
        const degree = degrees[degreeIndex];
        if (degree > 1 - 1e-9) continue;
        const edgeIndex = degreeIndex >> 1;
        const topGradient = gradient * edgeSlopes[edgeIndex];
        const bottomGradient = (topGradient * (1 - degree)) / degree;
        startGradients[edgeIndex] += degreeIndex & 1 ? topGradient : -bottomGradient;
        endGradients[edgeIndex] += degreeIndex & 1 ? bottomGradient : -topGradient;
      }
    }
  }
}
