import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { computeShapeMembership } from '../../fuzzy/shapes';
import { readRuleBase } from '../../language/read';
import { collectPropositions } from '../../rule-base';
import { getScoreError, evaluate } from '../evaluation';
import { learnRuleBase, printLearnedRuleBase } from '../learned-file';
import type { Dataset, LearnOptions } from '../learner';
import { compileRoundTripped, predictDataset } from '../prediction';
import { createDataset, DEFAULT_LEARN_OPTIONS, generateDataset } from '../testing/data';
import { COMPACT_METHOD } from './compact';

const learnText = (dataset: Dataset, options: LearnOptions = DEFAULT_LEARN_OPTIONS) =>
  printLearnedRuleBase(learnRuleBase(dataset, COMPACT_METHOD, options).base, COMPACT_METHOD, options);

/** Trains on the first half, and tests on the second. */
function evaluateOnHoldout(dataset: Dataset) {
  const rows = [...dataset.target.values.keys()];
  const split = { training: rows.slice(0, rows.length / 2), test: rows.slice(rows.length / 2) };
  const result = evaluate(dataset, COMPACT_METHOD, { ...DEFAULT_LEARN_OPTIONS, split });
  return { ...result, error: getScoreError(result.score) };
}

const DISC_DATASET = generateDataset(1000, (random) => {
  const [X, Y] = [random(), random()];
  return { X, Y, Noise: random(), Where: Math.hypot(X - 0.5, Y - 0.5) < 0.35 ? 'inside' : 'outside' };
});

test('finds a threshold, rounds it, and reports the support', () => {
  const rows = [31, 32, 33, 34, 35, 36, 37, 39, 40, 41, 42, 43].flatMap((Fever) => [Fever, Fever]);
  const text = learnText(
    createDataset(rows.map((Fever) => ({ Fever, Ward: 3, State: Fever > 38 ? 'ill' : 'well' }))),
  );
  expect(text).toMatch(
    /if Fever is High then State is ill.*\n +because "Support when learned: 10 of 24 rows \(42%\). Accuracy: 100%."/,
  );
  expect(text).toMatch(
    /if Fever is Low then State is well.*\n +because "Support when learned: 14 of 24 rows \(58%\). Accuracy: 100%."/,
  );
  expect(text).not.toMatch(/Ward|\d\.\d{3}/);
});

test('fits a data set of three rows exactly', () => {
  const dataset = createDataset([
    { Dose: 1, Y: 'ill' },
    { Dose: 2, Y: 'ill' },
    { Dose: 9, Y: 'well' },
  ]);
  const { base } = learnRuleBase(dataset, COMPACT_METHOD, DEFAULT_LEARN_OPTIONS);
  expect(predictDataset(compileRoundTripped(base), dataset).values).toEqual(dataset.target.values);
});

test('warns when no rule concludes a rare label', () => {
  const dataset = generateDataset(300, (random) => {
    const X = random();
    return { X, Y: random() < 0.02 ? 'rare' : X > 0.5 ? 'high' : 'low' };
  });
  expect(learnRuleBase(dataset, COMPACT_METHOD, DEFAULT_LEARN_OPTIONS).caution).toContain(
    'No rule concludes rare',
  );
});

test('fits a curved decision boundary with at most 10 rules, and ignores a noise input', () => {
  const { error, rules } = evaluateOnHoldout(DISC_DATASET);
  expect(error).toBeLessThan(0.06);
  expect(rules).toBeLessThanOrEqual(10);
  expect(learnText(DISC_DATASET)).not.toContain('Noise');
});

test('learns XOR, where no single input is predictive', () => {
  const dataset = generateDataset(600, (random) => {
    const [A, B] = [random(), random() < 0.5 ? 'on' : 'off'];
    return { A, B, C: random(), Y: A > 0.5 === (B === 'on') ? 'same' : 'differ' };
  });
  expect(evaluateOnHoldout(dataset).error).toBeLessThan(0.04);
});

