// The 90% range of an interpolated value.
import type { Cut, Uncertainty } from '../../interpolation-trace';
import type { TrendShift } from './shift';
import type { ConsequentStatistics } from './weighted-model';
import { clamp } from '../../../math';
import type { Variable } from '../../../rule-base';

/** The half-width of a normal distribution's central 90%, in standard deviations. */
export const HALF_WIDTH_FACTOR = 1.645;
/** The factors on the parts of the variance. They were calibrated on relations with known values. */
export const VARIANCE_FACTORS = { spread: 0.1, spreadAlone: 0.2, trend: 0.9, distance: 1.5, resolution: 0.4 };
/** At this mean distance from the blended rules, half of the trend's uncertainty applies. */
export const HALF_UNCERTAINTY_DISTANCE = 0.05;

/**
 * Returns the standard deviation of the value and its parts. `spread` is the standard deviation of the blended
 * consequents, and the other parameters are as in `Uncertainty`.
 */
export function estimateUncertainty(
  { variance, resolution }: ConsequentStatistics,
  spread: number,
  meanDistance: number,
  overhang: number,
  shift: TrendShift | undefined,
  limits: Uncertainty['limits'],
): Uncertainty {
  const trendVariance = shift
    ? shift.trend.computeVariance(shift.observedPoint, shift.observedValue) + shift.trend.misfit * variance
    : 0;
  const parts = {
    resolution: VARIANCE_FACTORS.resolution * resolution ** 2,
    spread: (shift ? VARIANCE_FACTORS.spread : VARIANCE_FACTORS.spreadAlone) * spread ** 2,
    distance: shift
      ? (VARIANCE_FACTORS.trend * trendVariance * meanDistance) / (meanDistance + HALF_UNCERTAINTY_DISTANCE)
      : VARIANCE_FACTORS.distance * variance * overhang ** 2,
  };
  return {
    parts,
    limits,
    meanDistance,
    overhang,
    consequentVariance: variance,
    trendVariance,
    halfWidth: HALF_WIDTH_FACTOR * Math.sqrt(parts.resolution + parts.spread + parts.distance),
  };
}

/** Returns the output's range, narrowed to the consequents of rules that the observation has reached or passed. */
export function findIntervalLimits({ min, max }: Variable, cuts: readonly Cut[] = []): Uncertainty['limits'] {
  const floor = cuts.findLast(({ passed, shortfall }) => passed === 1 && shortfall === 0)?.to ?? min;
  const ceiling = cuts.find(({ passed, excess }) => passed === 0 && excess === 0)?.from ?? max;
  return [clamp(floor, min, max), clamp(ceiling, min, max)];
}

/** Returns `value` ± `halfWidth`, cut off at `limits` but never short of `value`. */
export function createInterval(
  value: number,
  halfWidth: number,
  limits: Uncertainty['limits'],
): [low: number, high: number] {
  return [
    Math.min(value, Math.max(limits[0], value - halfWidth)),
    Math.max(value, Math.min(limits[1], value + halfWidth)),
  ];
}
