import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { Matrix, solve } from 'ml-matrix';
import { computeMean } from '../shared/collections/arrays';
import { scoreNumbers } from '../shared/batch/scores';
import { COMPACT_METHOD } from '../shared/learning/compact/compact';
import { computeValueRange } from '../shared/learning/dataset';
import { getScoreError, evaluate } from '../shared/learning/evaluation';
import { splitIntoFolds } from '../shared/learning/folds';
import { GRID_METHOD } from '../shared/learning/grid';
import { learnRuleBase } from '../shared/learning/learned-file';
import type { Dataset } from '../shared/learning/learner';
import { runPaperExperiment } from '../shared/learning/paper-experiment';
import type { TrainingData } from '../shared/learning/training-data';
import { profileBuiltCli, measureMedianMs, type Measurement } from './measure';
import { generateFriedmanDataset, loadBenchmarkData } from './training-data';

const DEFAULT_OPTIONS = { seed: 1, parameters: {} };

const computeGeometricMean = (values: number[]): number => Math.exp(computeMean(values.map(Math.log)));

async function measureFitTime(name: string, dataset: Dataset, maxValue: number): Promise<Measurement> {
  const value = (await measureMedianMs(() => learnRuleBase(dataset, COMPACT_METHOD, DEFAULT_OPTIONS))) / 1000;
  return { name: `one compact fit, ${name}`, value, unit: 's', target: { maxValue } };
}

async function measureSpeed(): Promise<Measurement[]> {
  const { inputs, target } = generateFriedmanDataset(5000);
  const values = target.values.map((value) => Number(value > 12) + Number(value > 17));
  const classificationDataset: Dataset = {
    inputs,
    target: { ...target, scale: 'nominal', labels: ['a', 'b', 'c'], values },
  };
  return [
    await measureFitTime('5,000 rows × 10 inputs, 3 labels', classificationDataset, 1),
    await measureFitTime('5,000 rows × 10 inputs, numbers', { inputs, target }, 1),
  ];
}

async function loadDatasets(directory: string): Promise<(TrainingData & { name: string })[]> {
  const loadDataset = async (file: string): Promise<TrainingData & { name: string }> => ({
    name: file.replace(/\.\w+$/, ''),
    ...(await loadBenchmarkData(join(directory, file))),
  });
  return Promise.all(readdirSync(directory).sort().map(loadDataset));
}

async function measureClassificationAccuracy(directory: string): Promise<Measurement[]> {
  const results = (await loadDatasets(directory)).map(({ name, dataset }) => {
    const { score, rules, conditions } = evaluate(dataset, COMPACT_METHOD, DEFAULT_OPTIONS);
    const grid = evaluate(dataset, GRID_METHOD, { ...DEFAULT_OPTIONS, drop: 0.1 });
    return {
      name,
      rules,
      conditions,
      compact: 100 * (1 - getScoreError(score)),
      grid: 100 * (1 - getScoreError(grid.score)),
    };
  });
  const computeMeanByKey = (key: 'rules' | 'conditions' | 'compact' | 'grid'): number =>
    computeMean(results.map((result) => result[key]));
  return [
    ...results.map(({ name, compact, grid, rules }) => ({
      name: `compact on ${name}: ${rules.toFixed(1)} rules (grid less a tenth: ${grid.toFixed(1)}%)`,
      value: compact,
      unit: '%',
    })),
    {
      name: 'compact, mean accuracy',
      value: computeMeanByKey('compact'),
      unit: '%',
      target: { minValue: 86.5 },
    },
    { name: 'compact, mean size', value: computeMeanByKey('rules'), unit: 'rules', target: { maxValue: 20 } },
    {
      name: 'compact, mean length of a rule',
      value: computeMeanByKey('conditions'),
      unit: 'conditions',
      target: { maxValue: 4 },
    },
    {
      name: 'grid less a tenth of its rules, mean accuracy',
      value: computeMeanByKey('grid'),
      unit: '%',
      target: { minValue: 76 },
    },
  ];
}

