import type { Variable } from '../rule-base';

/**
 * Formats `value` to `digits` significant digits, without trailing zeros. Integer digits are never rounded
 * off.
 */
export function formatNumber(value: number, digits = 4): string {
  const magnitude = Math.abs(value);
  if (magnitude >= 10 ** digits && magnitude < 1e15) return String(Math.round(value));
  return String(Number(value.toPrecision(digits)));
}

/** Rounds `value` to a precision of about `span` / 10^`digits`, where `span` is the width of its range. */
export function roundForSpan(value: number, span: number, digits = 3): number {
  if (!(span > 0)) return value;
  const decimals = Math.max(0, Math.min(100, digits - Math.ceil(Math.log10(span) - 0.31)));
  return Number(value.toFixed(decimals)) + 0;
}

/** Returns the label's name, or the number rounded for the variable's range and followed by its unit. */
export function formatValue(variable: Variable, value: number): string {
  if (variable.scale !== 'numeric') return variable.terms[Math.round(value)].name;
  const rounded = roundForSpan(value, variable.max - variable.min);
  return variable.unit ? `${rounded} ${variable.unit}` : String(rounded);
}

/**
 * Formats `fraction` as a whole percentage. Values that would only round to 0% or 100% give "<1%" or ">99%".
 */
export function formatPercent(fraction: number): string {
  if (fraction > 0 && fraction < 0.005) return '<1%';
  if (fraction < 1 - 1e-12 && fraction >= 0.995) return '>99%';
  return `${Math.round(fraction * 100)}%`;
}
