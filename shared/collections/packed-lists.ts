/** Lists of condition ids concatenated in one typed array, for the loops that run on every observation. */
export class PackedLists {
  /** List n spans `items[starts[n]]` up to, but excluding, `items[starts[n + 1]]`. */
  readonly items: Int32Array;
  readonly starts: Int32Array;

  constructor(lists: readonly (readonly number[])[]) {
    this.starts = new Int32Array(lists.length + 1);
    lists.forEach((list, listIndex) => (this.starts[listIndex + 1] = this.starts[listIndex] + list.length));
    this.items = new Int32Array(this.starts[lists.length]);
    lists.forEach((list, listIndex) => this.items.set(list, this.starts[listIndex]));
  }

  /** Returns the sum of `values[id]` over the ids in the list at `listIndex`. */
  sumValues(listIndex: number, values: Float64Array): number {
    const { items, starts } = this;
    let total = 0;
    for (let itemIndex = starts[listIndex], end = starts[listIndex + 1]; itemIndex < end; itemIndex++)
      total += values[items[itemIndex]];
    return total;
  }

  /** Returns the minimum of `values[id]` over the ids in the list at `listIndex`. */
  findMinValue(listIndex: number, values: Float64Array): number {
    const { items, starts } = this;
    let minValue = Infinity;
    for (let itemIndex = starts[listIndex], end = starts[listIndex + 1]; itemIndex < end; itemIndex++)
      minValue = Math.min(minValue, values[items[itemIndex]]);
    return minValue;
  }
}
