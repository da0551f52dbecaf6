import { describe, expect, it } from 'vitest';
import {
  importSampleFile,
  captureInputError,
  readSampleFile,
  computeExpectedSpeed,
  importAndCompile,
} from '../testing/import-helpers';

const importFllSample = (changes: Record<string, string>) => importSampleFile('fan.fll', changes);
const LAST_RULE = 'if Heat is not hot and Damp is wet then Speed is slow';
const createSugenoChanges = (slow: string, fast: string) => ({
  'Centroid 200': 'WeightedAverage',
  'Triangle 0 2 4': slow,
  'Triangle 6 8 10': fast,
});
const NOISE_OUTPUT =
  'OutputVariable: Noise\n range: 0 10\n aggregation: Maximum\n defuzzifier: WeightedSum\n term: one Constant 1\nRuleBlock:';

it('reads the keys of releases before 6', async () => {
  const legacyKeys = {
    aggregation: 'accumulation',
    'implication: Minimum\n  activation: General': 'activation: AlgebraicProduct',
  };
  expect((await importFllSample(legacyKeys)).computeOutputValue(15, 75)).toBeCloseTo(
    (0.5 * 2 + 0.25 * 8) / 0.75,
    6,
  );
});

it('scales a term by its height', async () => {
  expect((await importFllSample({ '50 0 100 1': '50 0 100 1 0.5' })).computeOutputValue(15, 75)).toBeCloseTo(
    computeExpectedSpeed(0.25, 0.125),
    6,
  );
  expect(await captureInputError(importFllSample({ 'Ramp 20 10': 'Gaussian 5 2 0.5' }))).toMatch(
    /^5: .*height 0.5/,
  );
});

describe('defaults', () => {
  it('become otherwise, even outside the range, without changing other conclusions', async () => {
    const { computeOutputValue, computeConclusions } = await importFllSample({
      'default: nan': 'default: 20',
      'Triangle 6 8 10': 'Ramp 6 10',
    });
    expect(computeConclusions(20, 0)[0]).toMatchObject({ status: 'otherwise', value: 20 });
    // The ramp clipped at 0.5: a triangle (area 0.5, centroid 7⅓) and a rectangle (area 1, centroid 9).
    expect(computeOutputValue(35, 0)).toBeCloseTo((0.5 * (22 / 3) + 9) / 1.5, 6);
  });

  it('are clamped where the range is locked', async () => {
    expect(
      (await importFllSample({ 'default: nan': 'default: -5\n  lock-range: true' })).computeOutputValue(
        20,
        0,
      ),
    ).toBe(0);
  });

  it('are replaced by interpolation if lock-previous is set', async () => {
    const { computeConclusions, codes } = await importFllSample({
      'default: nan': 'default: 1\n  lock-previous: true',
    });
    expect([computeConclusions(20, 10)[0].status, codes]).toEqual(['interpolated', ['previous-value']]);
  });
});

