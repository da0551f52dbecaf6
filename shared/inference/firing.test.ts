// Every expected value in this file was calculated independently of the engine.
import { describe, expect, test } from 'vitest';
import { evaluateLastOutput, compileModelFromText, type NamedInputValues } from './testing/models';

const RAMP_INPUTS = `input A from 0 to 10  Low = triangle(0, 0, 10)  High = triangle(0, 10, 10)
  input B from 0 to 10  Low = triangle(0, 0, 10)  High = triangle(0, 10, 10)\n`;

function computeStrength(condition: string, inputValues: NamedInputValues, settingsText = '') {
  const { trace } = evaluateLastOutput(
    `${RAMP_INPUTS} output Y one of P, Q ${settingsText} \n if ${condition} then Y is P`,
    inputValues,
  );
  return trace.firing[0]?.strength ?? 0;
}

describe('degrees', () => {
  test.each([
    ['A is High and B is High', 0.4],
    ['A is High or B is High', 0.9],
    ['A is not High', 0.6],
    ['A is very High', 0.16],
    ['B is somewhat High', Math.sqrt(0.9)],
    ['A is not very High', 0.84],
    ['not (A is High and B is High)', 0.6],
    ['A is Low or A is High and B is Low', 0.6],
    ['A is at least Low', 0.6],
    ['A is at most Low', 0.6],
    ['A < 4', 0],
    ['A <= 4', 1],
    ['not (A < 4)', 1],
    ['A is unknown', 0],
  ])('at A = 4 and B = 9, %s has degree %d', (condition, expectedDegree) => {
    expect(computeStrength(condition, { A: 4, B: 9 })).toBeCloseTo(expectedDegree, 12);
  });

  test.each([
    ['A is High', 0],
    ['A is not High', 0],
    ['not (A < 4)', 0],
    ['not (A is High or B is High)', 0],
    ['not (A is High and B is High)', 0.1],
    ['A is unknown', 1],
  ])('with A unknown, %s has degree %d', (condition, expectedDegree) => {
    expect(computeStrength(condition, { B: 9 })).toBeCloseTo(expectedDegree, 12);
  });

  test('the degree of a fuzzy observation is the height of the intersection', () => {
    // The edge from (4, 1) to (6, 0) intersects x / 10 at x = 5.
    expect(computeStrength('A is High', { A: '4 ± 2' })).toBeCloseTo(0.5, 12);
    expect(computeStrength('A is High', { A: '2 .. 7' })).toBeCloseTo(0.7, 12);
    expect(computeStrength('A is High', { A: 'Low' })).toBeCloseTo(0.5, 12);
    expect(computeStrength('A > 5.5', { A: '4 ± 2' })).toBeCloseTo(0.25, 12);
    expect(computeStrength('A > 7', { A: '2 .. 7' })).toBe(0);
    expect(computeStrength('A >= 7', { A: '2 .. 7' })).toBe(1);
  });

  test('uses the configured and/or operators', () => {
    expect(computeStrength('A is High and B is High', { A: 4, B: 9 }, 'set and = product')).toBeCloseTo(
      0.36,
      12,
    );
    expect(computeStrength('A is High or B is High', { A: 4, B: 9 }, 'set or = probabilistic')).toBeCloseTo(
      0.94,
      12,
    );
  });

  test('the support of a Gaussian ends at the cutoff, 3.717 widths from its centre', () => {
    const text =
      'input X from 0 to 20 G = gaussian(10, 1) output Y one of P, Q if X is G then Y is P otherwise Y is Q';
    expect(evaluateLastOutput(text, { X: 11 }).trace.firing[0].strength).toBeCloseTo(Math.exp(-0.5), 12);
    expect([13.71, 13.72].map((X) => evaluateLastOutput(text, { X }).value)).toEqual(['P', 'Q']);
    expect(evaluateLastOutput(`${text} set cutoff = 0`, { X: 20 }).value).toBe('P');
  });

  test('a rule fires only if its weighted strength exceeds the threshold', () => {
    const text = `${RAMP_INPUTS} output Y one of P, Q set threshold = 0.3 if A is High then Y is P with 0.5 otherwise Y is Q`;
    expect([6, 6.1].map((A) => evaluateLastOutput(text, { A }).status)).toEqual(['otherwise', 'matched']);
  });
});

