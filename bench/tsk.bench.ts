import { join } from 'node:path';
import { computeMean, computeMeanBy } from '../shared/collections/arrays';
import { computeValueRange, selectRows } from '../shared/learning/dataset';
import { getScoreError, evaluate } from '../shared/learning/evaluation';
import { splitIntoFolds } from '../shared/learning/folds';
import type { Dataset, LearningMethod } from '../shared/learning/learner';
import { compileRoundTripped } from '../shared/learning/prediction';
import type { TrainingData } from '../shared/learning/training-data';
import { computeDecisionGraph, type RowNovelty } from '../shared/learning/tsk/decision-graph';
import { TSK_METHODS } from '../shared/learning/tsk/methods';
import { createSeededRandom, type Random } from '../shared/random';
import type { RuleBase } from '../shared/rule-base';
import { measureMedianMs, type Measurement } from './measure';
import { generateFriedmanDataset, loadBenchmarkData } from './training-data';

const [DRW, FIRST_ORDER] = TSK_METHODS;
const FOLD_COUNT = 5;
const OUTLIER_SETS = ['mortgage', 'stock', 'autompg8', 'ele-2'];
const DEFAULT_OPTIONS = { seed: 1, parameters: {} };

/** The mean Err in "Takagi-Sugeno-Kang fuzzy systems with dynamic rule weights". */
const PUBLISHED_ERRORS: Record<string, number> = {
  stock: 7.41e-4,
  friedman: 9.13e-3,
  concrete: 1.076e-2,
  baseball: 4.12e-2,
  mortgage: 5.55e-5,
  laser: 1.041e-3,
  wankara: 4.78e-4,
  wizmir: 4.464e-4,
  autompg8: 5.644e-3,
  'ele-2': 3.749e-4,
  quake: 2.926e-1,
  machinecpu: 2.825e-3,
  diabetes: 4.694e-2,
  anacalt: 9.826e-3,
  delta_ail: 3.859e-3,
  'gas-furnace': 3.6e-3,
};

async function measureSpeed(): Promise<Measurement[]> {
  const measureFitSeconds = async (dataset: Dataset, runCount: number): Promise<number> =>
    (await measureMedianMs(() => DRW.learn(dataset, DEFAULT_OPTIONS), runCount)) / 1000;
  const [smallSeconds, largeSeconds] = [
    await measureFitSeconds(generateFriedmanDataset(1000), 3),
    await measureFitSeconds(generateFriedmanDataset(8000), 1),
  ];
  return [
    {
      name: 'one default drw fit, 1,000 rows × 10 inputs',
      value: smallSeconds,
      unit: 's',
      target: { maxValue: 3 },
    },
    {
      name: 'the same with 8 times the rows',
      value: largeSeconds / smallSeconds,
      unit: 'times',
      target: { maxValue: 8 },
    },
  ];
}

interface CrossValidationResult {
  name: string;
  dataset: Dataset;
  meanRuleCount: number;
  /** Err divided by the published Err. */
  errorRatio: number;
  /** The rule base learned in each fold. */
  foldRuleBases: RuleBase[];
}

function crossValidate(
  method: LearningMethod,
  name: string,
  { dataset, split }: TrainingData,
): CrossValidationResult {
  const foldRuleBases: RuleBase[] = [];
  const learn: LearningMethod['learn'] = (...args) =>
    foldRuleBases[foldRuleBases.push(method.learn(...args)) - 1];
  const { score, rules } = evaluate(
    dataset,
    { ...method, learn },
    { ...DEFAULT_OPTIONS, folds: FOLD_COUNT, split },
  );
  return {
    name,
    dataset,
    meanRuleCount: rules,
    errorRatio: getScoreError(score) / PUBLISHED_ERRORS[name],
    foldRuleBases,
  };
}

function summariseAccuracy(
  method: LearningMethod,
  results: CrossValidationResult[],
  maxMeanRatio: number,
  minWinCount?: number,
): Measurement[] {
  // The paper's figure for quake is ten times a straight line's error.
  const logRatios = results
    .filter(({ name }) => name !== 'quake')
    .map(({ errorRatio }) => Math.log(errorRatio));
  const geometricMean = Math.exp(computeMean(logRatios));
  const winCount = results.filter(({ errorRatio }) => errorRatio < 1).length;
  return [
    ...results.map(({ name, meanRuleCount, errorRatio }) => ({
      name: `${method.name} on ${name}: Err ${(errorRatio * PUBLISHED_ERRORS[name]).toExponential(2)}, ${meanRuleCount.toFixed(1)} rules`,
      value: errorRatio,
      unit: "of the paper's",
    })),
    {
      name: `${method.name}: geometric mean without quake`,
      value: geometricMean,
      unit: "of the paper's",
      target: { maxValue: maxMeanRatio },
    },
    {
      name: `${method.name}: sets where it beats the paper`,
      value: winCount,
      unit: 'of 16',
      target: minWinCount ? { minValue: minWinCount } : undefined,
    },
  ];
}

