import { expect, test } from 'vitest';
import { compileModelFromText } from '../inference/testing/models';
import type { Observation } from '../rule-base';
import { getRuleTerms } from './rule-terms';
import { evaluateWithTrace, SPARSE_INPUT, SPARSE_NUMERIC } from './testing/fixtures';

/** Returns [variable, name, set] for each term of the first rule of `text`. */
function getFirstRuleTerms(text: string, observation: Observation) {
  const { model, conclusion } = evaluateWithTrace(text, observation);
  const terms = getRuleTerms(model, conclusion.trace!, conclusion.output, 0);
  return terms.map(({ variable, name, set }) => [variable, name, set]);
}

test('a fired rule has term indices', () => {
  expect(getFirstRuleTerms(SPARSE_NUMERIC, [1])).toEqual([
    [0, 'Low', 0],
    [1, 'Few', 0],
  ]);
});

test('a rule selected for interpolation has trapezoids', () => {
  expect(getFirstRuleTerms(`set interpolation = directed ${SPARSE_NUMERIC}`, [4])).toEqual([
    [0, 'Low', [0, 1, 1, 2]],
    [1, 'Few', [10, 20, 20, 30]],
  ]);
});

test('a negation is expanded to the other terms, and a formula is evaluated', () => {
  const text = 'input X from 0 to 10 terms A, B, C output Y from 0 to 100 if X is not B then Y = 3 * X';
  expect(getFirstRuleTerms(text, [9])).toEqual([
    [0, 'A', 0],
    [0, 'C', 2],
    [1, '', [27, 27, 27, 27]],
  ]);
});

test('comparisons on one input are intersected', () => {
  const text = 'input X from 0 to 10 output Y one of A, B if X >= 2 and X <= 6 then Y is B';
  expect(getFirstRuleTerms(text, [4])).toEqual([
    [0, expect.stringMatching(/2.*6/), [2, 2, 6, 6]],
    [1, 'B', 1],
  ]);
});

test('in a mixture, a rule that only fired has term indices', () => {
  // The first rule tests for an unknown input, so it counts in firing only.
  const text = `${SPARSE_INPUT} output Y from 0 to 100 input Z from 0 to 1
    if X is Low and Z is unknown then Y = 30 if X is Low then Y = 20 if X is High then Y = 80`;
  const model = compileModelFromText(text);
  const { trace } = model.concludeOutput(1, [1.8], { trace: true });
  expect(trace!.interpolation!.mixture!.kind).toBe('weak-match');
  const getSets = (rule: number) => getRuleTerms(model, trace!, 1, rule).map(({ set }) => set);
  expect(getSets(0)).toEqual([0, [30, 30, 30, 30]]);
  expect(getSets(1)).toEqual([
    [0, 1, 1, 2],
    [20, 20, 20, 20],
  ]);
  expect(getSets(2)).toEqual([
    [8, 9, 9, 10],
    [80, 80, 80, 80],
  ]);
});
