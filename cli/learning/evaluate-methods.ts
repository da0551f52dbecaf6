import { basename } from 'node:path';
import { evaluate, type Evaluation } from '../../shared/learning/evaluation';
import { METHODS } from '../../shared/learning/methods';
import { describeEvaluationProtocol } from '../../shared/learning/format-metrics';
import type { TrainingData } from '../../shared/learning/training-data';
import { getDisplayName, printLines } from '../messages';
import { formatComparison, computeRanking } from './compare';
import { loadTrainingData } from './load-training-data';
import { getMethodParameters, type TrainingFlags } from './options';
import { toOutcomeJson, formatOutcome } from './format-outcome';
import { runWithProgress } from './run-with-progress';

export interface EvaluateFlags extends TrainingFlags {
  folds?: number;
  repeats?: number;
  drop?: number;
  test?: string;
  json?: boolean;
}

/** Evaluates each selected method on each data file in `paths`, and prints the scores or a comparison. */
export async function evaluateMethods(paths: string[], flags: EvaluateFlags): Promise<void> {
  const methods = flags.method ?? [METHODS[0]];
  const methodNames = methods.map(({ name }) => name);
  const parameters = getMethodParameters(flags, methods);
  // Load every file first, so that an invalid one stops the command before any slow work.
  const trainingSets: TrainingData[] = [];
  for (const path of paths) trainingSets.push(await loadTrainingData(path, flags, flags.test));

  const results: Evaluation[][] = paths.map(() => []);
  for (const [datasetIndex, path] of paths.entries()) {
    const { dataset, split } = trainingSets[datasetIndex];
    for (const method of methods) {
      const evaluation = await runWithProgress(
        path,
        `Testing ${method.name} on ${basename(path)}`,
        (progress) => evaluate(dataset, method, { ...flags, parameters, split, progress }),
      );
      results[datasetIndex].push(evaluation);
      const metadata = { data: getDisplayName(path), method: method.name, target: dataset.target.name };
      if (flags.json) printLines(JSON.stringify({ ...metadata, ...toOutcomeJson(evaluation) }));
    }
  }

  if (flags.json) {
    const ranking = computeRanking(results);
    if (ranking) printLines(JSON.stringify({ methods: methodNames, ranking }));
  } else if (paths.length * methods.length > 1) {
    printLines(
      ...formatComparison(
        results,
        paths.map((path) => basename(path)),
        methodNames,
      ),
    );
  } else {
    const [[evaluation]] = results;
    const heading = `${trainingSets[0].dataset.target.name} by the ${methodNames[0]} method, ${describeEvaluationProtocol(evaluation)}`;
    printLines(heading, ...formatOutcome(evaluation));
  }
}