describe('numeric outputs', () => {
  const NUMERIC_DECLARATIONS = `${RAMP_INPUTS} output Y from 0 to 100 L = interval(0, 20) M = triangle(10, 30, 50) H = interval(80, 100)\n`;

  test('Mamdani returns the centroid of the clipped sets, with a note if they are far apart', () => {
    // Areas 20 × 0.75 at 10, and 20 × 0.25 at 90.
    const result = evaluateLastOutput(
      `${NUMERIC_DECLARATIONS} if A is Low then Y is L if A is High then Y is H`,
      { A: 2.5 },
    );
    expect(result).toMatchObject({ status: 'matched', value: expect.closeTo(30, 12), notes: ['far-apart'] });
    expect(
      evaluateLastOutput(`${NUMERIC_DECLARATIONS} if A is Low then Y is L if A is High then Y is M`, { A: 5 })
        .notes,
    ).toEqual([]);
  });

  test('a negated consequent is the complement of its term', () => {
    expect(
      evaluateLastOutput(`${NUMERIC_DECLARATIONS} if A is Low then Y is not L`, { A: 0 }).value,
    ).toBeCloseTo(60, 9);
  });

  test('Sugeno returns the weighted mean of formula values and representative values', () => {
    const text = `${NUMERIC_DECLARATIONS} if A is Low then Y = 4 + 2 * B if A is High then Y is M`;
    expect(evaluateLastOutput(text, { A: 2.5, B: 3 }).value).toBeCloseTo(0.75 * 10 + 0.25 * 30, 12);
    expect(evaluateLastOutput(text, { A: 2.5 })).toMatchObject({
      status: 'undecided',
      value: null,
      notes: ['formula-unknown'],
    });
  });

  test('a value outside the range is clamped, and extrapolated', () => {
    const result = evaluateLastOutput(`${NUMERIC_DECLARATIONS} if A is High then Y = 20 * A`, { A: 8 });
    expect(result).toMatchObject({ status: 'extrapolated', value: 100, notes: ['output-clamped'] });
  });

  test('products that underflow are computed in log space', () => {
    // The log degrees are −1250 and −1251.00020, so the second rule's normalized weight is 1 / (1 +
    // e^1.0002).
    const text = `set cutoff = 0 set and = product input X from 0 to 200 P = gaussian(0, 1) Q = gaussian(100.02, 1)
      output Y from 0 to 1 if X is P then Y = 0 if X is Q then Y = 1`;
    expect(evaluateLastOutput(text, { X: 50 })).toMatchObject({
      status: 'matched',
      value: expect.closeTo(1 / (1 + Math.exp(1.0002)), 9),
    });
  });

  test('only the rules with the highest priority are active', () => {
    const text = `${NUMERIC_DECLARATIONS} rule a: if A is Low then Y is L rule b: if A is High then Y is H priority 1`;
    expect(evaluateLastOutput(text, { A: 1 })).toMatchObject({ value: expect.closeTo(90, 12), rules: ['b'] });
  });

  test('otherwise returns the centroid of its term', () => {
    const text = `${RAMP_INPUTS} output Y from 0 to 9 T = trapezoid(0, 0, 3, 9) if A > 5 then Y = 1 otherwise Y is T`;
    // A rectangle of area 3 at 1.5, and a triangle of area 3 at 5.
    expect(evaluateLastOutput(text, { A: 2 })).toMatchObject({
      status: 'otherwise',
      value: expect.closeTo(3.25, 12),
    });
  });

  test('network predictions weight the rules, and a low score flags an outlier', () => {
    const text = `set cutoff = 0 set and = product set outlier = -2
      input X from -9 to 9 G = gaussian(0, 1) output Y from 0 to 10
      if X is G then Y = 0 confidence gaussian(1, 1)
      if X is G then Y = 10 confidence gaussian(3, 1)
      network Y from X bias 1 node gain 2 bias 0 weights(1)`;
    // At 0 the network predicts 1, so the dynamic weights are 1 and e^−2.
    const score = Math.log(1 + Math.exp(-2));
    expect(evaluateLastOutput(text, { X: 0 })).toMatchObject({
      status: 'matched',
      value: expect.closeTo(10 / (1 + Math.exp(2)), 12),
      novelty: { isolation: expect.closeTo(score, 12), score: expect.closeTo(score, 12), flagged: false },
    });
    expect(evaluateLastOutput(text, { X: 3 })).toMatchObject({
      status: 'extrapolated',
      novelty: { flagged: true },
    });
  });
});

