import { isInterval } from '../../../decision-table/columns';
import type { ConjunctiveRule, ConjunctiveRules } from '../../../decision-table/conjunctive-rules';
import { toCrispValue, type VariableValue } from '../../variable-values';
import { computeConditionDegree } from '../conditions';
import type { Axis, RuleGeometry } from './axes';
import type { TermScale } from './term-scale';

/** Moves a position off the open end of a comparison, so that it lies strictly outside the core. */
const OPEN_END_OFFSET = 1e-9;

/** Where an observation lies relative to each condition. Arrays are by condition id unless stated otherwise. */
export class ConditionOffsets {
  /** By axis: the position in steps, or a `one of` label's index. NaN if the input is unknown. */
  readonly positions: Float64Array;
  /**
   * The signed distance to the condition's core, as a fraction of the axis's `stepCount`; positive if the core is
   * above. 0 for an unknown or `one of` input.
   */
  readonly offsets: Float64Array;
  /** (axis weight · distance)². Infinity for a violated hard condition. */
  readonly costs: Float64Array;
  /**
   * The same, counting only how far the observation falls short of the condition in the declared direction, and
   * only how far it exceeds it. Both equal `costs` on an axis without a direction.
   */
  readonly shortfallCosts: Float64Array;
  readonly excessCosts: Float64Array;
  private readonly hardConditionIds: number[][];
  private readonly hasDirections: boolean;

  constructor(
    private readonly conjunctiveRules: ConjunctiveRules,
    private readonly geometry: RuleGeometry,
  ) {
    const { conditions } = conjunctiveRules;
    this.positions = new Float64Array(geometry.axes.length);
    this.offsets = new Float64Array(conditions.length);
    this.costs = new Float64Array(conditions.length);
    this.shortfallCosts = new Float64Array(conditions.length);
    this.excessCosts = new Float64Array(conditions.length);
    this.hardConditionIds = geometry.axes.map(({ conditionIds }) =>
      conditionIds.filter((id) => conditions[id].isHard),
    );
    this.hasDirections = geometry.axes.some(({ direction }) => direction !== 0);
  }

  /** Measures from `values`, taking a fuzzy value at its representative value. `weights` is indexed by axis. */
  update(values: readonly VariableValue[], weights: Float64Array): void {
    const { conjunctiveRules, positions, offsets, costs } = this;
    const { axes, coreStarts, coreEnds } = this.geometry;
    for (let axisIndex = 0; axisIndex < axes.length; axisIndex++) {
      const axis = axes[axisIndex];
      const { scale, conditionIds } = axis;
      const value = values[axis.variable];
      const weight = weights[axisIndex];
      const x = value === null ? NaN : toCrispValue(value);
      const position = (positions[axisIndex] = scale && value !== null ? scale.getPosition(x) : x);
      const inverseStepCount = scale ? 1 / scale.stepCount : 0;
      for (let index = 0; index < conditionIds.length; index++) {
        const id = conditionIds[index];
        const start = coreStarts[id];
        const end = coreEnds[id];
        const steps = position < start ? start - position : position > end ? end - position : 0;
        const offset = (offsets[id] = steps * inverseStepCount);
        costs[id] = (weight * (value === null ? this.computeMeanDistance(axis, id) : offset)) ** 2;
      }
      for (const id of this.hardConditionIds[axisIndex]) {
        if (
          value !== null &&
          computeConditionDegree(conjunctiveRules, conjunctiveRules.conditions[id], value) === 0
        )
          costs[id] = Infinity;
      }
      if (this.hasDirections) this.updateDirectedCosts(axis, x, position, weight);
    }
  }

  /** Returns the mean distance from an unknown input to the condition, over all of the input's positions. */
  computeMeanDistance({ scale, column }: Axis, id: number): number {
    if (!scale) return 1 - 1 / this.conjunctiveRules.columns[column].terms.length;
    const below = scale.clampPosition(this.geometry.coreStarts[id]) / scale.stepCount;
    const above =
      (scale.clampPosition(Infinity) - scale.clampPosition(this.geometry.coreEnds[id])) / scale.stepCount;
    return (below ** 2 + above ** 2) / 2;
  }

  /** Returns the rule's weighted distance to the middles of its cores. `weights` is indexed by axis. */
  computeCentreDistance({ conditions }: ConjunctiveRule, weights: Float64Array): number {
    const { axes, coreStarts, coreEnds } = this.geometry;
    return Math.hypot(
      ...conditions.map(({ id, column }) => {
        const axisIndex = axes.findIndex((axis) => axis.column === column);
        const { scale } = axes[axisIndex];
        if (!scale) return 0;
        const centre = scale.getCentre(coreStarts[id], coreEnds[id]);
        return (
          (weights[axisIndex] * (centre - scale.clampPosition(this.positions[axisIndex]))) /
            scale.stepCount || 0
        );
      }),
    );
  }

  private updateDirectedCosts(axis: Axis, x: number, position: number, weight: number): void {
    const { scale, direction, conditionIds } = axis;
    for (const id of conditionIds) {
      if (!scale || direction === 0 || Number.isNaN(x))
        this.shortfallCosts[id] = this.excessCosts[id] = this.costs[id];
      else this.splitCost(axis, scale, id, this.moveOffOpenEnd(id, x, position), weight);
    }
  }

  private moveOffOpenEnd(id: number, x: number, position: number): number {
    if (this.costs[id] < Infinity || this.offsets[id] !== 0) return position;
    const { column, term } = this.conjunctiveRules.conditions[id];
    const { set } = this.conjunctiveRules.columns[column].terms[term];
    return position + (isInterval(set) && x <= set.from ? -OPEN_END_OFFSET : OPEN_END_OFFSET);
  }

  /** A violated hard condition still bounds the value from the side that the observation has passed. */
  private splitCost(
    { direction, pivot }: Axis,
    scale: TermScale,
    id: number,
    position: number,
    weight: number,
  ): void {
    const start = this.geometry.coreStarts[id];
    const end = this.geometry.coreEnds[id];
    let lesser = Math.max(0, start - position);
    let greater = Math.max(0, position - end);
    if (pivot) {
      const upward = Math.max(position, pivot[1]);
      const downward = Math.min(position, pivot[0]);
      lesser = Math.max(0, start - upward) + Math.max(0, downward - end);
      greater =
        (position > pivot[1] ? Math.max(0, position - Math.max(end, pivot[1])) : 0) +
        (position < pivot[0] ? Math.max(0, Math.min(start, pivot[0]) - position) : 0);
    }
    const factor = this.costs[id] < Infinity ? weight / scale.stepCount : Infinity;
    const shortfall = direction > 0 ? lesser : greater;
    const excess = direction > 0 ? greater : lesser;
    this.shortfallCosts[id] = shortfall > 0 ? (factor * shortfall) ** 2 : 0;
    this.excessCosts[id] = excess > 0 ? (factor * excess) ** 2 : 0;
  }
}
