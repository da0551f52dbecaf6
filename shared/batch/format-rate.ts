/**
 * Formats the fraction `rate` as a percentage with one decimal. Prints 0.0% and 100.0% only for exactly 0 and
 * 1, and a dash for `null`.
 */
export function formatRate(rate: number | null): string {
  if (rate === null) return '–';
  const tenths = Math.round(rate * 1000);
  if (tenths === 0 && rate > 0) return '<0.1%';
  return tenths === 1000 && rate < 1 ? '>99.9%' : `${(tenths / 10).toFixed(1)}%`;
}
