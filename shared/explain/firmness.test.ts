import { expect, test } from 'vitest';
import type { Observation } from '../rule-base';
import { firmnessOf } from './firmness';
import { createSparseCategorical, evaluateWithTrace, SPARSE_NUMERIC } from './testing/fixtures';
import { findCautions } from './cautions';

function assessReliability(text: string, observation: Observation) {
  const { model, conclusion } = evaluateWithTrace(text, observation);
  const { weak, facts } = firmnessOf(model, observation, conclusion);
  return { weak, factsByCode: Object.fromEntries(facts.map(({ code, ...fact }) => [code, fact])) };
}

const DIRECTED = `set interpolation = directed ${SPARSE_NUMERIC}`;
/** Low has degree 1 − X/10, and High has degree X/10. */
const DENSE_INPUT = 'input X from 0 to 10 terms Low, High';

test.each([
  [1.5, 0.5, false, 'The strongest rule holds to 0.5 out of 1.'],
  [1.95, 0.05, true, 'The strongest rule holds to 0.05 out of 1, which hardly counts.'],
])('at X = %d the strength is %d, and weak is %s', (x, strength, weak, text) => {
  expect(assessReliability(DIRECTED, [x])).toEqual({
    weak,
    factsByCode: { strength: { title: 'Match', text, figure: expect.closeTo(strength, 9), caution: weak } },
  });
});

test.each([
  [2, 0, 'The closest rule, low, all but touches the observation.'],
  [3, 0.1, 'The closest rule, low, is 0.1 away, where 1 is a whole range.'],
  [6, 0.2, 'The closest rule, high, is 0.2 away, where 1 is a whole range.'],
])('at X = %d the distance to the closest rule is %d', (x, distance, text) => {
  expect(assessReliability(DIRECTED, [x]).factsByCode.distance).toMatchObject({
    text,
    figure: expect.closeTo(distance, 5),
  });
});

test('an interpolation from rules with no satisfied condition is weak', () => {
  expect(assessReliability(DIRECTED, [4])).toMatchObject({
    weak: true,
    factsByCode: {
      unmet: { text: 'No condition of low or high holds, yet they have 100% of the say.', caution: true },
    },
  });
});

test.each([
  [70, 60, true, 'The rules that were used run from 10 to 70.'],
  [60, 50, false, 'The rules that were used run from 10 to 60.'],
  [10, 0, false, 'The rules that were used all conclude the same.'],
])('consequents 10 and %d have a spread of %d, and caution is %s', (high, figure, caution, text) => {
  const rules = `${DENSE_INPUT} output Y from 0 to 100 if X is Low then Y = 10 if X is High then Y = ${high}`;
  const { weak, factsByCode } = assessReliability(rules, [3]);
  expect(factsByCode.spread).toEqual({ title: 'Spread', text, figure, caution });
  expect(weak).toBe(false);
  // At X = 0.05 the second rule's normalized weight is 0.5%, below the 1% minimum.
  expect(assessReliability(rules, [0.05]).factsByCode).not.toHaveProperty('spread');
});

test.each([
  [0, '', 1, false, 'No rule that was used points to another label.'],
  [3, '', 0.4, false, 'A leads B by 0.4 in strength.'],
  [5.2, '', 0.04, true, 'B leads A by 0.04 in strength.'],
  [3, 'set conflict = highest', -0.4, false, 'A fired more strongly, but the conflict setting prefers B.'],
])('at X = %d with "%s" the firing margin is %d', (x, setting, margin, caution, text) => {
  const rules = `${DENSE_INPUT} output Y ordered A, B if X is Low then Y is A if X is High then Y is B`;
  expect(assessReliability(`${rules} ${setting}`, [x]).factsByCode.margin).toEqual({
    title: 'Margin',
    text,
    figure: expect.closeTo(margin, 9),
    caution,
  });
});

// At X = 3 the weights are 5/6 and 1/6. The ordered position is 2/6, so A has 2/3 and B has 1/3.
test.each([
  ['one of', 2 / 3, 'A leads C by 67% of the vote.'],
  ['ordered', 1 / 3, 'It lies 33% of the way from A to B, and the label changes at halfway.'],
] as const)('the interpolation margin of a "%s" output', (scale, margin, text) => {
  expect(assessReliability(createSparseCategorical(scale), [3]).factsByCode.margin).toMatchObject({
    text,
    figure: expect.closeTo(margin, 4),
  });
});

