import type { Mixture } from '../../inference/interpolation-trace';
import { clamp } from '../../math';
import { formatNumber } from '../../text/numbers';

/** Returns the weighted mean of the fired value and `interpolatedValue`, before `Mixture.bounds` apply. */
export function computeMixedValue({ firedShare, firedValue }: Mixture, interpolatedValue: number): number {
  return firedShare * firedValue + (1 - firedShare) * interpolatedValue;
}

/** Returns the mixed value, clamped to `Mixture.bounds` if there are any. */
export function computeBoundedMixedValue(mixture: Mixture, interpolatedValue: number): number {
  const value = computeMixedValue(mixture, interpolatedValue);
  return mixture.bounds ? clamp(value, ...mixture.bounds) : value;
}

/** Returns a clause that compares a weak match's `degree` with `match`, with enough digits to tell them apart. */
export function describeWeakMatch({ degree = 0, match = 0 }: Mixture): string {
  const digits = [2, 4, 6].find((count) => Number(formatNumber(degree, count)) < match) ?? 12;
  return `best match is only ${formatNumber(degree, digits)}, short of ${match}`;
}
