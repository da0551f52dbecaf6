import { expect, test } from 'vitest';
import { findRoundestNumber } from './math';

test.each([
  [4.3, 5.2, 5],
  [0.121, 0.129, 0.125],
  [-3, 8, 0],
  [-1234, -1180, -1200],
  [0.29, 0.31, 0.3],
  [7.25, 7.25, 7.25],
  [1.1e-9, 2.4e-9, 2e-9],
])('the roundest number from %d to %d is %d', (low, high, expected) => {
  expect(findRoundestNumber(low, high)).toBe(expected);
});
