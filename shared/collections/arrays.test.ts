import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { countLessThan, countLessOrEqual, computeMean, computeMedian, computeSum } from './arrays';

test('sum, mean and median do not mutate their input', () => {
  const values = [10, 9, 1, 100];
  expect([computeSum(values), computeMean(values), computeMedian(values), computeMedian([3, 1, 2])]).toEqual([
    120, 30, 10, 2,
  ]);
  expect(values).toEqual([10, 9, 1, 100]);
});

test('the binary searches agree with a linear count', async () => {
  const smallInteger = fc.integer({ min: -5, max: 5 });
  await fc.assert(
    fc.property(fc.array(smallInteger), smallInteger, (values, value) => {
      const sortedValues = values.toSorted((a, b) => a - b);
      expect(countLessOrEqual(sortedValues, value)).toBe(values.filter((other) => other <= value).length);
      expect(countLessThan(sortedValues, value)).toBe(values.filter((other) => other < value).length);
    }),
    { seed: 1 },
  );
  expect(countLessThan([1, 2], NaN)).toBe(2);
});