test('learns from nominal inputs and missing values', () => {
  const dataset = generateDataset(600, (random) => {
    const Soil = ['clay', 'loam', 'sand'][Math.floor(3 * random())];
    const Depth = random() < 0.25 ? NaN : random();
    return { Soil, Depth, Y: Number.isNaN(Depth) ? 'rock' : Soil !== 'sand' && Depth > 0.4 ? 'wet' : 'dry' };
  });
  expect(evaluateOnHoldout(dataset)).toMatchObject({ error: expect.closeTo(0, 1), undecided: 0 });
  expect(learnText(dataset)).toContain('if Depth is unknown then Y is rock');
});

test('separates sixteen classes', () => {
  const dataset = generateDataset(1600, (random) => {
    const [X, Y] = [random(), random()];
    return { X, Y, Square: `${Math.floor(4 * X)}/${Math.floor(4 * Y)}` };
  });
  expect(evaluateOnHoldout(dataset).error).toBeLessThan(0.06);
});

test('fits a numeric target with linear, piecewise-linear and nominal effects', () => {
  const dataset = generateDataset(800, (random) => {
    const [A, B, Kind] = [random(), random(), random() < 0.5 ? 'p' : 'q'];
    return { A, B, Kind, Y: 3 * A + 4 * Math.abs(B - 0.5) + (Kind === 'p' ? 1 : 0) };
  });
  const { error, baseline } = evaluateOnHoldout(dataset);
  expect(error).toBeLessThan(getScoreError(baseline) / 25);
});

test('fits a linear target with two rules', () => {
  const dataset = generateDataset(200, (random) => {
    const X = 10 * random();
    return { X, Other: random(), Y: 5 * X + 1 };
  });
  const { error, rules } = evaluateOnHoldout(dataset);
  expect([rules, error < 1e-4]).toEqual([2, true]);
});

test('is deterministic for a seed, and respects the rules parameter', () => {
  expect(learnText(DISC_DATASET)).toBe(learnText(DISC_DATASET));
  expect(
    learnRuleBase(DISC_DATASET, COMPACT_METHOD, { seed: 1, parameters: { rules: 3 } }).base.rules,
  ).toHaveLength(3);
});

test('produces a valid rule base for any small table with extreme values', async () => {
  const number = fc.oneof(
    fc.constantFrom(0, 1, NaN, 1e-12, -1e15),
    fc.integer({ min: -5, max: 5 }),
    fc.double({ min: -100, max: 100, noNaN: true }),
  );
  const label = fc.constantFrom('if', '__proto__', 'a "b"');
  const tables = fc.boolean().chain((hasLabelTarget) => {
    const target = hasLabelTarget ? label : number.filter((value) => !Number.isNaN(value));
    return fc.array(fc.record({ A: number, B: number, C: label, Y: target }), {
      minLength: 2,
      maxLength: 40,
      size: 'max',
    });
  });
  await fc.assert(
    fc.property(tables, (rows) => {
      const dataset = createDataset(rows);
      const { base, problems } = readRuleBase(learnText(dataset));
      expect(problems.filter(({ severity }) => severity !== 'info')).toEqual([]);
      for (const { condition } of base!.rules)
        expect(collectPropositions(condition).length).toBeLessThanOrEqual(4);
      for (const { terms, scale, min, max } of base!.variables) {
        if (scale !== 'numeric' || terms.length === 0) continue;
        expect(terms.length).toBeLessThanOrEqual(7);
        const probeValue = min + 0.37 * (max - min);
        expect(
          terms.reduce((sum, { shape }) => sum + computeShapeMembership(shape, probeValue), 0),
        ).toBeCloseTo(1, 6);
      }
      for (const value of predictDataset(compileRoundTripped(base!), dataset).values)
        expect(Math.abs(value)).not.toBe(Infinity);
    }),
    { seed: 1, numRuns: Number(process.env.RUNS ?? 60) },
  );
});
