/** Absolute tolerance for floating-point equality. */
export const TOLERANCE = 1e-12;

/** Limits `value` to [`low`, `high`]. NaN stays NaN. */
export function clamp(value: number, low: number, high: number): number {
  return value < low ? low : value > high ? high : value;
}

/**
 * Returns the number with the fewest significant digits in [`low`, `high`]. Ties go to the one nearest to
 * `preferred`.
 */
export function findRoundestNumber(low: number, high: number, preferred = (low + high) / 2): number {
  if (low <= 0 && high >= 0) return 0;
  const firstPower = Math.ceil(Math.log10(Math.max(Math.abs(low), Math.abs(high))));
  for (let power = firstPower; power > firstPower - 15; power--) {
    for (const digit of [5, 1]) {
      const step = digit * 10 ** power;
      const lowerMultiple = Math.floor(preferred / step);
      const candidates = [lowerMultiple, lowerMultiple + 1]
        .map((multiple) => Number(`${multiple * digit}e${power}`))
        .filter((value) => value >= low && value <= high);
      if (candidates.length > 0)
        return candidates.sort((a, b) => Math.abs(a - preferred) - Math.abs(b - preferred))[0];
    }
  }
  return preferred;
}

/** Returns the roundest number within `tolerance` of `value`, so that users can read and retype it. */
export function roundToFewestDigits(value: number, tolerance: number): number {
  return findRoundestNumber(value - tolerance, value + tolerance, value);
}
