import { describe, expect, test } from 'vitest';
import { compileModelFromText } from '../inference/testing/models';
import type { Observation } from '../rule-base';
import { smallestChanges, whatIfCurve } from './what-if';

/** Returns the curve of the last variable of `text` over the input at `inputIndex`. */
function computeCurve(text: string, observation: Observation = [], inputIndex = 0) {
  const model = compileModelFromText(text);
  return whatIfCurve(model, model.base.variables.length - 1, observation, inputIndex);
}

/** Returns the smallest changes for the last variable of `text`. */
function findChanges(text: string, observation: Observation) {
  const model = compileModelFromText(text);
  return smallestChanges(model, model.base.variables.length - 1, observation);
}

describe('whatIfCurve', () => {
  // With a range of 120, the uniform samples are the integers, and the offset beside a breakpoint is 0.00012.
  const INTEGERS = Array.from({ length: 121 }, (_, x) => x);
  const DECLARATIONS = 'input X from 0 to 120 output Y from 0 to 100';

  test('samples 120 uniform steps, and the in-range side of the breakpoints at both bounds', () => {
    // Y = 10 × (1 − X/120) + 70 × X/120 = 10 + X/2.
    const curve = computeCurve(`input X from 0 to 120 terms Low, High output Y from 0 to 100
      if X is Low then Y = 10 if X is High then Y = 70`);
    expect(curve).toEqual(
      [0, 0.00012, ...INTEGERS.slice(1, -1), 119.99988, 120].map((x) => ({
        x: expect.closeTo(x, 9),
        value: expect.closeTo(10 + x / 2, 9),
        status: 'matched',
      })),
    );
  });

  test('is linear across a gap, with the status changing at the bounds of the supports', () => {
    const curve = computeCurve(`set interpolation = directed
      input X from 0 to 120 Low = trapezoid(0, 0, 10, 20) High = trapezoid(80, 90, 120, 120)
      output Y from 0 to 100 if X is Low then Y = 10 if X is High then Y = 70`);
    // 121 integers, 2 samples beside each of 10, 20, 80 and 90, and 1 beside each of 0 and 120.
    expect(curve).toHaveLength(131);
    for (const { x, value, status } of curve) {
      // The line from (20, 10) to (80, 70) is Y = X − 10.
      expect(value, `X = ${x}`).toBeCloseTo(Math.min(70, Math.max(10, x - 10)), 3);
      expect(status, `X = ${x}`).toBe(x >= 20 && x <= 80 ? 'interpolated' : 'matched');
    }
  });

  test('has the interval of the conclusion at exactly the interpolated points', () => {
    const model = compileModelFromText(`input X from 0 to 120 terms Low, Mid, High output Y from 0 to 100
      if X is Low then Y = 10 if X is High then Y = 70`);
    const curve = whatIfCurve(model, 1, [], 0);
    expect(new Set(curve.map(({ status }) => status))).toEqual(new Set(['matched', 'interpolated']));
    for (const point of curve) {
      expect('interval' in point).toBe(point.status === 'interpolated');
      expect(point.interval).toEqual(model.concludeOutput(1, [point.x]).interval);
    }
  });

  test('samples both sides of a discontinuity between two uniform steps', () => {
    const curve = computeCurve(`${DECLARATIONS} if X < 33.3 then Y = 10 if X >= 33.3 then Y = 70`);
    expect(curve.filter(({ x }) => x > 33 && x < 34).map(({ x, value }) => [x, value])).toEqual([
      [expect.closeTo(33.29988, 9), 10],
      [33.3, 70],
      [expect.closeTo(33.30012, 9), 70],
    ]);
  });

  test('samples a term that is narrower than one step', () => {
    const curve = computeCurve(`input X from 0 to 120 Narrow = triangle(50.1, 50.2, 50.3)
      output Y from 0 to 100 if X is Narrow then Y = 90 otherwise Y = 10`);
    expect(curve.filter(({ status }) => status === 'matched').map(({ x, value }) => [x, value])).toEqual(
      [50.10012, 50.19988, 50.2, 50.20012, 50.29988].map((x) => [
        expect.closeTo(x, 9),
        expect.closeTo(90, 9),
      ]),
    );
    expect(curve[50]).toEqual({ x: 50, value: 10, status: 'otherwise' });
  });

  test.each([
    [200, 121 + 3 * 200],
    [201, 121],
  ])('with %d breakpoints returns %d points', (breakpointCount, expectedPointCount) => {
    const rules = Array.from(
      { length: breakpointCount },
      (_, index) => `if X > ${0.25 + index / 2} then Y = 1`,
    );
    expect(computeCurve(`${DECLARATIONS} ${rules.join('\n')} otherwise Y = 0`)).toHaveLength(
      expectedPointCount,
    );
  });

  test.each([
    [0, (x: number) => x / 2 + 2 * 7],
    [1, (z: number) => 30 / 2 + 2 * z],
  ])('varies only input %d, and does not mutate the observation', (inputIndex, computeExpected) => {
    const curve = computeCurve(
      `input X from 0 to 120 input Z from 0 to 12 output Y from 0 to 100 if X >= 0 then Y = X / 2 + 2 * Z`,
      Object.freeze([30, 7]),
      inputIndex,
    );
    expect(curve.at(-1)!.x).toBe([120, 12][inputIndex]);
    for (const { x, value } of curve) expect(value).toBeCloseTo(computeExpected(x), 9);
  });

  test('re-evaluates an intermediate output', () => {
    const curve = computeCurve(`input X from 0 to 120 output Z from 0 to 60 output Y from 0 to 100
      if X >= 0 then Z = X / 2 if Z < 20 then Y = 10 if Z >= 20 then Y = 70`);
    expect(curve.filter(({ x }) => x === 39 || x === 40).map(({ value }) => value)).toEqual([10, 70]);
  });

  test('returns one point per label of a categorical input, with null where the output is undecided', () => {
    expect(
      computeCurve(`input Soil one of Clay, Loam, Sand output Action one of Wait, Irrigate
        if Soil is Clay or Soil is Loam then Action is Wait
        if Soil is Loam or Soil is Sand then Action is Irrigate`),
    ).toEqual([
      { x: 0, value: 0, status: 'matched' },
      { x: 1, value: null, status: 'undecided' },
      { x: 2, value: 1, status: 'matched' },
    ]);
  });
});

