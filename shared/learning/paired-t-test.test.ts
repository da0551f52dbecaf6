import { expect, test } from 'vitest';
import { runPairedTTest } from './paired-t-test';

test("agrees with R's t.test on Student's sleep data", () => {
  const first = [0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0, 2];
  const second = [1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4];
  const { difference, t, p } = runPairedTTest(first, second);
  expect(difference).toBeCloseTo(-1.58, 10);
  expect(t).toBeCloseTo(-4.0621, 4);
  expect(p).toBeCloseTo(0.002833, 6);
});

test.each([
  [1, 12.706],
  [2, 4.303],
  [10, 2.228],
  [99, 1.984],
])('with %d degrees of freedom, the critical value %d gives p = 0.05', (degreesOfFreedom, t) => {
  // The differences (1, -1, 0, 0, …), shifted so that their t statistic is `t`.
  const standardError = Math.sqrt(2 / degreesOfFreedom / (degreesOfFreedom + 1));
  const differences = Array.from(
    { length: degreesOfFreedom + 1 },
    (_, index) => ([1, -1][index] ?? 0) + t * standardError,
  );
  expect(
    runPairedTTest(
      differences,
      differences.map(() => 0),
    ).p,
  ).toBeCloseTo(0.05, 3);
});

test('identical samples give p = 1, and a constant difference gives p = 0', () => {
  expect(runPairedTTest([1, 2], [1, 2])).toEqual({ difference: 0, t: 0, p: 1 });
  expect(runPairedTTest([2, 3, 4], [1, 2, 3]).p).toBeCloseTo(0, 12);
});
