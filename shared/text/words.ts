/**
 * Formats "a", "a and b" or "a, b and c". Beyond `maxItems`, the remaining items are replaced by their count.
 */
export function formatList(
  items: readonly string[],
  conjunction: 'and' | 'or' = 'and',
  maxItems = Infinity,
): string {
  const visibleItems =
    items.length > maxItems
      ? [...items.slice(0, maxItems - 1), `${items.length - maxItems + 1} more`]
      : items;
  if (visibleItems.length <= 1) return visibleItems.join('');
  return `${visibleItems.slice(0, -1).join(', ')} ${conjunction} ${visibleItems[visibleItems.length - 1]}`;
}

/** Formats a count with its noun: "1 rule", "2,000 rules". */
export function formatCount(count: number, singular: string, plural = `${singular}s`): string {
  return `${groupDigits(count)} ${count === 1 ? singular : plural}`;
}

/**
 * Inserts thousands separators. Avoids `toLocaleString`, whose first call takes a fifth of a short command's
 * run time.
 */
export function groupDigits(integer: number | bigint): string {
  return String(integer).replace(/\B(?=(\d{3})+$)/g, ',');
}

export function capitaliseFirstLetter(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
