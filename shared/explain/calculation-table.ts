import type { Outline } from '../fuzzy/trapezoid';
import { formatNumber } from '../text/numbers';

export const REPRESENTATIVE_VALUE_TEXT =
  'The representative value of an outline (a, b, c, d) is (a + (b + c) ÷ 2 + d) ÷ 3; in a triangle, b and c are the same.';
export const NEAREST_LABEL_TEXT = 'The nearest label is taken, counting from 0.';

/** One step of a conclusion's calculation, formatted for display. */
export interface CalculationTable {
  title: string;
  /** Describes how the table's values are computed, and the result that follows from them. */
  text: string;
  header: string[];
  rows: string[][];
}

/**
 * Formats `value` with enough digits to repeat the calculation. A magnitude below 1e-13 is rounding error,
 * and is formatted as 0.
 */
export function formatCalculationValue(value: number): string {
  if (Math.abs(value) < 1e-13) return '0';
  return Math.abs(value) < 1e-4 ? value.toExponential(2) : formatNumber(value, 6);
}

/** Formats a trapezoid's vertices: four in general, three for a triangle, and one for a crisp number. */
export function formatTrapezoid([a, b, c, d]: Outline): string {
  const [start, coreStart, coreEnd, end] = [a, b, c, d].map(formatCalculationValue);
  if (start === end) return start;
  return `(${(coreStart === coreEnd ? [start, coreStart, end] : [start, coreStart, coreEnd, end]).join(', ')})`;
}
