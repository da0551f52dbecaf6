import { getAlphaCutEnd, getAlphaCutStart, computeRepresentativeValue } from '../../../fuzzy/trapezoid';
import type { TermGeometry } from '../../../fuzzy/term-geometry';
import type { Variable } from '../../../rule-base';
import { getColumnTermTrapezoid } from '../../../decision-table/columns';
import { computeConditionDegree, groupConditionsByColumn } from '../conditions';
import type { AtomicCondition, ConjunctiveRules } from '../../../decision-table/conjunctive-rules';
import type { OutputRules } from '../../output-rules';
import type { VariableValue } from '../../variable-values';

export interface DistanceOptions {
  /** Whether offsets and costs are measured between the edges of terms, or between their centres. */
  metric: 'edge' | 'centre';
  /** If true, a violated hard condition has infinite cost. */
  enforcesHardConditions: boolean;
}

/**
 * Returns the width of the variable's range, or 1 for an ordered variable with a single label, whose width is
 * 0.
 */
export function getVariableSpan({ min, max }: Variable): number {
  return max - min || 1;
}

/**
 * The distance from the observation to each atomic condition, as a fraction of the input's range. Arrays are
 * indexed by condition id unless stated otherwise.
 */
export class ConditionDistances {
  /**
   * Signed distances, positive if the term is above the observation. For unknown and `one of` inputs they are
   * unsigned, and the offset is 0.
   */
  readonly centreDistances: Float64Array;
  readonly edgeDistances: Float64Array;
  readonly offsets: Float64Array;
  /** (weight · distance)² in the method's metric. Infinity for a violated hard condition. */
  readonly costs: Float64Array;
  readonly centreCosts: Float64Array;
  readonly columnByCondition: Int32Array;

  /** By column: true if the value is known and the variable is numeric or ordered. */
  readonly hasPosition: boolean[];

  private readonly conditionsByColumn: AtomicCondition[][];
  private readonly conditionIdsByColumn: Int32Array[];
  private readonly hardConditionsByColumn: AtomicCondition[][];
  private readonly representativeValues: Float64Array;
  private readonly alphaCutStarts: Float64Array;
  private readonly alphaCutEnds: Float64Array;
  private readonly measuresEdges: boolean;
  private readonly lastValues: (VariableValue | undefined)[];
  private lastWeights: Float64Array | undefined;

  constructor(
    private readonly outputRules: OutputRules,
    private readonly conjunctiveRules: ConjunctiveRules,
    { metric, enforcesHardConditions }: DistanceOptions,
  ) {
    const { threshold } = outputRules.settings;
    const trapezoids = conjunctiveRules.conditions.map(({ column, term }) =>
      getColumnTermTrapezoid(conjunctiveRules.columns[column].terms[term]),
    );
    this.representativeValues = Float64Array.from(trapezoids, computeRepresentativeValue);
    this.alphaCutStarts = Float64Array.from(trapezoids, (trapezoid) =>
      getAlphaCutStart(trapezoid, threshold),
    );
    this.alphaCutEnds = Float64Array.from(trapezoids, (trapezoid) => getAlphaCutEnd(trapezoid, threshold));
    this.measuresEdges = metric === 'edge';
    this.centreDistances = new Float64Array(trapezoids.length);
    this.offsets = new Float64Array(trapezoids.length);
    this.edgeDistances = new Float64Array(trapezoids.length);
    this.centreCosts = new Float64Array(trapezoids.length);
    this.columnByCondition = Int32Array.from(conjunctiveRules.conditions, ({ column }) => column);
    this.costs = new Float64Array(trapezoids.length);
    this.conditionsByColumn = groupConditionsByColumn(conjunctiveRules);
    this.conditionIdsByColumn = this.conditionsByColumn.map((columnConditions) =>
      Int32Array.from(columnConditions, ({ id }) => id),
    );
    this.hardConditionsByColumn = this.conditionsByColumn.map((columnConditions) =>
      columnConditions.filter(({ isHard }) => isHard && enforcesHardConditions),
    );
    this.hasPosition = conjunctiveRules.columns.map(() => false);
    this.lastValues = conjunctiveRules.columns.map(() => undefined);
  }

