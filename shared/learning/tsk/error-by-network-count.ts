// Measures how much of a model's accuracy is due to the networks, and how much to the rules.
import { getRowCount } from '../dataset';
import { getScoreError, evaluate } from '../evaluation';
import { splitIntoFolds } from '../folds';
import type { Dataset, LearnOptions } from '../learner';
import { createTskMethod } from './methods';
import { createStageProgress } from './search';
import type { TrainedNetwork } from './train-network';
import { createNetworkTrainer, type NetworkForm } from './trainers';

export interface ErrorByNetworkCount {
  /**
   * One entry per network count t, ascending from 0. `alone` is the Err of the networks' mean prediction,
   * without rules.
   */
  points: { networks: number; withRules: number; alone?: number }[];
  /** The number of held-out rows evaluated so far. */
  testedRowCount: number;
}

const FOLD_COUNT = 5;
const TARGET_TESTED_ROWS = 1000;

/**
 * Returns the network counts to evaluate, in ascending order: 0 to 3, 5, `modelNetworkCount` and half of it.
 */
function getNetworkCounts(modelNetworkCount: number): number[] {
  const counts = [0, 1, 2, 3, 5, modelNetworkCount, Math.ceil(modelNetworkCount / 2)];
  return [...new Set(counts)].sort((a, b) => a - b);
}

/** Cross-validates each network count on the same folds, and yields the cumulative errors after each fold. */
export function* evaluateNetworkCounts(
  dataset: Dataset,
  form: Exclude<NetworkForm, 'networks only'>,
  modelNetworkCount: number,
  { seed, parameters, progress = () => {} }: LearnOptions,
): Generator<ErrorByNetworkCount> {
  const rowCount = getRowCount(dataset);
  const splits = splitIntoFolds(dataset.target, Math.min(FOLD_COUNT, rowCount), seed).slice(
    0,
    Math.ceil((FOLD_COUNT * TARGET_TESTED_ROWS) / rowCount),
  );
  const totals = getNetworkCounts(modelNetworkCount).map((networks) => ({
    networks,
    withRules: 0,
    alone: 0,
  }));
  let testedRowCount = 0;
  for (const [fold, split] of splits.entries()) {
    const networkCache: TrainedNetwork[] = [];
    const foldProgress = createStageProgress(progress, fold / splits.length, (fold + 1) / splits.length);
    totals.forEach((total, index) => {
      const computeSummedError = (trainerForm: NetworkForm, progress?: LearnOptions['progress']): number => {
        const method = createTskMethod(
          trainerForm,
          '',
          '',
          [],
          createNetworkTrainer(trainerForm, networkCache),
        );
        const options = { seed, split, progress, parameters: { ...parameters, networks: total.networks } };
        return getScoreError(evaluate(dataset, method, options).score) * split.test.length;
      };
      total.withRules += computeSummedError(
        form,
        createStageProgress(foldProgress, index / totals.length, (index + 1) / totals.length),
      );
      if (total.networks > 0) total.alone += computeSummedError('networks only');
    });
    testedRowCount += split.test.length;
    const points = totals.map(({ networks, withRules, alone }) => ({
      networks,
      withRules: withRules / testedRowCount,
      alone: networks > 0 ? alone / testedRowCount : undefined,
    }));
    yield { points, testedRowCount };
  }
}
