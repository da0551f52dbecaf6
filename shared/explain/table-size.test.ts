import { expect, test } from 'vitest';
import type { TableSummary } from '../decision-table/decision-table';
import { describeTableSize } from './table-size';

test.each([
  [{ expanded: 1, rows: 1, exact: true }, '1 row, 1 after dropping repeats.'],
  [{ expanded: 12_500, rows: 3000, exact: true }, '12,500 rows, 3,000 after dropping repeats.'],
  [
    { expanded: 5 ** 30, rows: 1e12, exact: false, uncertainty: 0.04 },
    '9.31 × 10^20 rows, about 1.00 × 10^12 after dropping repeats. ' +
      'The weights were sampled, and may be out by 4% of the largest.',
  ],
  [
    { expanded: 9, rows: 8, exact: false, uncertainty: 3 },
    '9 rows, about 8 after dropping repeats. The weights were sampled, and may be out by 100% of the largest.',
  ],
])('describes %j', (summary, expectedText) => {
  expect(describeTableSize(summary as TableSummary)).toBe(expectedText);
});
