// Moves the blend from the intermediate rule's position to the observation, along the trend.
import type { ConjunctiveRules } from '../../../decision-table/conjunctive-rules';
import type { Axis } from './axes';
import type { Blend } from './blend';
import type { ConditionOffsets } from './offsets';
import type { Trend } from './trend/trend';
import { computeFeature } from './trend/features';
import { computeSum } from '../../../collections/arrays';

/** At this distance from the intermediate rule, the value is halfway between its blend and the trend. */
export const HALF_PULL_DISTANCE = 0.03;
/** The trend's effect is divided by 1 + this × the fraction of variance that it leaves unexplained. */
const MISFIT_PENALTY = 2;

export interface TrendShift {
  trend: Trend;
  /** The trend's coordinates, and its value, at the observation and at the intermediate rule. */
  observedPoint: number[];
  intermediatePoint: number[];
  observedValue: number;
  intermediateValue: number;
  /** From 0 to 1: the factor on everything that the trend adds. */
  trust: number;
  /** From 0 to 1: how much of the difference between the trend and the blend, at the intermediate rule, is added. */
  pull: number;
  amount: number;
}

/** Returns Σ share · offset for each column: where the intermediate rule lies, relative to the observation. */
export function computeResiduals(
  { columns, rules }: ConjunctiveRules,
  { offsets }: ConditionOffsets,
  blend: Blend,
): number[] {
  const residuals = columns.map(() => 0);
  for (const { conjunctiveIndex, share } of blend.rules)
    for (const { id, column } of rules[conjunctiveIndex].conditions) residuals[column] += share * offsets[id];
  return residuals;
}

/** Returns the weighted length of `residuals`. `distanceWeights` is indexed by axis. */
export function computeResidualDistance(
  axes: readonly Axis[],
  residuals: readonly number[],
  distanceWeights: Float64Array,
): number {
  let sum = 0;
  for (let index = 0; index < axes.length; index++)
    sum += (distanceWeights[index] * residuals[axes[index].column]) ** 2;
  return Math.sqrt(sum);
}

/** `positions` are the observation's, by axis. */
export function computeTrendShift(
  trend: Trend,
  axes: readonly Axis[],
  positions: Float64Array,
  residuals: readonly number[],
  blendValue: number,
  pull: number,
): TrendShift {
  const { space } = trend;
  const intermediatePositions = axes.map(
    ({ scale, column }, index) => positions[index] + (scale ? residuals[column] * scale.stepCount : 0),
  );
  const observedPoint = space.createPoint(positions);
  const intermediatePoint = space.createPoint(intermediatePositions);
  const observedValue = trend.computeValue(observedPoint);
  const intermediateValue = trend.computeValue(intermediatePoint);
  const trust = 1 / (1 + MISFIT_PENALTY * trend.misfit);
  const amount = trust * (observedValue - intermediateValue + pull * (intermediateValue - blendValue));
  return { trend, observedPoint, intermediatePoint, observedValue, intermediateValue, trust, pull, amount };
}

/**
 * Splits trust · (trend at the observation − trend at the intermediate rule) by axis. A product's change is split
 * exactly, as each coordinate's change times the other's mean.
 */
export function splitShiftByAxis(shift: TrendShift, axisCount: number): number[] {
  const { trend, observedPoint, intermediatePoint } = shift;
  const { coordinates } = trend.space;
  const changes = Array.from({ length: axisCount }, () => 0);
  for (const term of trend.terms) {
    const {
      kind,
      coefficient,
      coordinates: [first, second],
    } = term;
    if (kind !== 'product') {
      changes[coordinates[first].axisIndex] +=
        coefficient * (computeFeature(term, observedPoint) - computeFeature(term, intermediatePoint));
      continue;
    }
    for (const [moving, other] of [
      [first, second],
      [second, first],
    ]) {
      const change =
        ((observedPoint[moving] - intermediatePoint[moving]) *
          (observedPoint[other] + intermediatePoint[other])) /
        2;
      changes[coordinates[moving].axisIndex] += coefficient * (change || 0);
    }
  }
  const totalChange = computeSum(changes);
  const linkSlope =
    Math.abs(totalChange) > 1e-9
      ? (shift.observedValue - shift.intermediateValue) / totalChange
      : trend.computeLinkSlope(shift.observedValue);
  return changes.map((change) => shift.trust * linkSlope * change);
}
