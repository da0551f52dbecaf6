import type { TableSummary } from '../decision-table/decision-table';
import { formatPercent } from '../text/numbers';
import { groupDigits } from '../text/words';

/**
 * Formats `rowCount` in full below 1e12, and in scientific notation above, where only a few digits are
 * accurate.
 */
function formatRowCount(rowCount: number): string {
  return rowCount < 1e12 ? groupDigits(rowCount) : rowCount.toExponential(2).replace('e+', ' × 10^');
}

/**
 * Describes a decision table's row count before and after deduplication, and the uncertainty of sampled
 * weights.
 */
export function describeTableSize({ expanded, rows, exact, uncertainty }: TableSummary): string {
  const sizeText = `${formatRowCount(expanded)} ${expanded === 1 ? 'row' : 'rows'}`;
  if (exact) return `${sizeText}, ${formatRowCount(rows)} after dropping repeats.`;
  return (
    `${sizeText}, about ${formatRowCount(rows)} after dropping repeats. ` +
    `The weights were sampled, and may be out by ${formatPercent(Math.min(1, uncertainty))} of the largest.`
  );
}
