import { computeRepresentativeValue, type Outline } from './trapezoid';
import { TOLERANCE } from '../math';

const MIN_SEPARATION_FRACTION = 0.3;

/**
 * True if two consequents don't overlap and their representative values differ by more than 30% of `span`,
 * the output's range.
 */
export function areFarApart(first: Outline, second: Outline, span: number): boolean {
  const overlap = Math.min(first[3], second[3]) - Math.max(first[0], second[0]);
  return (
    overlap <= TOLERANCE * span &&
    Math.abs(computeRepresentativeValue(first) - computeRepresentativeValue(second)) >
      MIN_SEPARATION_FRACTION * span
  );
}
