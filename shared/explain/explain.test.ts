import { expect, test } from 'vitest';
import { compileModelFromText } from '../inference/testing/models';
import type { Observation } from '../rule-base';
import { describeObservedValue, explain, getRuleShares } from './explain';
import { createSparseCategorical, evaluateWithTrace, SPARSE_NUMERIC } from './testing/fixtures';
import type { Outline } from '../fuzzy/trapezoid';

/** Returns the sentences of `explain` that precede the conclusion's notes. */
function explainWithoutNotes(text: string, observation: Observation) {
  const { model, conclusion } = evaluateWithTrace(text, observation);
  return explain(model, { ...conclusion, notes: [] });
}

const model = compileModelFromText(`input X from 0 to 10 output Y from 0 to 100
if X < 5 then Y = 10
if X < 3 then Y = 20
rule low: if X < 1 then Y = 30 with 0.5 priority 1`);

test.each([
  [4, ['The rule on line 2 (strength 1) fired.']],
  [2, ['The rules on lines 2 (strength 1) and 3 (strength 1) fired, and their conclusions were blended.']],
  [
    0,
    [
      'Rule low (strength 0.5) fired.',
      'The rules on lines 2 (strength 1) and 3 (strength 1) fired too, but have a lower priority.',
    ],
  ],
])('an unnamed rule is identified by its line number, at X = %d', (x, expectedSentences) => {
  expect(explain(model, model.concludeOutput(1, [x], { trace: true }))).toEqual(expectedSentences);
});

test('directed interpolation weights the rules by inverse edge distance', () => {
  // The edge distances are 0.2 and 0.4, so the weights are 2/3 and 1/3, and 20 × 2/3 + 80/3 = 40.
  expect(explainWithoutNotes(`set interpolation = directed ${SPARSE_NUMERIC}`, [4])).toEqual([
    'No rule covers X = 4.',
    'The closest rules are low (67%) and high (33%).',
    'Blending Few and Many gives 40 mm.',
  ]);
});

test('a shift is described with its direction', () => {
  // The weights are 1/1.3 : 1/1.5 = 15/28 : 13/28, so the weighted mean is 1340/28 = 47.86.
  // The residual is (−0.3 × 15 + 0.5 × 13)/28 = 1/14, so the shift is −100/14, to 40.71.
  expect(explainWithoutNotes(`set interpolation = published ${SPARSE_NUMERIC}`, [4])).toEqual([
    'No rule covers X = 4.',
    'The closest rules are low (54%) and high (46%).',
    'Blending Few and Many gives 47.9 mm.',
    'Following the trend from those rules to this observation lowers it to 40.7 mm.',
  ]);
});

test('a clamped value is described with its bound', () => {
  // The weights are 1/1.9 : 1/1.7 = 17/36 : 19/36, so the weighted mean is 1860/36 = 51.67.
  // The residual is −(0.9 × 17 + 0.7 × 19)/36 = −0.7944, so the shift is 79.44, to 131.11.
  const text = `set interpolation = published ${SPARSE_NUMERIC.replace('(8, 9, 10)', '(2, 3, 4)')}`;
  expect(explainWithoutNotes(text, [10]).slice(1)).toEqual([
    'The closest rules are high (53%) and low (47%).',
    'Blending Many and Few gives 51.7 mm.',
    'Following the trend from those rules to this observation raises it to 131.1 mm.',
    'It is held at 100 mm, the most that the rules allow.',
  ]);
});

// At X = 4 the weights are 2/3 and 1/3, and at X = 5 they are equal. The label indices are 0 and 2.
test.each([
  ['one of', 4, 'That makes 67% for A and 33% for C.'],
  ['ordered', 4, 'That points 67% of the way from A to B.'],
  ['ordered', 5, 'That points to B.'],
] as const)('an interpolated "%s" output at X = %d', (scale, x, expectedSentence) => {
  expect(explainWithoutNotes(createSparseCategorical(scale), [x]).slice(2)).toEqual([expectedSentence]);
});

test.each([
  [[5, 1], 'No rule covers X = 5.'],
  [[5, 5], 'No rule covers X = 5 or Z = 5.'],
  [[1, 9], 'No rule fires for X = 1 and Z = 9.'],
])('names the inputs that prevent firing at %j', (observation, expectedSentence) => {
  const terms = 'from 0 to 10 Low = triangle(0, 1, 2) High = triangle(8, 9, 10)';
  const text = `set interpolation = directed input X ${terms} input Z ${terms} output Y from 0 to 100
    if X is Low and Z is Low then Y = 10 if X is High and Z is High then Y = 90`;
  expect(explainWithoutNotes(text, observation)[0]).toBe(expectedSentence);
});

test('notes follow the sentences, and are the whole explanation without a trace', () => {
  const notes = [{ code: 'far-apart' as const, text: 'A note.' }];
  const conclusion = { ...model.concludeOutput(1, [4], { trace: true }), notes };
  expect(explain(model, conclusion)).toEqual(['The rule on line 2 (strength 1) fired.', 'A note.']);
  expect(explain(model, { ...conclusion, trace: undefined })).toEqual(['A note.']);
});

test('getRuleShares sums the conjunctive rules of one rule, and sorts in descending order', () => {
  // At X = 4 the edge distances are 0.1, 0.2 and 0.4, so the weights are 4/7, 2/7 and 1/7.
  const { conclusion } = evaluateWithTrace(
    `set interpolation = directed set closest = 3
    input X from 0 to 10 Low = triangle(0, 1, 2) Mid = triangle(5, 6, 7) High = triangle(8, 9, 10)
    output Y from 0 to 100 if X is Low or X is High then Y = 10 if X is Mid then Y = 90`,
    [4],
  );
  expect(getRuleShares(conclusion.trace!)).toEqual([
    { rule: 1, share: expect.closeTo(4 / 7, 4) },
    { rule: 0, share: expect.closeTo(3 / 7, 4) },
  ]);
});

test.each<[number, Outline | null, string]>([
  [0, null, 'unknown'],
  [0, [20, 20, 20, 20], '20 %'],
  [0, [20, 20, 25, 25], '20 to 25 %'],
  [0, [19, 22, 22, 25], 'about 22 %'],
  [0, [19, 20, 25, 26], 'about 20 to 25 %'],
  [1, [1, 1, 1, 1], 'Loam'],
])('describeObservedValue formats variable %d with %j as "%s"', (variableIndex, trapezoid, expectedText) => {
  const { variables } = compileModelFromText('input X from 0 to 60 unit "%" output Y one of Clay, Loam').base;
  expect(describeObservedValue(variables[variableIndex], trapezoid)).toBe(expectedText);
});
