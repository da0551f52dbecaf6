import { expect, it } from 'vitest';
import { findLabelRectangles } from './label-rectangles';

it('finds the largest rectangle of each label, and none for undecided cells', () => {
  const bottomRowFirst = [
    [0, 0, 0, 0],
    [0, 1, 1, 1],
    [0, 1, 1, 1],
    [NaN, 1, 0, 0],
  ];
  expect(
    findLabelRectangles({ columnCount: 4, rowCount: 4, values: Float64Array.from(bottomRowFirst.flat()) }),
  ).toEqual([
    { label: 0, x: 0.5, y: 0.125, width: 1, height: 0.25 },
    { label: 1, x: 0.625, y: 0.5, width: 0.75, height: 0.5 },
  ]);
});
