// The published form: widths of h times the variance, unnormalised weights, and no refinement.
import { createSeededRandom, type Random } from '../../random';
import { runFuzzyCMeans, type Clusters } from './clusters';
import { fitConclusions, computeValidationError } from './conclusions';
import type { Premises, TskRuleSet } from './rule-set';
import { subsampleRows, createValidationSplits, type Samples } from './samples';
import {
  findBestTrial,
  getCandidateValues,
  type Hyperparameters,
  type SearchProgressCallback,
} from './search';

const RULE_COUNTS = [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
const FUZZIFIERS = [1.1, 1.5, 2, 2.5, 3];
const WIDTHS = [0.04, 0.16, 0.64, 1, 2.56, 4];
const MAX_SEARCH_ROWS = 1000;

/**
 * Minimal regularisation: keeps the system solvable if a rule matches no row, and gives a positive width to a
 * column that is constant in a cluster.
 */
const RIDGE = 1e-6;
const MIN_VARIANCE = 1e-3;

function createPublishedPremises(
  { clusterCount, centres, variances }: Clusters,
  widthScale: number,
): Premises {
  return {
    ruleCount: clusterCount,
    centres,
    widths: variances.map((variance) => widthScale * Math.max(variance, MIN_VARIANCE)),
    normalised: false,
  };
}

/**
 * Fits the rules by grid search over the full published grid, with 5-fold cross-validation. The last columns
 * of `samples` are the networks' predictions.
 */
export function fitPublished(
  samples: Samples,
  hyperparameters: Hyperparameters,
  random: Random,
  progress: SearchProgressCallback,
): TskRuleSet {
  const searchSamples = subsampleRows(samples, MAX_SEARCH_ROWS, random);
  const splits = createValidationSplits(searchSamples, 5, random);
  const clusterSeed = random() * 2 ** 31;
  const clusterings = getCandidateValues(hyperparameters.rules, RULE_COUNTS).flatMap((ruleCount) =>
    getCandidateValues(hyperparameters.fuzzifier, FUZZIFIERS).map((fuzzifier) => ({ ruleCount, fuzzifier })),
  );
  const { premises } = findBestTrial(
    clusterings,
    ({ ruleCount, fuzzifier }) => {
      const clusters = runFuzzyCMeans(searchSamples, ruleCount, fuzzifier, createSeededRandom(clusterSeed));
      return findBestTrial(getCandidateValues(hyperparameters.width, WIDTHS), (widthScale) => {
        const premises = createPublishedPremises(clusters, widthScale);
        return {
          premises,
          loss: computeValidationError(splits, (training) => fitConclusions(premises, 0, training, RIDGE)),
        };
      });
    },
    progress,
  );
  return fitConclusions(premises, 0, samples, RIDGE);
}
