// Aggregates and binary searches that JavaScript lacks. They also accept typed arrays.

export function computeSum(values: ArrayLike<number>): number {
  let total = 0;
  for (let index = 0; index < values.length; index++) total += values[index];
  return total;
}

/** Returns NaN if `values` is empty. */
export function computeMean(values: ArrayLike<number>): number {
  return computeSum(values) / values.length;
}

export function computeMeanBy<Item>(items: readonly Item[], getValue: (item: Item) => number): number {
  return items.reduce((total, item) => total + getValue(item), 0) / items.length;
}

/**
 * For an even count, returns the upper of the two middle values, so the result is always an element of
 * `values`.
 */
export function computeMedian(values: ArrayLike<number>): number {
  return Float64Array.from(values).sort()[values.length >> 1];
}

/** Returns the number of elements <= `value` in the ascending `sortedValues`, by binary search. */
export function countLessOrEqual<Value extends number | bigint>(
  sortedValues: ArrayLike<Value>,
  value: Value,
): number {
  let low = 0;
  for (let high = sortedValues.length; low < high;) {
    const middle = (low + high) >>> 1;
    if (sortedValues[middle] <= value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * Returns the number of elements < `value` in the ascending `sortedValues`, or their length if `value` is
 * NaN.
 */
export function countLessThan(sortedValues: ArrayLike<number>, value: number): number {
  let low = 0;
  for (let high = sortedValues.length; low < high;) {
    const middle = (low + high) >>> 1;
    if (sortedValues[middle] >= value) high = middle;
    else low = middle + 1;
  }
  return low;
}

const MAX_INSERTION_SORT_LENGTH = 32;

/** Sorts `items` in place, and returns it. For the short lists of a hot loop, it is faster than the built-in sort. */
export function sortShortList<Item>(items: Item[], compareItems: (a: Item, b: Item) => number): Item[] {
  if (items.length > MAX_INSERTION_SORT_LENGTH) return items.sort(compareItems);
  for (let nextIndex = 1; nextIndex < items.length; nextIndex++) {
    const item = items[nextIndex];
    let index = nextIndex;
    for (; index > 0 && compareItems(items[index - 1], item) > 0; index--) items[index] = items[index - 1];
    items[index] = item;
  }
  return items;
}
