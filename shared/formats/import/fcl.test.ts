import { describe, expect, it } from 'vitest';
import { computeShapeMembership } from '../../fuzzy/shapes';
import {
  importAndCompile,
  importSampleFile,
  captureInputError,
  readSampleFile,
  computeExpectedSpeed,
} from '../testing/import-helpers';

const importFclSample = (changes: Record<string, string>) => importSampleFile('fan.fcl', changes);
const SINGLETONS = { 'trian 0 2 4': '2', 'trian 6 8 10': '8', 'COG;': 'COGS;', 'Damp IS dry': 'Damp IS wet' };
const MIXED_OPERATORS = { 'IF Heat IS cool AND': 'IF Heat IS hot OR Heat IS cool AND' };
const ACCU_IN_DEFUZZIFY = { '  ACCU : MAX;\n': '', 'METHOD :': 'ACCU : MAX; METHOD :' };

it.each([
  ['GAUSS 10 4', Math.exp(-25 / 32)],
  ['gbell 4 2 10', 1 / (1 + 1.25 ** 4)],
  ['sigm -0.5 12', 1 / (1 + Math.exp(1.5))],
  ['cosine 10 10', 0.5],
  ['dsigm 0.2 15 4 30', 0.5],
  ['dsigm 0.2 0 4 5', 0],
  ['(1e1,1)(+2.0E1,0)', 0.5],
])('reads %s as jFuzzyLogic does', async (term, degree) => {
  const { ruleBase } = await importFclSample({ '(0, 1) (10, 1) (20, 0)': term });
  expect(computeShapeMembership(ruleBase.variables[0].terms[0].shape, 15)).toBeCloseTo(degree, 4);
});

describe('jFuzzyLogic dialect', () => {
  it('parses AND and OR left to right, and writes a warning comment', async () => {
    const { text, notes } = await importFclSample(MIXED_OPERATORS);
    expect(text).toContain('if (Heat is hot or Heat is cool) and Damp is dry');
    expect(text).toContain('# AND and OR are mixed');
    expect(notes[0]).toMatchObject({ severity: 'warning', line: 34 });
  });

  it('pairs AND with OR, and uses the later setting if they conflict', async () => {
    expect((await importFclSample({ 'AND : MIN': 'AND : PROD' })).ruleBase.settings).toMatchObject({
      and: 'product',
      or: 'probabilistic',
    });
    const { ruleBase, codes } = await importFclSample({ 'AND : MIN;': 'AND : PROD;\nOR : MAX;' });
    expect([ruleBase.settings.and, codes[0]]).toEqual(['min', 'operator-pair']);
  });

  it('accumulates equal singletons first, by sum if there is no ACCU', async () => {
    expect((await importFclSample(SINGLETONS)).computeOutputValue(15, 75)).toBeCloseTo(
      (0.5 * 2 + 0.25 * 8) / 0.75,
      9,
    );
    expect(
      (await importFclSample({ ...SINGLETONS, 'ACCU : MAX;': '' })).computeOutputValue(15, 75),
    ).toBeCloseTo((1 * 2 + 0.25 * 8) / 1.25, 9);
  });

  it('imports a FUNCTION term as a formula', async () => {
    const { computeOutputValue } = await importFclSample({
      'trian 0 2 4': 'FUNCTION (Heat * 0.1) + 1',
      'trian 6 8 10': 'FUNCTION 8',
      'COG;': 'COGF;',
    });
    expect(computeOutputValue(15, 75)).toBeCloseTo((0.5 * 2.5 + 0.25 * 8) / 0.75, 9);
  });

  it('gives degree 0 to an input value beyond the last singleton', async () => {
    const { computeConclusions } = await importFclSample({ '(20, 0) (30, 1) (40, 1)': '30' });
    expect([30, 99].map((heat) => computeConclusions(heat, 0)[0].value)).toEqual([8, 0]);
  });

  it('scopes variables to their function block', async () => {
    const { computeConclusions, ruleBase } = await importAndCompile(
      readSampleFile('fan.fcl').repeat(2),
      'two.fcl',
    );
    expect(ruleBase.variables[5].name).toBe('Speed 2');
    expect(computeConclusions(5, 0, 35, 0).map(({ value }) => value!.toFixed(3))).toEqual(['2.000', '8.000']);
  });
});

describe('other dialects', () => {
  it('bind AND tighter than OR, whether the dialect is detected or specified', async () => {
    const expected = 'if Heat is hot or (Heat is cool and Damp is dry)';
    expect((await importFclSample({ ...MIXED_OPERATORS, ...ACCU_IN_DEFUZZIFY })).text).toContain(expected);
    expect((await importSampleFile('fan.fcl', MIXED_OPERATORS, { dialect: 'standard' })).text).toContain(
      expected,
    );
  });

  it('read a range from a comment', async () => {
    const { ruleBase, computeOutputValue } = await importFclSample({
      'Heat : REAL;': 'Heat REAL; (* RANGE(-10 .. 50) *)',
    });
    expect(ruleBase.variables[0]).toMatchObject({ min: -10, max: 50 });
    expect(computeOutputValue(15, 75)).toBeCloseTo(computeExpectedSpeed(0.5, 0.25), 6);
  });

  it("interpret fuzzylite's COGS as a weighted average over rules", async () => {
    const { computeOutputValue } = await importFclSample({
      ...SINGLETONS,
      ...ACCU_IN_DEFUZZIFY,
      'A ceiling fan': 'generated with fuzzylite',
    });
    expect(computeOutputValue(15, 75)).toBeCloseTo((1 * 2 + 0.25 * 8) / 1.25, 9);
  });
});

it('reports the missing FUNCTION_BLOCK when a file has only rules', async () => {
  expect(await captureInputError(importAndCompile('RULE 1: IF a IS b THEN c IS d;', 'a.fcl'))).toMatch(
    /^1: .*no FUNCTION_BLOCK/,
  );
});

it.each([
  [{ 'THEN Speed IS slow': 'THEN Heat IS hot' }, /^34: "Heat" is an input/],
  [{ 'IF Heat IS cool': 'IF Speed IS fast' }, /^34: This rule tests the output Speed/],
  [{ '(10, 1) (20, 0)': '(10, 1) (5, 0)' }, /^14: .*left to right/],
  [{ 'trian 0 2 4': 'trian 0 Heat 4' }, /^24: .*Expected a number, but found "Heat"/],
  [{ END_FUZZIFY: '' }, /^18: Expected TERM or END_FUZZIFY, but found "FUZZIFY"/],
  [{ '*)': '' }, /^1: This comment is never closed/],
])('rejects %j with its line number', async (changes, message) => {
  expect(await captureInputError(importFclSample(changes))).toMatch(message);
});
