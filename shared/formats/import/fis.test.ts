import { describe, expect, it } from 'vitest';
import { computeShapeMembership } from '../../fuzzy/shapes';
import { importSampleFile, captureInputError, computeExpectedSpeed } from '../testing/import-helpers';

const importFisSample = (changes: Record<string, string>) => importSampleFile('fan.fis', changes);
const COOL_SHAPE = "'trapmf',[0 0 10 20]";
const SUGENO = {
  "'mamdani'": "'sugeno'",
  "'centroid'": "'wtaver'",
  "'trimf',[0 2 4]": "'constant',[2]",
  "'trimf',[6 8 10]": "'linear',[0.5 0.1 -3]",
};
const computeSigmoid = (slope: number, centre: number, x: number) =>
  1 / (1 + Math.exp(-slope * (x - centre)));

describe('shapes', () => {
  it.each([
    ["'gaussmf',[4 10]", Math.exp(-25 / 32)],
    ["'gaussmf',[-4 10]", Math.exp(-25 / 32)],
    ["'gaussmf',[4 10 0 0]", Math.exp(-25 / 32)],
    ["'gauss2mf',[1 5 4 10]", Math.exp(-25 / 32)],
    ["'gbellmf',[4 2 10]", 1 / (1 + 1.25 ** 4)],
    ["'sigmf',[-0.5 12]", computeSigmoid(-0.5, 12, 15)],
    ["'dsigmf',[2 5 1 16]", computeSigmoid(2, 5, 15) - computeSigmoid(1, 16, 15)],
    ["'psigmf',[2 5 -1 16]", computeSigmoid(2, 5, 15) * computeSigmoid(-1, 16, 15)],
    ["'zmf',[10 30]", 0.875],
    ["'pimf',[10 30 32 36]", 0.125],
    ["'linzmf',[10 30]", 0.75],
    ["'trapmf',[-Inf -Inf 10 30]", 0.75],
    ["'trapmf',[0 30 10 40]", 0.5],
  ])('reads %s as MATLAB does', async (term, degree) => {
    const { ruleBase } = await importFisSample({ [COOL_SHAPE]: term });
    expect(computeShapeMembership(ruleBase.variables[0].terms[0].shape, 15)).toBeCloseTo(degree, 12);
  });

  it('rejects an unknown shape only if a rule uses it', async () => {
    expect(await captureInputError(importFisSample({ [COOL_SHAPE]: "'mymf',[1]" }))).toMatch(
      /^18: Term cool of Heat.*"mymf"/,
    );
    const { notes, computeOutputValue } = await importFisSample({
      [COOL_SHAPE]: "'mymf',[1]",
      '1 1, 1': '0 1, 1',
    });
    expect(notes).toMatchObject([{ code: 'term-left-out', line: 18 }]);
    expect(computeOutputValue(35, 75)).toBeCloseTo(8, 6);
  });

  it("widens an input's range to include a term", async () => {
    const { computeOutputValue, codes } = await importFisSample({ '[20 30 40 40]': '[50 60 70 80]' });
    expect([computeOutputValue(65, 0), codes]).toEqual([8, ['range-widened']]);
  });

  it('gives a zero-width consequent negligible weight when wider sets are concluded', async () => {
    const { computeOutputValue } = await importFisSample({ '[0 2 4]': '[1 1 1]' });
    expect(computeOutputValue(15, 75)).toBeCloseTo(8, 4);
    expect(computeOutputValue(5, 0)).toBeCloseTo(1, 6);
  });
});

describe('Sugeno', () => {
  it('computes the weighted mean, and widens the range to include it', async () => {
    const { computeOutputValue, text } = await importFisSample(SUGENO);
    expect(computeOutputValue(15, 75)).toBeCloseTo((0.5 * 2 + 0.25 * 12) / 0.75, 9);
    expect(computeOutputValue(40, 100)).toBeCloseTo(27, 9);
    expect(text).toContain('because "Speed is fast"');
  });

  it('computes the weighted sum', async () => {
    expect(
      (await importFisSample({ ...SUGENO, "'centroid'": "'wtsum'" })).computeOutputValue(15, 75),
    ).toBeCloseTo(4, 9);
  });
});

describe('rules', () => {
  it("imports a negated consequent as the complement, and rejects fuzzylite's negation", async () => {
    const negated = { '1 1, 1': '1 1, -1' };
    // The whole range (area 10, centroid 5) minus the triangle (area 2, centroid 2).
    expect((await importFisSample(negated)).computeOutputValue(0, 0)).toBeCloseTo((50 - 4) / 8, 6);
    expect(await captureInputError(importFisSample({ ...negated, 'Version=2.0': 'Version=6.0' }))).toMatch(
      /^36: With fuzzylite's "not"/,
    );
  });

  it('decodes hedges from the fractional part of a term number', async () => {
    expect((await importFisSample({ '-2 2, 1': '-2 2.2, 1' })).computeOutputValue(15, 75)).toBeCloseTo(
      computeExpectedSpeed(0.25, 0.25),
      6,
    );
  });

  it.each([
    [{ '2 2, 2': '3 2, 2' }, /^37: This rule uses term 3 of Heat, which has only 2 terms/],
    [{ '2 2, 2': '2, 2 2' }, /^37: This rule needs a number for each of 2 inputs and 1 output/],
    [{ '2 2, 2': '0 0, 2' }, /^37: This rule tests no input/],
    [{ '(0.5)': '(5)' }, /^37: A rule's weight lies between 0 and 1/],
    [{ 'NumRules=3': 'NumRules=4' }, /^7: NumRules is 4, but the file has 3 rules/],
    [{ "AndMethod='min'": "AndMethod='myand'" }, /^8: Lacuna has no method like "myand"/],
    [{ "'mamdani'": "'mamdanitype2'" }, /^3: Lacuna reads type-1/],
    [{ '[0 40]': '[40 0]' }, /^14: The range of Heat runs backwards/],
    [{ MF2: 'MF3' }, /^19: Expected MF2/],
  ])('rejects %j with its line number', async (changes, message) => {
    expect(await captureInputError(importFisSample(changes))).toMatch(message);
  });
});

it('generates unique names for missing, duplicate and case-insensitively equal names', async () => {
  const { ruleBase, computeOutputValue, codes } = await importFisSample({
    "'Damp'": "'heat'",
    "'hot'": "'COOL'",
    "'Speed'": "''",
    "'fast'": "'it''s \"fast\"'",
  });
  expect(ruleBase.variables.map(({ name }) => name)).toEqual(['Heat', 'heat 2', 'output 3']);
  expect(ruleBase.variables[0].terms[1].name).toBe('COOL 2');
  expect(ruleBase.variables[2].terms[1].name).toBe('it\'s "fast"');
  expect(codes).toEqual(['renamed', 'renamed', 'renamed']);
  expect(computeOutputValue(15, 75)).toBeCloseTo(computeExpectedSpeed(0.5, 0.25), 6);
});

it.each([
  ['fan', 'fan'],
  ['mamdani', undefined],
  ['Untitled2', undefined],
])('a system named %s has the title %s', async (name, title) => {
  expect((await importFisSample({ "'fan'": `'${name}'` })).ruleBase.title).toBe(title);
});
