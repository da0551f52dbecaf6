import { describe, expect, it } from 'vitest';
import { ROW_HEIGHT, scrollTopToRow, rowToScrollTop, computeScrollRange } from './grid-scroll';

const TEN_ROWS_HEIGHT = 10 * ROW_HEIGHT;

describe('grid scrolling', () => {
  it('maps each row to ROW_HEIGHT pixels when uncompressed', () => {
    const range = computeScrollRange(1000n, TEN_ROWS_HEIGHT);
    expect(range).toMatchObject({ isCompressed: false, maxTopRow: 990n });
    expect(scrollTopToRow(range, 7.5 * ROW_HEIGHT)).toBe(7n);
    expect(rowToScrollTop(range, 7n)).toBe(7 * ROW_HEIGHT);
  });

  it.each([5_000_000n, 10n ** 21n + 1n, 10n ** 400n])(
    'maps the start, middle and end of a compressed scroll range',
    (rowCount) => {
      const range = computeScrollRange(rowCount, TEN_ROWS_HEIGHT);
      expect(scrollTopToRow(range, 0)).toBe(0n);
      expect(scrollTopToRow(range, range.maxScrollTop / 2)).toBe((rowCount - 10n) / 2n);
      expect(scrollTopToRow(range, range.maxScrollTop - 0.4)).toBe(rowCount - 10n);
      expect(rowToScrollTop(range, rowCount - 10n)).toBe(range.maxScrollTop);
    },
  );

  it('has no scroll range when the grid is shorter than its viewport', () => {
    expect(computeScrollRange(0n, TEN_ROWS_HEIGHT)).toMatchObject({ maxTopRow: 0n, maxScrollTop: 0 });
  });
});