describe('smallestChanges', () => {
  const OUTPUT = 'output Y one of A, B, C';
  const DECLARATIONS = `input X from 0 to 100 ${OUTPUT}`;

  // With a range of 100, the preferred values have one decimal.
  test.each([
    ['X >= 60', 60],
    ['X > 60', 60.1],
    ['X <= 20', 20],
    ['X < 20', 19.9],
    ['X >= 60.123', 60.2],
    ['X <= 19.877', 19.8],
    ['X >= 100', 100],
    ['X >= 70.02 and X <= 70.03', 70.02],
  ])('from X = 50, satisfies %s at %d', (condition, expectedValue) => {
    expect(findChanges(`${DECLARATIONS} if ${condition} then Y is B otherwise Y is A`, [50])).toEqual([
      {
        input: 0,
        to: expectedValue,
        label: 1,
        size: expect.closeTo(Math.abs(expectedValue - 50) / 100, 12),
        text: `If X were ${expectedValue}, Y would be B.`,
      },
    ]);
  });

  test.each([
    [35, { to: 20, label: 1, size: 0.15 }],
    [45, { to: 60, label: 2, size: 0.15 }],
  ])('from X = %d, returns only the nearer of the two directions', (x, expectedChange) => {
    const text = `${DECLARATIONS} if X <= 20 then Y is B if X >= 60 then Y is C otherwise Y is A`;
    expect(findChanges(text, [x])).toMatchObject([expectedChange]);
  });

  test('finds where two firing strengths cross', () => {
    // 1 − X/100 = 0.5 × X/100 at X = 66.67.
    const text = `input X from 0 to 100 terms Low, High ${OUTPUT}
      if X is Low then Y is A if X is High then Y is B with 0.5`;
    expect(findChanges(text, [10])).toMatchObject([{ to: 66.7, label: 1 }]);
    expect(findChanges(text, [90])).toMatchObject([{ to: 66.6, label: 0 }]);
  });

  test('finds where an interpolated vote changes, and skips the tie', () => {
    // The gap is from 20 to 60, so the vote is tied at 40.
    const text = `set interpolation = directed
      input X from 0 to 100 Low = triangle(0, 10, 20) High = triangle(60, 70, 80) ${OUTPUT}
      if X is Low then Y is A if X is High then Y is B`;
    expect(findChanges(text, [10])).toMatchObject([{ to: 40.1, label: 1 }]);
  });

  test('skips an undecided interval', () => {
    const text = `${DECLARATIONS} if X <= 70 then Y is A if X >= 40 then Y is B`;
    expect(findChanges(text, [10])).toMatchObject([{ to: 70.1, label: 1 }]);
  });

  test('measures from the representative value of a fuzzy observation', () => {
    // (10 + 20 + 60) / 3 = 30.
    const text = `${DECLARATIONS} if X >= 80 then Y is B otherwise Y is A`;
    expect(findChanges(text, [{ kind: 'triangle', parameters: [10, 20, 60] }])).toMatchObject([
      { to: 80, size: expect.closeTo(0.5, 12) },
    ]);
  });

  const MIXED_INPUTS = `input Soil one of Clay, Loam, Sand
    input Heat from 0 to 10 unit "°C"
    input Stress ordered None, Mild, Some, High, Severe
    input Rain from 0 to 1000
    input Wind from 0 to 100
    output Action one of Wait, Irrigate
    if Soil is Sand or Heat >= 9 or Stress is at least Some or Rain <= 400 then Action is Irrigate
    if Wind >= 50 then Action is Wait
    otherwise Action is Wait`;

  test("sorts by the fraction of each input's range, and omits an input that cannot change the label", () => {
    expect(findChanges(MIXED_INPUTS, [0, 2, 1, 500, 0])).toEqual([
      { input: 3, to: 400, label: 1, size: 0.1, text: 'If Rain were 400, Action would be Irrigate.' },
      { input: 2, to: 2, label: 1, size: 0.25, text: 'If Stress were Some, Action would be Irrigate.' },
      { input: 1, to: 9, label: 1, size: 0.7, text: 'If Heat were 9 °C, Action would be Irrigate.' },
      { input: 0, to: 2, label: 1, size: 1, text: 'If Soil were Sand, Action would be Irrigate.' },
    ]);
  });

  test('omits unknown inputs', () => {
    expect(findChanges(MIXED_INPUTS, [null, 2, 1]).map(({ input }) => input)).toEqual([2, 1]);
  });

  test('changes an input through an intermediate output', () => {
    const text = `input X from 0 to 100 output Z from 0 to 50 ${OUTPUT}
      if X >= 0 then Z = X / 2 if Z >= 20 then Y is B otherwise Y is A`;
    expect(findChanges(text, [10])).toMatchObject([{ input: 0, to: 40, label: 1, size: 0.3 }]);
  });

  test.each([
    [
      'the output is numeric',
      'input X from 0 to 100 output Y from 0 to 9 if X >= 60 then Y = 2 otherwise Y = 1',
    ],
    ['the output is undecided', `${DECLARATIONS} if X <= 70 then Y is A if X >= 40 then Y is B`],
    [
      'two inputs must both change',
      `input X from 0 to 100 input Z from 0 to 100 ${OUTPUT} if X > 60 and Z > 60 then Y is B otherwise Y is A`,
    ],
  ])('returns no changes if %s', (_, text) => expect(findChanges(text, [50, 50])).toEqual([]));
});