test('reports a label that changes with equal input weights', () => {
  // Weighted, the distances are 0.9 × 0.2 and 0.1 × 0.4. With equal weights they are 0.1 and 0.2.
  const { factsByCode } = assessReliability(
    `set interpolation = directed set weight X = 0.9 set weight Z = 0.1
    input X from 0 to 10 Low = triangle(0, 1, 2) input Z from 0 to 10 High = triangle(8, 9, 10)
    output Y one of A, B if X is Low then Y is A if Z is High then Y is B`,
    [4, 4],
  );
  expect(factsByCode).toMatchObject({
    'equal-weights': { text: 'With equal weights it would be A.', figure: null, caution: true },
    'one-more-rule': { text: 'With one more rule it would still be B.', figure: null, caution: false },
  });
});

test('reports the change in a numeric value with one more rule', () => {
  // One rule gives 20 + 100 × 0.3 = 50. Two give (20 × 15 + 80 × 13)/28 − 100/14 = 40.71.
  const text = `set interpolation = published set closest = 1 ${SPARSE_NUMERIC}`;
  expect(assessReliability(text, [4]).factsByCode['one-more-rule']).toMatchObject({
    text: 'With one more rule it would be 40.7 mm.',
    figure: expect.closeTo(1140 / 28 - 50, 9),
    caution: true,
  });
});

test.each([
  ['undecided', DIRECTED, null],
  ['from "otherwise"', `${DIRECTED} otherwise Y = 5`, 4],
])('has no facts for a conclusion that is %s', (_, text, x) => {
  expect(assessReliability(text, [x])).toEqual({ weak: false, factsByCode: {} });
});

test('compares the three methods', () => {
  // At X = 4, continuous is 3/8 of the way between the cores. explain.test.ts derives the other two values.
  expect(assessReliability(SPARSE_NUMERIC, [4]).factsByCode['other-methods']).toEqual({
    title: 'Second opinion',
    text: 'The "continuous" method gives 42.5 mm; "directed" would give 40 mm and "published" 40.7 mm.',
    figure: expect.closeTo(-2.5, 4),
    caution: false,
  });
  expect(assessReliability(DIRECTED, [5]).factsByCode['other-methods'].text).toBe(
    'The "continuous", "directed" and "published" methods all give 50 mm.',
  );
});

test('cautions if neither other method supports the value', () => {
  // At X = 2, directed gives 20, continuous 20 + 60/8, and published (20 × 17 + 80 × 11)/28 − 100 × 6/28 = 22.1.
  expect(assessReliability(DIRECTED, [2]).factsByCode['other-methods'].caution).toBe(false);
  // With the conclusions swapped, published shifts the wrong way, to 35 from 80 and 72.5.
  const text = `set interpolation = published ${SPARSE_NUMERIC.replace(/Few =(.*)Many =/, 'Many =$1Few =')}`;
  expect(assessReliability(text, [2]).factsByCode['other-methods']).toMatchObject({
    text: 'The "published" method gives 35 mm; "continuous" would give 72.5 mm and "directed" 80 mm. Neither supports it.',
    caution: true,
  });
});

test('a weak match states the share of firing', () => {
  expect(assessReliability(SPARSE_NUMERIC, [1.8]).factsByCode).toMatchObject({
    strength: {
      text: 'The best match is only 0.2, short of 0.5, so firing has 40% of the say, and interpolation the rest.',
    },
    distance: { text: 'The closest rule, low, is 0.1 of a term away on X.' },
    spread: { figure: expect.closeTo(60, 9) },
    'other-methods': { caution: false },
  });
});

test.each([
  ['', false],
  ['set closest = 1', true],
  ['set closest = 1 expect Y rises with X', false],
])('under continuous with "%s", having a fact on one more rule is %s', (settings, hasFact) => {
  expect('one-more-rule' in assessReliability(`${SPARSE_NUMERIC} ${settings}`, [4]).factsByCode).toBe(
    hasFact,
  );
});

test('a fired output that rests on an interpolated one has the equal-weights caution of findCautions', () => {
  const text = `set interpolation = directed set weight X = 0.9 set weight Z = 0.1
    input X from 0 to 10 Low = triangle(0, 1, 2) input Z from 0 to 10 High = triangle(8, 9, 10)
    output Y one of A, B output W one of C, D
    if X is Low then Y is A if Z is High then Y is B if Y is A then W is C if Y is B then W is D`;
  const { model, conclusion } = evaluateWithTrace(text, [4, 4]);
  expect(findCautions(model, [4, 4], conclusion)).toEqual(['equal-weights']);
  expect(assessReliability(text, [4, 4]).factsByCode['equal-weights']).toMatchObject({
    text: 'With equal weights it would be C.',
    caution: true,
  });
});