/**
 * Shifts every input value of `test` up or down, at random, by 20% of that input's range in `fullDataset`.
 */
function perturbInputs(test: Dataset, fullDataset: Dataset, random: Random): Dataset {
  const inputs = test.inputs.map((column, inputIndex) => {
    const { min, max } = computeValueRange(fullDataset.inputs[inputIndex].values);
    return {
      ...column,
      values: column.values.map((value) => value + (random() < 0.5 ? -0.2 : 0.2) * (max - min)),
    };
  });
  return { ...test, inputs };
}

/**
 * Returns the area under the ROC curve: the probability that a perturbed row has a lower `metric` than a
 * clean row.
 */
function computeAuc(perturbed: RowNovelty[], clean: RowNovelty[], metric: 'score' | 'isolation'): number {
  let lowerCount = 0;
  for (const a of perturbed) for (const b of clean) lowerCount += (1 + Math.sign(b[metric] - a[metric])) / 2;
  return lowerCount / (perturbed.length * clean.length);
}

function measureOutlierDetection({ name, dataset, foldRuleBases }: CrossValidationResult): Measurement[] {
  const random = createSeededRandom(1);
  const folds = splitIntoFolds(dataset.target, FOLD_COUNT, DEFAULT_OPTIONS.seed).map((split, fold) => {
    const model = compileRoundTripped(foldRuleBases[fold]);
    const test = selectRows(dataset, split.test);
    const { rows: clean, threshold } = computeDecisionGraph(model, test);
    const { rows: perturbed } = computeDecisionGraph(model, perturbInputs(test, dataset, random));
    const computeFlaggedPercent = (rows: RowNovelty[]): number =>
      (100 * rows.filter(({ score }) => score < threshold).length) / rows.length;
    return {
      byScore: computeAuc(perturbed, clean, 'score'),
      byIsolation: computeAuc(perturbed, clean, 'isolation'),
      clean: computeFlaggedPercent(clean),
      perturbed: computeFlaggedPercent(perturbed),
    };
  });
  const computeFoldMean = (metric: keyof (typeof folds)[number]): number =>
    computeMeanBy(folds, (fold) => fold[metric]);
  return [
    {
      name: `outliers in ${name}: area under the ROC curve`,
      value: computeFoldMean('byScore'),
      unit: '',
      target: { minValue: 0.95 },
    },
    {
      name: `outliers in ${name}: the same by isolation level`,
      value: computeFoldMean('byIsolation'),
      unit: '',
    },
    {
      name: `outliers in ${name}: clean rows flagged`,
      value: computeFoldMean('clean'),
      unit: '%',
      target: { maxValue: 5 },
    },
    { name: `outliers in ${name}: moved rows flagged`, value: computeFoldMean('perturbed'), unit: '%' },
  ];
}

export default async function measureTsk(materialsDirectory?: string): Promise<Measurement[]> {
  const timings = await measureSpeed();
  if (materialsDirectory === undefined) return timings;
  const datasets = new Map<string, TrainingData>();
  for (const name of Object.keys(PUBLISHED_ERRORS)) {
    const file = name + (name === 'gas-furnace' ? '.csv' : '.dat');
    datasets.set(name, await loadBenchmarkData(join(materialsDirectory, 'data', 'regression', file)));
  }
  const [drwResults, firstOrderResults] = [DRW, FIRST_ORDER].map((method) =>
    [...datasets].map((entry) => crossValidate(method, ...entry)),
  );
  return [
    ...timings,
    ...summariseAccuracy(DRW, drwResults, 0.5, 14),
    ...summariseAccuracy(FIRST_ORDER, firstOrderResults, 0.8),
    ...drwResults.filter(({ name }) => OUTLIER_SETS.includes(name)).flatMap(measureOutlierDetection),
  ];
}
