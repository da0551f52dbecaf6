import type { Variable } from '../../rule-base';
import type { Conclusion } from '../conclusion';

/** A number differs significantly if it moves by more than this fraction of the output's range. */
const SIGNIFICANT_CHANGE_FRACTION = 0.05;

/** A value, with the range or the other labels that are plausible for it. */
export type Estimate = Pick<Conclusion, 'value' | 'interval' | 'alternatives'>;

export function hasEstimate({ interval, alternatives }: Estimate): boolean {
  return interval !== undefined || alternatives !== undefined;
}

/** Extends the `interval` or the `alternatives` of `conclusion`, in place, to include those of `samples`. */
export function includeSamples(conclusion: Estimate, output: Variable, samples: readonly Estimate[]): void {
  const values = [conclusion, ...samples].flatMap(({ value, interval = [], alternatives = [] }) =>
    value === null || Number.isNaN(value) ? [] : [value, ...interval, ...alternatives],
  );
  if (output.scale === 'nominal')
    conclusion.alternatives = [...new Set(values)].filter((label) => label !== conclusion.value);
  else conclusion.interval = [Math.min(...values), Math.max(...values)];
}

/**
 * Returns the change from `value` to `alternative` as a multiple of the largest insignificant one. It is infinite for
 * another label, or for an undecided `alternative`.
 */
export function measureChange(
  { scale, min, max }: Variable,
  value: number,
  alternative: number | null,
): number {
  if (alternative === value) return 0;
  if (alternative === null || scale !== 'numeric') return Infinity;
  return Math.abs(alternative - value) / (SIGNIFICANT_CHANGE_FRACTION * (max - min));
}
