// The initial rules for refinement: premises from clustering, and conclusions from least squares.
import { createSeededRandom } from '../../random';
import { runFuzzyCMeans, type Clusters } from './clusters';
import { getMaxSearchRuleCount, fitAroundTrend, computeValidationError, createPremises } from './conclusions';
import type { Premises } from './rule-set';
import type { Samples, TrainValidationSplit } from './samples';
import { findBestTrial, getCandidateValues, type Hyperparameters } from './search';

export interface RuleInitialisation {
  premises: Premises;
  ridge: number;
  /** The mean squared error on held-out rows. */
  loss: number;
}

/**
 * The number of network predictions at the end of each row, and the number of inputs that a conclusion
 * depends on.
 */
interface ColumnLayout {
  networkCount: number;
  slopeCount: number;
}

const RULE_COUNTS = [2, 4, 8, 15];
const FUZZIFIERS = [1.1, 1.5, 2];
const WIDTHS = [1, 2.56, 4];
const RIDGES = [0.003, 0.03, 0.3, 3, 30];
const MIN_ROWS_PER_RULE = 8;

/**
 * In clustering, the predictions are weighted this many times as much as the inputs, so that each rule spans
 * a narrow range of conclusions.
 */
const PREDICTION_SCALE = 5;

/**
 * Runs fuzzy c-means with the prediction columns scaled up, and returns the clusters in the unscaled units.
 */
function clusterScaledSamples(
  samples: Samples,
  networkCount: number,
  clusterCount: number,
  fuzzifier: number,
  seed: number,
): Clusters {
  const inputCount = samples.columnCount - networkCount;
  const getColumnScale = (index: number): number =>
    index % samples.columnCount < inputCount ? 1 : PREDICTION_SCALE * Math.sqrt(inputCount / networkCount);
  const scaledSamples = {
    ...samples,
    values: samples.values.map((value, index) => value * getColumnScale(index)),
  };
  const clusters = runFuzzyCMeans(scaledSamples, clusterCount, fuzzifier, createSeededRandom(seed));
  return {
    clusterCount: clusters.clusterCount,
    centres: clusters.centres.map((centre, index) => centre / getColumnScale(index)),
    variances: clusters.variances.map((variance, index) => variance / getColumnScale(index) ** 2),
  };
}

/**
 * Returns one initialisation per candidate rule count, with the best fuzzifier and width, and then the best
 * ridge.
 */
export function createRuleInitialisations(
  splits: readonly TrainValidationSplit[],
  { networkCount, slopeCount }: ColumnLayout,
  hyperparameters: Hyperparameters,
  seed: number,
): RuleInitialisation[] {
  const [{ training, validation }] = splits;
  const supportedRuleCount = Math.floor((training.rowCount + validation.rowCount) / MIN_ROWS_PER_RULE);
  const maxRules = Math.max(1, Math.min(getMaxSearchRuleCount(slopeCount), supportedRuleCount));
  const ruleCounts = new Set(RULE_COUNTS.map((ruleCount) => Math.min(ruleCount, maxRules)));
  const evaluateInitialisation = (premises: Premises, ridge: number): RuleInitialisation => ({
    premises,
    ridge,
    loss: computeValidationError(splits, (rows) => fitAroundTrend(premises, slopeCount, rows, ridge)),
  });

  return getCandidateValues(hyperparameters.rules, [...ruleCounts]).map((ruleCount) => {
    const candidatePremises = getCandidateValues(hyperparameters.fuzzifier, FUZZIFIERS).flatMap(
      (fuzzifier) => {
        const clusters = clusterScaledSamples(training, networkCount, ruleCount, fuzzifier, seed);
        return getCandidateValues(hyperparameters.width, WIDTHS).map((widthScale) =>
          createPremises(clusters, widthScale),
        );
      },
    );
    const { premises } = findBestTrial(candidatePremises, (candidate) =>
      evaluateInitialisation(candidate, slopeCount > 0 ? 0.3 : 0.003),
    );
    return findBestTrial(RIDGES, (ridge) => evaluateInitialisation(premises, ridge));
  });
}