/** Runs the paper's experiment, in which `continuous` must be no less accurate than `published`. */
async function measurePaperExperiment(directory: string): Promise<Measurement[]> {
  const results = (await loadDatasets(directory)).map(({ name, dataset }) => {
    const { arms } = runPaperExperiment(dataset, DEFAULT_OPTIONS);
    const [published, continuous] = [arms.weighted, arms.continuous].map(
      ({ score }) => 100 * (1 - getScoreError(score)),
    );
    return { name, published, continuous };
  });
  return [
    ...results.map(({ name, published, continuous }) => ({
      name: `paper's experiment on ${name}, continuous (published: ${published.toFixed(1)}%)`,
      value: continuous,
      unit: '%',
    })),
    {
      name: "paper's experiment, mean accuracy of continuous over published",
      value: computeMean(results.map(({ published, continuous }) => continuous - published)),
      unit: 'points',
      target: { minValue: 0 },
    },
  ];
}

/** Returns the Err of least-squares linear regression, on the folds that `evaluate` uses. */
function computeLinearRegressionError({ dataset: { inputs, target }, split }: TrainingData): number {
  const createDesignMatrix = (rows: number[]): Matrix =>
    new Matrix(rows.map((row) => [1, ...inputs.map(({ values }) => values[row])]));
  const getTargetValues = (rows: number[]): number[] => rows.map((row) => target.values[row]);
  const splits = split ? [split] : splitIntoFolds(target, 5, DEFAULT_OPTIONS.seed);
  const predicted = splits.flatMap(({ training, test }) =>
    createDesignMatrix(test)
      .mmul(solve(createDesignMatrix(training), Matrix.columnVector(getTargetValues(training)), true))
      .to1DArray(),
  );
  const { min, max } = computeValueRange(target.values);
  return getScoreError(
    scoreNumbers(
      splits.flatMap(({ test }) => getTargetValues(test)),
      predicted,
      max - min,
    ),
  );
}

async function measureRegressionError(directory: string): Promise<Measurement[]> {
  const results = (await loadDatasets(directory)).map((trainingData) => {
    const [compact, grid] = [COMPACT_METHOD, GRID_METHOD].map((method) =>
      evaluate(trainingData.dataset, method, { ...DEFAULT_OPTIONS, split: trainingData.split }),
    );
    return {
      name: trainingData.name,
      rules: compact.rules,
      err: getScoreError(compact.score),
      grid: getScoreError(grid.score),
      linear: computeLinearRegressionError(trainingData),
    };
  });
  const compareWithBaseline = (name: string, baseline: 'grid' | 'linear'): Measurement => ({
    name: `compact's Err over ${name}, geometric mean`,
    value: computeGeometricMean(results.map((result) => result.err / result[baseline])),
    unit: 'times',
    target: { maxValue: 1 },
  });
  return [
    ...results.map(({ name, rules, err, grid, linear }) => ({
      name: `compact on ${name}: ${rules.toFixed(1)} rules (grid ${grid.toExponential(2)}, line ${linear.toExponential(2)})`,
      value: err,
      unit: 'Err',
    })),
    compareWithBaseline("grid's", 'grid'),
    compareWithBaseline("a straight line's", 'linear'),
  ];
}

export default async function measureLearning(materialsDirectory?: string): Promise<Measurement[]> {
  const timings = await measureSpeed();
  if (!materialsDirectory) return timings;
  const dataDirectory = join(materialsDirectory, 'data');
  const magicSeconds =
    profileBuiltCli(['learn', join(dataDirectory, 'large/magic-full.dat')]).milliseconds / 1000;
  return [
    ...timings,
    await measureFitTime(
      'phoneme (5,404 rows)',
      (await loadBenchmarkData(join(dataDirectory, 'classification/phoneme.dat'))).dataset,
      1,
    ),
    {
      name: 'lacuna learn on magic (19,020 rows), whole process',
      value: magicSeconds,
      unit: 's',
      target: { maxValue: 5 },
    },
    ...(await measureClassificationAccuracy(join(dataDirectory, 'classification'))),
    ...(await measurePaperExperiment(join(dataDirectory, 'classification'))),
    ...(await measureRegressionError(join(dataDirectory, 'regression'))),
  ];
}
