import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { createNumberStyle } from '../data-files/numbers';
import { sortRowIndices, computeSortKeys } from './row-order';

test('numbers sort numerically before text, and empty cells sort last', () => {
  const cells = ['plot 10', '10,5', '', 'Plot 9', '-2', '9', 'érable'];
  const keys = computeSortKeys(cells.length, (rowIndex) => cells[rowIndex], createNumberStyle('comma'));
  const sortCells = (descending: boolean) =>
    [...sortRowIndices(keys, descending)].map((rowIndex) => cells[rowIndex]);
  expect(sortCells(false)).toEqual(['-2', '9', '10,5', 'érable', 'Plot 9', 'plot 10', '']);
  expect(sortCells(true)).toEqual(['plot 10', 'Plot 9', 'érable', '10,5', '9', '-2', '']);
});

test('the order is that of a stable comparison sort', async () => {
  const keyLists = fc.array(fc.constantFrom(-1.5, -0, 0, 2, 2, 7e9), { maxLength: 40 });
  const property = fc.property(keyLists, fc.boolean(), (keys, descending) => {
    const expected = keys
      .map((_, rowIndex) => rowIndex)
      .sort((a, b) => (keys[a] - keys[b]) * (descending ? -1 : 1));
    expect([...sortRowIndices(Float64Array.from(keys), descending)]).toEqual(expected);
  });
  await fc.assert(property, { seed: 3 });
});
