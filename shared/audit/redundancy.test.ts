import { describe, expect, it } from 'vitest';
import { getFindingsByCode } from './testing/rule-bases';

const DECLARATIONS = `input X from 0 to 10 Low = triangle(0, 0, 4) Lowish = trapezoid(0, 0, 2, 6) High = triangle(6, 10, 10)
input Y ordered P, Q, R
output Z one of A, B
output W one of A, B
`;
const getFindingRuleNames = (code: string, rules: string) =>
  getFindingsByCode(DECLARATIONS + rules, code).map(({ ruleNames }) => ruleNames);

describe('redundant rules', () => {
  it.each([
    [
      'an equivalent antecedent',
      'if X is Low and Y is not P then Z is A',
      'if (Y is Q or Y is R) and X is Low then Z is A',
    ],
    ['an extra condition', 'if X is Low then Z is A', 'if X is Low and Y is P then Z is A'],
    ['a narrower term', 'if X is Lowish then Z is A', 'if X is Low then Z is A'],
    ['a hedge', 'if X is Low then Z is A', 'if X is very Low then Z is A'],
    ['a tighter comparison', 'if X <= 5 then Z is A', 'if X < 5 then Z is A'],
    ['fewer conclusions', 'if X is Low then Z is A and W is B', 'if X is Low then W is B'],
  ])('finds %s', (_, generalRule, specificRule) => {
    expect(
      getFindingRuleNames('redundant', `rule wide: ${generalRule} rule narrow: ${specificRule}`),
    ).toEqual([['narrow', 'wide']]);
  });

  it.each([
    ['has a higher weight', 'if X is Low then Z is A with 0.5 if X is Low and Y is P then Z is A'],
    ['has a higher priority', 'if X is Low then Z is A if X is Low and Y is P then Z is A priority 1'],
    ['has an extra consequent', 'if X is Low then Z is A if X is Low and Y is P then Z is A and W is B'],
    ['requires fewer known inputs', 'if X is Lowish and Y is at least P then Z is A if X is Low then Z is A'],
  ])('does not report a more specific rule that %s', (_, rules) => {
    expect(getFindingRuleNames('redundant', rules)).toEqual([]);
  });
});

describe('rules that never count', () => {
  it.each([
    ['if X is Low and X is High then Z is A', 'no exact values meet'],
    ['if X > 10 then Z is A', 'no exact values meet'],
    ['if Y is P and Y is Q then Z is A', 'no exact values meet'],
    ['set threshold = 0.5 if X is Low then Z is A with 0.5', "doesn't exceed the threshold"],
    ['set threshold = 0.5 if X is Low and X is not Low then Z is A', 'by more than the threshold'],
    ['if X is Low then Z is A with 0', 'switched off'],
    ['if X is Low then Z is A if X < 2 then Z is B priority 1 if X >= 2 then Z is A priority 2', 'overruled'],
  ])('explains %s', (rules, cause) => {
    expect(getFindingsByCode(DECLARATIONS + rules, 'never-fires').map(({ message }) => message)).toEqual([
      expect.stringContaining(cause),
    ]);
  });

  it('does not report a rule that counts at a single value, or for one of its outputs', () => {
    expect(
      getFindingRuleNames('never-fires', 'if X is Low then Z is A if X < 2 or X > 2 then Z is B priority 1'),
    ).toEqual([]);
    expect(
      getFindingRuleNames(
        'never-fires',
        'if X is Low then Z is A and W is A if X < 9 then Z is B priority 1',
      ),
    ).toEqual([]);
  });
});

it('a rule that passes the threshold for only one of its outputs is not reported as never firing', () => {
  // Low and Lowish sum to 2 at X = 0, but their maximum, times the weight, never exceeds the threshold.
  const rule = 'set threshold = 0.6 rule weak: if X is Low or X is Lowish then Z is A and W is B with 0.5';
  expect(getFindingRuleNames('never-fires', rule)).toEqual([['weak']]);
  expect(getFindingRuleNames('never-fires', `set or W = sum ${rule}`)).toEqual([]);
});
