import { expect, test } from 'vitest';
import { MAIN_RELATIONS } from './relations';
import { scoreMethod } from './score';

test("continuous has half of plain T-FRI's error, small steps, no reversal and a calibrated interval", () => {
  const score = scoreMethod('continuous', MAIN_RELATIONS, [1, 2, 3]);
  expect(Math.max(score.errorRatio, score.declaredErrorRatio)).toBeLessThanOrEqual(0.5);
  expect(score.maxStep).toBeLessThanOrEqual(0.05);
  expect(score.gapReversal).toBeLessThan(1e-9);
  expect(score.coverage).toBeCloseTo(0.9, 1);
  expect(score.meanWidth).toBeLessThan(0.25);
});
