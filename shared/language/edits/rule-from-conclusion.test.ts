import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { runCases } from '../../inference/cases';
import { compile } from '../../inference/model';
import type { Observation } from '../../rule-base';
import { DECLARATIONS, parseWithoutSources, WATER } from '../testing/texts';
import { addCase } from './cases';
import { applyEdits } from './text-edits';
import { addRuleFromConclusion } from './rule-from-conclusion';

const SPARSE = `${DECLARATIONS}
rule dry: if Moisture is Dry and Heat is Hot then Water is Plenty and Action is Irrigate
if Moisture is Wet then Water is Little and Action is Wait
if Moisture is Moist and Stress is Severe and Soil is Clay then Water is Plenty and Action is Inspect
`;

const concludeFromText = (text: string, observation: Observation, output = WATER) =>
  compile(parseWithoutSources(text)).concludeOutput(output, observation, { trace: true });
const applyRuleFromConclusion = (text: string, observation: Observation, output = WATER) =>
  applyEdits(text, addRuleFromConclusion(text, observation, concludeFromText(text, observation, output)));

describe('creating a rule from a conclusion', () => {
  const ONE_INPUT = `set interpolation = directed
input X from 0 to 10\n  Low = triangle(0, 1, 2)\n  High = triangle(8, 9, 10)
output Y from 0 to 100\n  Few = triangle(10, 20, 30)\n  Many = triangle(70, 80, 90)
rule low: if X is Low then Y is Few\nif X is High then Y is Many\n`;

  it('declares a term that spans the gap, and cites the source rules', () => {
    // 4 is a third of the way from 2 to 8, so the weights are 2/3 and 1/3, and the value is 20 + 60 / 3.
    const text = applyRuleFromConclusion(ONE_INPUT, [4], 1);
    expect(text).toContain('\n  "about 4" = triangle(2, 4, 8)\n');
    expect(text).toContain('\n  "about 40" = triangle(30, 40, 50)\n');
    expect(text).toContain(
      'rule filled1: if X is "about 4" then Y is "about 40"\n  because "Interpolated from low (67%) and “if X is High” (33%)"',
    );
  });

  it.each([
    '',
    'set and = bounded set threshold = 0.4',
    'set defuzzifier = som',
    'set defuzzifier = sum',
    'set interpolation = published',
    'set interpolation = directed',
    'set match = 0.9',
    'expect Water falls with Moisture',
    'if Moisture is at least Wet and Heat is Cool then Water = 2 + 0.1 * Heat',
  ])('makes the observation match with approximately the same value, with "%s"', async (extraStatements) => {
    const text = SPARSE + extraStatements;
    const moisture = fc
      .double({ min: 12, max: 50, noNaN: true })
      .chain((x) =>
        fc.constantFrom<Observation[0]>(x, { kind: 'triangle', parameters: [x - 0.5, x, x + 0.5] }),
      );
    const observations = fc.tuple(moisture, fc.integer({ min: -5, max: 45 }), fc.nat(2), fc.nat(2));
    const property = fc.property(observations, fc.constantFrom(4, 5), (observation, output) => {
      const before = concludeFromText(text, observation, output);
      fc.pre(before.trace?.interpolation !== undefined && before.value !== null);
      const after = concludeFromText(applyRuleFromConclusion(text, observation, output), observation, output);
      expect(after.status).toBe('matched');
      expect(Math.abs(after.value! - before.value!)).toBeLessThan(0.25);
    });
    await fc.assert(property, { seed: 5, numRuns: 20, endOnFailure: true });
  });

  describe('on a weak match', () => {
    // Low holds to 0.25 at 1.75, and the cores are at 1 and 9. The value is 20 / 2 + (20 + 60 × 0.75 / 8) / 2.
    const WEAK_VALUE = 22.8125;
    const CONTINUOUS = ONE_INPUT.replace('set interpolation = directed', '');

    it.each([
      ['terms', CONTINUOUS, 0],
      ['numbers', CONTINUOUS.replace('Y is Few', 'Y = 20').replace('Y is Many', 'Y = 80'), 0],
      ['a priority', CONTINUOUS.replace('Y is Few', 'Y is Few priority 2'), 2],
    ])('keeps the value and the kept case, with %s', (_, text, priority) => {
      const before = concludeFromText(text, [1.75], 1);
      expect(before).toMatchObject({ status: 'interpolated', value: expect.closeTo(WEAK_VALUE, 6) });
      const textWithCase = applyEdits(text, addCase(text, [1.75], [before]));
      const model = compile(parseWithoutSources(applyRuleFromConclusion(textWithCase, [1.75], 1)));
      const after = model.concludeOutput(1, [1.75]);
      expect(after).toMatchObject({ status: 'matched', rules: [0, 2] });
      expect(Math.abs(after.value! - WEAK_VALUE)).toBeLessThan(0.2);
      expect(model.base.rules[2]).toMatchObject({
        priority,
        because: expect.stringContaining('with a weak match of low'),
      });
      expect(runCases(model)).toMatchObject([{ passed: true }]);
    });

    it('raises the priority if no consequent can offset the weak rules', () => {
      // 200 rules of strength 0.25 outweigh a new rule 50 to 1, so its consequent would have to exceed the range.
      const text = `${CONTINUOUS.replace('Y is Few', 'Y = 20').replace('Y is Many', 'Y = 80')}set match = 1
        ${'if X is Low then Y = 20\n'.repeat(199)}`;
      const before = concludeFromText(text, [1.75], 1);
      const model = compile(parseWithoutSources(applyRuleFromConclusion(text, [1.75], 1)));
      expect(model.base.rules.at(-1)!.priority).toBe(1);
      expect(model.concludeOutput(1, [1.75]).value).toBeCloseTo(before.value!, 0);
    });
  });

  it('omits an unknown input that could not change the conclusion', () => {
    // Between two neighbouring rules that agree, the value is constant.
    const text = `input W one of A, B
      input X from 0 to 10 Low = triangle(0, 1, 2) Middle = triangle(4, 5, 6) High = triangle(8, 9, 10)
      output Y from 0 to 100
      if X is Low then Y = 20
      if X is Middle then Y = 20
      if X is High then Y = 70
      if X is High and W is A then Y = 80`;
    expect(applyRuleFromConclusion(text, [null, 3], 2)).toContain(
      'rule filled1: if X is "about 3" then Y = 20',
    );
  });

  it.each<[string, Observation]>([
    ['Only an interpolated', [55, 20, 0, 0]],
    ['Give a value for Moisture', [null, 20, 0, 0]],
    ['Widen the range of Heat', [19, 99, 0, 0]],
  ])('throws if no rule could match: %s', (reason, observation) => {
    expect(() => applyRuleFromConclusion(SPARSE, observation)).toThrow(reason);
  });
});

describe('adding a case', () => {
  it.each<[Observation]>([[[20, 33.3, 1, 0]], [[{ kind: 'interval', parameters: [1, 2] }, 40]], [[]]])(
    'writes a passing case: %j',
    (observation) => {
      const text = applyEdits(
        SPARSE,
        addCase(SPARSE, observation, compile(parseWithoutSources(SPARSE)).conclude(observation)),
      );
      const ruleBase = parseWithoutSources(text);
      expect(ruleBase.cases[0].given.slice(0, observation.length)).toEqual(observation);
      expect(runCases(compile(ruleBase))).toMatchObject([{ passed: true, expectations: { length: 2 } }]);
    },
  );
});
