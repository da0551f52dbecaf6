import { expect, it } from 'vitest';
import { formatLogDegree } from './contributions';

it('formats a degree from its logarithm, including one that underflows a double', () => {
  expect(formatLogDegree(Math.log(0.25))).toBe('0.25');
  expect(formatLogDegree(Math.log(3.2) - 500 * Math.LN10)).toBe('3.2e-500');
  expect(formatLogDegree(Math.log(9.99e-6))).toBe('1.0e-5');
});
