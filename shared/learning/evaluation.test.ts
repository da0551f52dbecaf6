import { expect, test } from 'vitest';
import { readRuleBase } from '../language/read';
import { COMPACT_METHOD } from './compact/compact';
import { getScoreError, evaluate } from './evaluation';
import { GRID_METHOD } from './grid';
import type { Dataset, LearningMethod } from './learner';
import { runPaperExperiment } from './paper-experiment';
import { createDataset, DEFAULT_LEARN_OPTIONS, generateDataset } from './testing/data';

/** Returns a stub method that always learns `text`, and appends each training set to `trainingSets`. */
function createStubMethod(text: string, trainingSets: Dataset[] = []): LearningMethod {
  return { ...GRID_METHOD, learn: (training) => (trainingSets.push(training), readRuleBase(text).base!) };
}

const THRESHOLD_RULES = `input X from 0 to 10 output Y one of low, high
  if X < 4 then Y is low   if X > 6 and X <= 10 then Y is high`;

test('a method receives no test rows, and no labels that occur only in test rows', () => {
  const trainingSets: Dataset[] = [];
  const dataset = createDataset(
    [1, 2, 7, 8, 1000].map((X) => ({ X, Y: X > 100 ? 'odd' : X > 5 ? 'high' : 'low' })),
  );
  evaluate(dataset, createStubMethod(THRESHOLD_RULES, trainingSets), {
    ...DEFAULT_LEARN_OPTIONS,
    split: { training: [0, 1, 2, 3], test: [4] },
  });
  expect([...trainingSets[0].inputs[0].values]).toEqual([1, 2, 7, 8]);
  expect(trainingSets[0].target.labels).toEqual(['high', 'low']);
});

test('labels are matched by name, and an undecided row counts as an error', () => {
  const dataset = createDataset([
    ...[1, 2, 3].map((X) => ({ X, Y: 'low' })),
    { X: 3, Y: 'high' },
    { X: 5, Y: 'high' },
    { X: 9, Y: 'high' },
    { X: 2, Y: 'low' },
  ]);
  const result = evaluate(dataset, createStubMethod(THRESHOLD_RULES), {
    ...DEFAULT_LEARN_OPTIONS,
    split: { training: [0, 1, 2], test: [3, 4, 5, 6] },
  });
  expect(result).toMatchObject({ rules: 2, conditions: 1.5, undecided: 0.25 });
  expect(result.score).toMatchObject({
    accuracy: 0.5,
    confusion: [
      [1, 1, 1],
      [0, 1, 0],
    ],
  });
  expect(result.baseline).toMatchObject({ accuracy: 0.25 });
});

test("Err divides by the whole data set's range", () => {
  const dataset = createDataset([0, 20, 4, 8].map((Y, X) => ({ X, Y })));
  const constantMethod = createStubMethod('input X from 0 to 3 output Y from 0 to 20 if X >= 0 then Y = 5');
  const { score } = evaluate(dataset, constantMethod, {
    ...DEFAULT_LEARN_OPTIONS,
    split: { training: [0, 1], test: [2, 3] },
  });
  expect(getScoreError(score)).toBeCloseTo((1 + 9) / 2 / 400, 12);
});

test.each([COMPACT_METHOD, GRID_METHOD])('$name scores at chance on shuffled labels', (method) => {
  const noise = generateDataset(400, (random) => ({
    A: random(),
    B: random(),
    C: random(),
    D: random(),
    Y: random() < 0.5 ? 'a' : 'b',
  }));
  const { score } = evaluate(noise, method, { ...DEFAULT_LEARN_OPTIONS, folds: 4 });
  // Three standard errors of a Bernoulli(0.5) mean.
  expect(Math.abs(getScoreError(score) - 0.5)).toBeLessThan(0.075);
});

test('a regression method rejects a label target with a readable error', () => {
  const dataset = createDataset([1, 2, 3].map((X) => ({ X, Y: `y${X}` })));
  expect(() => evaluate(dataset, { ...GRID_METHOD, predicts: 'numbers' }, DEFAULT_LEARN_OPTIONS)).toThrow(
    'but Y is read as labels',
  );
});

test("in the paper's experiment, interpolation recovers the accuracy lost by dropping rules", () => {
  const dataset = generateDataset(300, (random) => {
    const [A, B, C] = [random(), random(), random()];
    return { A, B, C, Y: A > 0.72 ? 'yes' : 'no' };
  });
  const fullEvaluation = evaluate(dataset, GRID_METHOD, DEFAULT_LEARN_OPTIONS);
  const { arms, tests } = runPaperExperiment(dataset, { ...DEFAULT_LEARN_OPTIONS, repeats: 2, drop: 0.4 });
  expect(arms.weighted.rules).toBeCloseTo(0.6 * fullEvaluation.rules, 0);
  expect(arms.firing).toMatchObject({ interpolated: 0, undecided: arms.weighted.interpolated });
  expect(arms.weighted.foldErrors).toHaveLength(20);
  expect(tests[1]).toMatchObject({ first: 'weighted', second: 'firing' });
  expect([tests[1].difference > 0.03, tests[1].p < 0.05]).toEqual([true, true]);
});

test("the paper's arms use `published`, and the last arm uses the default", () => {
  const dataset = generateDataset(120, (random) => {
    const [A, B, C] = [random(), random(), random()];
    return { A, B, C, Y: A + B > 1 ? 'yes' : C > 0.5 ? 'no' : 'maybe' };
  });
  const options = { ...DEFAULT_LEARN_OPTIONS, repeats: 1, drop: 0.5 };
  const publishedGrid: LearningMethod = {
    ...GRID_METHOD,
    learn: (...args) => {
      const ruleBase = GRID_METHOD.learn(...args);
      return { ...ruleBase, settings: { ...ruleBase.settings, interpolation: 'published' } };
    },
  };
  const { arms } = runPaperExperiment(dataset, options);
  expect(arms.weighted.predicted).toEqual(evaluate(dataset, publishedGrid, options).predicted);
  expect(arms.continuous.predicted).toEqual(evaluate(dataset, GRID_METHOD, options).predicted);
  expect(arms.continuous.predicted).not.toEqual(arms.weighted.predicted);
});
