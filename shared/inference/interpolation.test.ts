// Cases of `directed` and `published` that the fixtures don't cover.
// Expected values were calculated independently of the engine.
import { expect, test } from 'vitest';
import { computeTransformationFactors, applyTransformation } from './interpolation/scale-and-move';
import { evaluateLastOutput, compileModelFromText } from './testing/models';

const SPARSE_RULE_BASE = `set interpolation = directed
  input X from 0 to 10 Lo = triangle(0, 1, 2) Hi = triangle(8, 9, 10)
  output Y from 0 to 100 Small = triangle(0, 10, 20) Middle = triangle(40, 50, 60) Big = triangle(80, 90, 100)
  rule lo: if X is Lo then Y is Small rule hi: if X is Hi then Y is Big\n`;

test("scale and move reproduce Huang and Shen's example", () => {
  const factors = computeTransformationFactors([5.296, 8.852, 8.852, 9.852], [7, 8, 8, 9], 1)!;
  expect([factors.scale, factors.move]).toEqual([expect.closeTo(0.439, 3), expect.closeTo(0.359, 3)]);
  const set = applyTransformation([4.815, 6.333, 6.333, 8.333], factors, (4.815 + 6.333 + 8.333) / 3);
  expect(set).toEqual([5.837, 6.264, 6.264, 7.381].map((x) => expect.closeTo(x, 2)));
});

test('the distance to a smooth term is measured from its cutoff boundary, and the trace marks the term as fitted', () => {
  const text = `set interpolation = directed input X from 0 to 100 P = gaussian(20, 2) Q = gaussian(80, 4) output Y from 0 to 100 if X is P then Y = 0 if X is Q then Y = 100`;
  const cutoffWidths = Math.sqrt(2 * Math.log(1000));
  const [from, to] = [20 + 2 * cutoffWidths, 80 - 4 * cutoffWidths];
  const { value, trace } = evaluateLastOutput(text, { X: 40 });
  expect(value).toBeCloseTo((100 * (40 - from)) / (to - from), 3);
  expect(trace.interpolation!.chosen[0].conditions[0]).toMatchObject({
    fitted: true,
    outline: [20 - 2 * cutoffWidths, 20, 20, from].map((x) => expect.closeTo(x, 6)),
  });
});

test('interpolation ignores hedges', () => {
  expect(
    evaluateLastOutput(SPARSE_RULE_BASE.replace('is Lo then', 'is very Lo then'), { X: 3.5 }).value,
  ).toBeCloseTo(30, 4);
});

test('a rule with a violated comparison is not a candidate, except in the published method', () => {
  const text = 'input X from 0 to 10 output Y one of P, Q if X < 2 then Y is P if X > 8 then Y is Q';
  expect(evaluateLastOutput(text, { X: 2 })).toMatchObject({ status: 'undecided', notes: ['no-candidates'] });
  expect(evaluateLastOutput(`${text} set interpolation = published`, { X: 3 })).toMatchObject({
    status: 'interpolated',
    value: 'P',
  });
});

test('a single distinct consequent gives undecided, with a note that suggests otherwise', () => {
  const result = evaluateLastOutput(SPARSE_RULE_BASE.replace('then Y is Small', 'then Y is Big'), { X: 5 });
  expect(result).toMatchObject({ status: 'undecided', text: expect.stringContaining('"otherwise"') });
});

test('priority and set conflict apply among rules with identical conditions', () => {
  const priorityResult = evaluateLastOutput(
    `${SPARSE_RULE_BASE} rule top: if X is Hi then Y is Middle priority 1`,
    { X: 5 },
  );
  expect(priorityResult).toMatchObject({ rules: ['lo', 'top'], value: expect.closeTo(30, 4) });
  const labelRuleBaseText = `set interpolation = directed
    input X from 0 to 10 Lo = triangle(0, 1, 2) Hi = triangle(8, 9, 10) output Y ordered P, Q, R set conflict Y = highest
    rule a: if X is Lo then Y is P rule b: if X is Hi then Y is Q rule c: if X is Hi then Y is R`;
  expect(evaluateLastOutput(labelRuleBaseText, { X: 7.9 })).toMatchObject({ rules: ['a', 'c'], value: 'R' });
  expect(evaluateLastOutput(labelRuleBaseText, { X: 3.5 })).toMatchObject({
    status: 'undecided',
    notes: ['tie'],
  });
});

test('the result is undecided if the distance exceeds reach', () => {
  expect(
    [4.9, 5].map((X) => evaluateLastOutput(`${SPARSE_RULE_BASE} set reach = 0.295`, { X }).status),
  ).toEqual(['interpolated', 'undecided']);
});

test('formulas are evaluated at the observation, with no shift', () => {
  const text = SPARSE_RULE_BASE.replace('Y is Small', 'Y = 2 * X').replace('Y is Big', 'Y = 50 + X');
  expect(evaluateLastOutput(text, { X: 3.5 }).value).toBeCloseTo(0.75 * 7 + 0.25 * 53.5, 4);
});

test('excluding a rule interpolates between the remaining rules', () => {
  const model = compileModelFromText(
    `${SPARSE_RULE_BASE.replace('Hi =', 'Mid = triangle(4, 5, 6) Hi =')} rule mid: if X is Mid then Y is Small`,
  );
  expect(evaluateLastOutput(model, { X: 5 }, { without: 2 })).toMatchObject({
    rules: ['lo', 'hi'],
    value: expect.closeTo(50, 6),
  });
});

test('a rule with 40 two-term disjunctions fires, but is excluded from interpolation', () => {
  const inputs = Array.from({ length: 40 }, (_, index) => `V${index}`);
  const model =
    compileModelFromText(`${inputs.map((name) => `input ${name} one of A, B, C`).join('\n')} ${SPARSE_RULE_BASE}
    rule wide: if ${inputs.map((name) => `(${name} is A or ${name} is B)`).join(' and ')} then Y is Middle`);
  const createUniformInputs = (label: string) => Object.fromEntries(inputs.map((name) => [name, label]));
  expect(evaluateLastOutput(model, { ...createUniformInputs('B'), X: 5 })).toMatchObject({
    status: 'matched',
    rules: ['wide'],
  });
  expect(evaluateLastOutput(model, { ...createUniformInputs('C'), X: 5 })).toMatchObject({
    status: 'interpolated',
    rules: ['lo', 'hi'],
  });
});
