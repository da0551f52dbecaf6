import { basename } from 'node:path';
import { computeMeanBy } from '../../shared/collections/arrays';
import { formatRate } from '../../shared/batch/format-rate';
import { getScoreError } from '../../shared/learning/evaluation';
import { GRID_METHOD } from '../../shared/learning/grid';
import { describeEvaluationProtocol } from '../../shared/learning/format-metrics';
import {
  PAPER_ARMS,
  runPaperExperiment,
  type PaperArm,
  type PaperExperiment,
} from '../../shared/learning/paper-experiment';
import { SIGNIFICANCE_LEVEL } from '../../shared/learning/ranking';
import { alignColumns } from '../align-columns';
import { getDisplayName, printLines } from '../messages';
import type { EvaluateFlags } from './evaluate-methods';
import { loadTrainingData } from './load-training-data';
import { getMethodParameters } from './options';
import { formatPValue, toOutcomeJson, formatOutcome } from './format-outcome';
import { runWithProgress } from './run-with-progress';

const ARM_TITLES: Record<PaperArm, string> = {
  firing: 'firing alone',
  unweighted: 'unweighted T-FRI',
  weighted: 'weighted T-FRI',
  continuous: 'continuous',
};

function formatExperiment({ arms, tests }: PaperExperiment, datasetName: string): string[] {
  const rows = tests.map(({ first, second, difference, t, p }) => [
    `${ARM_TITLES[first]} against ${ARM_TITLES[second]}`,
    `${difference > 0 ? '+' : ''}${(100 * difference).toFixed(2)}`,
    Number.isFinite(t) ? t.toFixed(2) : '-',
    formatPValue(p),
    p >= SIGNIFICANCE_LEVEL ? 'not shown' : difference > 0 ? 'better' : 'worse',
  ]);
  return [
    ...PAPER_ARMS.flatMap((arm) => [
      `${datasetName}: ${ARM_TITLES[arm]}, ${describeEvaluationProtocol(arms[arm])}`,
      ...formatOutcome(arms[arm]),
      '',
    ]),
    `${datasetName}: paired t tests over the folds`,
    ...alignColumns([['', 'points', 't', 'p', `at ${SIGNIFICANCE_LEVEL}`], ...rows]),
    '',
  ];
}

function formatSummary(experiments: PaperExperiment[], datasetNames: string[]): string[] {
  const accuracies = experiments.map(({ arms }) =>
    PAPER_ARMS.map((arm) => 1 - getScoreError(arms[arm].score)),
  );
  const means = PAPER_ARMS.map((_, armIndex) => computeMeanBy(accuracies, (row) => row[armIndex]));
  return alignColumns([
    ['accuracy', ...PAPER_ARMS.map((arm) => ARM_TITLES[arm])],
    ...accuracies.map((row, datasetIndex) => [datasetNames[datasetIndex], ...row.map(formatRate)]),
    ...(accuracies.length > 1 ? [['mean', ...means.map(formatRate)]] : []),
  ]);
}

/**
 * Runs the published experiment (firing alone, unweighted and weighted T-FRI), with `continuous` beside it,
 * on each data file in `paths`.
 */
export async function evaluatePaper(paths: string[], flags: EvaluateFlags): Promise<void> {
  const parameters = getMethodParameters(flags, [GRID_METHOD]);
  const experiments: PaperExperiment[] = [];
  const datasetNames = paths.map((path) => basename(path));
  for (const [datasetIndex, path] of paths.entries()) {
    const { dataset, split } = await loadTrainingData(path, flags, flags.test);
    const experiment = await runWithProgress(path, `Testing on ${datasetNames[datasetIndex]}`, (progress) =>
      runPaperExperiment(dataset, { ...flags, parameters, split, progress }),
    );
    experiments.push(experiment);
    const arms = Object.fromEntries(PAPER_ARMS.map((arm) => [arm, toOutcomeJson(experiment.arms[arm])]));
    if (flags.json)
      printLines(JSON.stringify({ data: getDisplayName(path), ...arms, tests: experiment.tests }));
    else printLines(...formatExperiment(experiment, datasetNames[datasetIndex]));
  }
  if (!flags.json) printLines(...formatSummary(experiments, datasetNames));
}
