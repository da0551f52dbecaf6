import { expect, test } from 'vitest';
import { createDataset } from './testing/data';
import { generateTermNames, createColumnVariable } from './variables';

test('a range is widened to round bounds, and a constant column gets a non-empty range', () => {
  const { inputs, target } = createDataset([
    { A: 4.3, B: 2.5 },
    { A: 77.9, B: 2.5 },
    { A: NaN, B: 2.5 },
  ]);
  expect(createColumnVariable(inputs[0], 'input')).toMatchObject({ min: 0, max: 80 });
  const { min, max } = createColumnVariable(target, 'output');
  expect([min <= 2.5, max > 2.5]).toEqual([true, true]);
});

test('terms are named in ascending order', () => {
  expect(generateTermNames(2)).toEqual(['Low', 'High']);
  expect(generateTermNames(5)).toEqual(['Lowest', 'Low', 'Medium', 'High', 'Highest']);
  expect(new Set(generateTermNames(9)).size).toBe(9);
});