describe('rules', () => {
  it('bind "and" tighter than "or", and treat "any" as true', async () => {
    const { text } = await importFllSample({
      [LAST_RULE]: 'if Heat is cool or Heat is any and Damp is not very wet then Speed is slow',
    });
    expect(text).toContain('if Heat is cool or Damp is not very wet then');
    expect(
      (await importFllSample({ [LAST_RULE]: 'if Heat is any then Speed is slow' })).computeOutputValue(20, 0),
    ).toBeCloseTo(2, 6);
  });

  it("apply a consequent's hedge to the firing strength, also for later consequents", async () => {
    const { computeConclusions } = await importFllSample({
      'RuleBlock:': NOISE_OUTPUT,
      [LAST_RULE]: 'if Damp is wet then Speed is very slow and Noise is one with 0.8',
    });
    const [{ value: speed }, { value: noise }] = computeConclusions(15, 75);
    expect(speed).toBeCloseTo(computeExpectedSpeed(0.16, 0.25), 6);
    expect(noise).toBeCloseTo(0.16, 9);
  });

  it('evaluate a proposition on an output as the strength of the rules that concluded the term', async () => {
    const importChainedSample = (term: string) =>
      importFllSample({
        'RuleBlock:': NOISE_OUTPUT,
        [LAST_RULE]: `${LAST_RULE}\n rule: if Speed is ${term} then Noise is one`,
      });
    expect((await importChainedSample('slow')).computeConclusions(15, 85)[1].value).toBeCloseTo(0.7, 9);
    expect(await captureInputError(importChainedSample('fast'))).toMatch(
      /^32: This rule tests the output Speed/,
    );
  });

  it('ignore disabled variables and rule blocks', async () => {
    expect(
      (await importFllSample({ 'enabled: true\n  range: 0 40': 'enabled: false\n  range: 0 40' })).ruleBase
        .rules,
    ).toHaveLength(1);
    const extra = 'RuleBlock: spare\n enabled: false\n rule: if Heat is cool then Speed is fast\n';
    expect((await importAndCompile(readSampleFile('fan.fll') + extra, 'a.fll')).ruleBase.rules).toHaveLength(
      3,
    );
  });

  it('apply the activation threshold', async () => {
    expect((await importFllSample({ General: 'Threshold > 0.25' })).computeOutputValue(15, 75)).toBeCloseTo(
      2,
      6,
    );
    expect((await importFllSample({ General: 'Threshold >= 0.25' })).computeOutputValue(15, 75)).toBeCloseTo(
      computeExpectedSpeed(0.5, 0.25),
      6,
    );
  });
});

it.each([
  ['3 - 1 - Heat / 4 / 2', 2, { Heat: -0.125 }],
  ['2 * (Heat + 3 * (Damp - 1)) - Heat', -6, { Heat: 1, Damp: 6 }],
  ['-2^2 + 2^3^2 * Heat^1', -4, { Heat: 512 }],
  ['~ -Damp * +2 + Heat - Heat', 0, { Damp: 2 }],
])('expands the Function term %s', async (expression, constant, factors) => {
  const { ruleBase } = await importFllSample(createSugenoChanges(`Function ${expression}`, 'Constant 1'));
  const parts = Object.entries(factors).map(([name, factor]) => ({
    variable: ['Heat', 'Damp'].indexOf(name),
    factor,
  }));
  expect(ruleBase.rules[0].consequents).toMatchObject([{ formula: { constant, parts } }]);
});

it('evaluates a linear Function term', async () => {
  const { computeOutputValue } = await importFllSample(
    createSugenoChanges('Function 2^2 - (Heat - 5) / 4 * 2 + -Damp*0.1', 'Linear 1 0 0'),
  );
  expect(computeOutputValue(15, 75)).toBeCloseTo((0.5 * -8.5 + 0.25 * 15) / 0.75, 9);
});

it.each([
  [createSugenoChanges('Function Heat * Damp', 'Constant 1'), /^17: .*multiplies inputs together/],
  [createSugenoChanges('Function 1 / Heat', 'Constant 1'), /^17: .*divides by an input/],
  [createSugenoChanges('Function Heat ^ 2', 'Constant 1'), /^17: .*has a power of an input/],
  [createSugenoChanges('Function sin(Heat)', 'Constant 1'), /^17: .*uses "sin"/],
  [createSugenoChanges('Function 2 * Speed', 'Constant 1'), /^17: .*uses the output Speed/],
  [createSugenoChanges('Ramp 0 4', 'Constant 1'), /^17: .*Tsukamoto/],
  [{ 'Triangle 0 2 4': 'Constant 1' }, /^17: .*Centroid needs shapes/],
  [{ General: 'Highest 1' }, /^23: The activation "Highest 1"/],
  [{ 'conjunction: Minimum': 'conjunction: none' }, /^24: The file names no method for "and"/],
  [{ 'is cool': 'is cooll' }, /^24: Heat has no term "cooll". Did you mean "cool"\?/],
  [{ 'Speed is slow': 'Speed is not slow' }, /^24: With fuzzylite's "not"/],
  [
    { [`  rule: ${LAST_RULE}`]: `RuleBlock:\n conjunction: AlgebraicProduct\n rule: ${LAST_RULE}` },
    /^28: This rule needs product for "and"/,
  ],
])('rejects %j with its line number', async (changes, message) => {
  expect(await captureInputError(importFllSample(changes))).toMatch(message);
});