describe('label outputs', () => {
  const RULES = `${RAMP_INPUTS} output Y ordered P, Q, R
    rule a: if A is High and B is High then Y is P rule b: if A is High then Y is R`;

  test('a tie is broken by the product t-norm, and is undecided if it remains', () => {
    expect(evaluateLastOutput(RULES, { A: 4, B: 9 })).toMatchObject({
      value: 'R',
      text: 'P was overruled by a stronger rule.',
    });
    expect(evaluateLastOutput(RULES, { A: 4, B: 10 })).toMatchObject({
      status: 'undecided',
      value: null,
      notes: ['tie'],
    });
  });

  test('set conflict selects the lowest or highest fired label regardless of strength', () => {
    expect(evaluateLastOutput(`${RULES} set conflict Y = lowest`, { A: 9, B: 1 }).value).toBe('P');
  });

  test('a rule with weight 0 is ignored', () => {
    expect(evaluateLastOutput(`${RULES} with 0`, { A: 9, B: 1 }).rules).toEqual(['a']);
  });
});

describe('unknown inputs', () => {
  const ALARM_MODEL =
    compileModelFromText(`input SpO2 from 50 to 100 required input Response ordered Alert, Voice, Pain input Pulse from 0 to 200
    output Priority ordered Green, Yellow, Red set conflict Priority = highest
    if SpO2 < 90 then Priority is Red if Pulse > 130 then Priority is Red
    if Response is at least Voice then Priority is Yellow if Response is unknown then Priority is Yellow
    otherwise Priority is Green`);

  test.each([
    [{ SpO2: 90, Response: 'Alert', Pulse: 70 }, 'otherwise', 'Green'],
    [{ SpO2: 89.9, Response: 'Pain', Pulse: 70 }, 'matched', 'Red'],
    [{ SpO2: 95, Pulse: 70 }, 'incomplete', 'Yellow'],
    [{ SpO2: 95, Response: 'Alert' }, 'incomplete', 'Green'],
    [{ SpO2: 80, Response: 'Alert' }, 'matched', 'Red'],
    [{ Response: 'Pain', Pulse: 180 }, 'undecided', null],
    [{ SpO2: 20, Response: 'Alert', Pulse: 70 }, 'extrapolated', 'Red'],
  ])('%o is %s: %s', (inputValues, status, value) => {
    expect(evaluateLastOutput(ALARM_MODEL, inputValues)).toMatchObject({ status, value });
  });

  test('otherwise does not apply if every antecedent variable is unknown', () => {
    const result = evaluateLastOutput(
      `${RAMP_INPUTS} output Y one of P, Q if A is Low then Y is P otherwise Y is Q`,
      {
        B: 1,
      },
    );
    expect(result).toMatchObject({ status: 'undecided', notes: ['nothing-known'] });
  });

  test('throws for NaN and for a label index out of range', () => {
    expect(() => ALARM_MODEL.conclude([NaN])).toThrow(/SpO2 is NaN/);
    expect(() => ALARM_MODEL.conclude([95, 3])).toThrow(/Response is 3/);
  });
});

describe('chained outputs', () => {
  const CHAINED_MODEL =
    compileModelFromText(`input X from 0 to 10 Lo = triangle(0, 1, 2) Hi = triangle(8, 9, 10) input Smoke one of No, Yes
    output Risk from 0 to 100 Small = triangle(0, 10, 20) Big = triangle(80, 90, 100)
    output Action one of Stay, Leave, Run
    if Risk > 50 then Action is Leave if Risk <= 50 then Action is Stay if Smoke is Yes then Action is Run priority 1
    if X is Lo then Risk is Small if X is Hi then Risk is Big`);

  test.each([
    [{ X: 9, Smoke: 'No' }, 'matched', 'Leave'],
    [{ X: 6, Smoke: 'No' }, 'interpolated', 'Leave'],
    [{ X: 12, Smoke: 'No' }, 'extrapolated', 'Leave'],
    [{ Smoke: 'No' }, 'undecided', null],
    [{ Smoke: 'Yes' }, 'incomplete', 'Run'],
  ])('%o is %s: %s', (inputValues, status, value) => {
    expect(evaluateLastOutput(CHAINED_MODEL, inputValues)).toMatchObject({ status, value });
  });

  test('outputs are evaluated in dependency order and returned in declaration order', () => {
    const model = compileModelFromText(
      'input X from 0 to 9 output Z from 0 to 99 output Y from 0 to 99 if Y > 1 then Z = 2 * Y if X > 1 then Y = X + 1',
    );
    expect(model.conclude([4]).map(({ value }) => value)).toEqual([10, 5]);
    expect(model.inputsOf(1)).toEqual([0]);
  });
});