  /** Recomputes the distances of each column whose value or `weights` array changed since the last call. */
  update(values: readonly VariableValue[], weights: Float64Array): void {
    const { columns } = this.conjunctiveRules;
    for (let columnIndex = 0; columnIndex < columns.length; columnIndex++) {
      const value = values[columns[columnIndex].variable];
      if (value === this.lastValues[columnIndex] && weights === this.lastWeights) continue;
      this.lastValues[columnIndex] = value;
      const variable = this.outputRules.ruleBase.variables[columns[columnIndex].variable];
      this.hasPosition[columnIndex] = value !== null && variable.scale !== 'nominal';
      const weight = weights[columnIndex];
      if (value !== null && this.hasPosition[columnIndex])
        this.updatePositionedColumn(columnIndex, value, getVariableSpan(variable), weight);
      else this.updateUnpositionedColumn(columnIndex, value, variable, weight);
      for (const condition of this.hardConditionsByColumn[columnIndex]) {
        if (value !== null && computeConditionDegree(this.conjunctiveRules, condition, value) === 0)
          this.costs[condition.id] = Infinity;
      }
    }
    this.lastWeights = weights;
  }

  private updatePositionedColumn(
    columnIndex: number,
    value: number | TermGeometry,
    span: number,
    weight: number,
  ): void {
    const { threshold } = this.outputRules.settings;
    const isCrisp = typeof value === 'number';
    const representativeValue = isCrisp ? value : value.representativeValue;
    const start = isCrisp ? value : getAlphaCutStart(value.trapezoid, threshold);
    const end = isCrisp ? value : getAlphaCutEnd(value.trapezoid, threshold);
    const {
      representativeValues,
      alphaCutStarts,
      alphaCutEnds,
      centreDistances,
      edgeDistances,
      offsets,
      costs,
      centreCosts,
      measuresEdges,
    } = this;
    const ids = this.conditionIdsByColumn[columnIndex];
    const inverseSpan = 1 / span;
    for (let index = 0; index < ids.length; index++) {
      const id = ids[index];
      const centreDistance = (centreDistances[id] =
        (representativeValues[id] - representativeValue) * inverseSpan);
      const edgeDistance = (edgeDistances[id] =
        (alphaCutStarts[id] > end
          ? alphaCutStarts[id] - end
          : alphaCutEnds[id] < start
            ? alphaCutEnds[id] - start
            : 0) * inverseSpan);
      const offset = (offsets[id] = measuresEdges ? edgeDistance : centreDistance);
      costs[id] = weight * weight * offset * offset;
      centreCosts[id] = weight * weight * centreDistance * centreDistance;
    }
  }

  /**
   * For a known `one of` value the distance is 0 or 1. For an unknown value it is the mean distance from the
   * condition's term to all terms.
   */
  private updateUnpositionedColumn(
    columnIndex: number,
    value: VariableValue,
    variable: Variable,
    weight: number,
  ): void {
    const { terms } = this.conjunctiveRules.columns[columnIndex];
    const representativeValues =
      value === null ? terms.map((term) => computeRepresentativeValue(getColumnTermTrapezoid(term))) : [];
    for (const { id, term } of this.conditionsByColumn[columnIndex]) {
      let distance = term === value ? 0 : 1;
      if (value === null && variable.scale === 'nominal') distance = (terms.length - 1) / terms.length;
      else if (value === null) {
        distance =
          representativeValues.reduce(
            (sum, representativeValue) => sum + Math.abs(representativeValue - representativeValues[term]),
            0,
          ) /
          terms.length /
          getVariableSpan(variable);
      }
      this.offsets[id] = 0;
      this.centreDistances[id] = this.edgeDistances[id] = distance;
      this.costs[id] = this.centreCosts[id] = (weight * distance) ** 2;
    }
  }
}
