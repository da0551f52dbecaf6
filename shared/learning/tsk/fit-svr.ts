// The four comparison models whose conclusions come from support vector regression.
import { createSeededRandom, type Random } from '../../random';
import { runFuzzyCMeans, clusterInOnePass } from './clusters';
import { getMaxSearchRuleCount, fitConclusions, computeValidationError, createPremises } from './conclusions';
import { computeDesignColumns, type Premises, type TskRuleSet } from './rule-set';
import { subsampleRows, getSampleRow, createSamples, createValidationSplits, type Samples } from './samples';
import {
  findBestTrial,
  getCandidateValues,
  createStageProgress,
  type Hyperparameters,
  type SearchProgressCallback,
} from './search';
import { solveSupportVectorRegression, type SvrOptions } from './support-vectors';

export interface SvrModelOptions {
  clustering: 'c-means' | 'one pass';
  squared: boolean;
  /** The values of C to try. */
  costs: readonly number[];
}

const RULE_COUNTS = [2, 4, 7, 11, 15];
const FUZZIFIERS = [1.1, 1.5, 2];
const WIDTHS = [0.64, 1, 2.56, 4];
const OVERLAPS = [0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8];
const MAX_ONE_PASS_RULES = 30;
const EPSILONS = [0.05, 0.01, 0.1, 0.2];
const MAX_SEARCH_ROWS = 1000;

/** Premises are compared by ridge regression, which ranks them about the same as the slower SVR solver. */
const SCREENING_RIDGE = 0.1;

function createCandidatePremises(
  samples: Samples,
  { clustering }: SvrModelOptions,
  slopeCount: number,
  hyperparameters: Hyperparameters,
  random: Random,
): Premises[] {
  const maxRules = getMaxSearchRuleCount(slopeCount);
  if (clustering === 'one pass') {
    return getCandidateValues(hyperparameters.overlap, OVERLAPS).map((overlap) =>
      createPremises(clusterInOnePass(samples, overlap, Math.min(maxRules, MAX_ONE_PASS_RULES)), 1),
    );
  }
  const seed = random() * 2 ** 31;
  return getCandidateValues(
    hyperparameters.rules,
    RULE_COUNTS.filter((ruleCount) => ruleCount <= maxRules),
  ).flatMap((ruleCount) =>
    getCandidateValues(hyperparameters.fuzzifier, FUZZIFIERS).flatMap((fuzzifier) => {
      const clusters = runFuzzyCMeans(samples, ruleCount, fuzzifier, createSeededRandom(seed));
      return getCandidateValues(hyperparameters.width, WIDTHS).map((widthScale) =>
        createPremises(clusters, widthScale),
      );
    }),
  );
}

/**
 * Selects the premises, then C, then ε by validation error, and fits the consequents by support vector
 * regression.
 */
export function fitWithSvr(
  samples: Samples,
  model: SvrModelOptions,
  slopeCount: number,
  hyperparameters: Hyperparameters,
  random: Random,
  progress: SearchProgressCallback,
): TskRuleSet {
  const searchSamples = subsampleRows(samples, MAX_SEARCH_ROWS, random);
  const splits = createValidationSplits(searchSamples, Math.ceil(1000 / searchSamples.rowCount), random);
  const { premises } = findBestTrial(
    createCandidatePremises(searchSamples, model, slopeCount, hyperparameters, random),
    (premises) => ({
      premises,
      loss: computeValidationError(splits, (rows) =>
        fitConclusions(premises, slopeCount, rows, SCREENING_RIDGE),
      ),
    }),
    createStageProgress(progress, 0, 0.4),
  );

  function fitRules(rows: Samples, svrOptions: SvrOptions): TskRuleSet {
    const design = createSamples(computeDesignColumns(premises, slopeCount, rows), rows.targets);
    const designRows = Array.from(rows.targets, (_, row) => getSampleRow(design, row));
    return {
      ...premises,
      slopeCount,
      conclusions: solveSupportVectorRegression(designRows, rows.targets, svrOptions, random),
    };
  }
  function evaluateSvrOptions(cost: number, epsilon: number): SvrOptions & { loss: number } {
    const svrOptions = { cost, epsilon, squared: model.squared };
    return { ...svrOptions, loss: computeValidationError(splits, (rows) => fitRules(rows, svrOptions)) };
  }
  const epsilons = getCandidateValues(hyperparameters.epsilon, EPSILONS);
  const { cost } = findBestTrial(
    getCandidateValues(hyperparameters.cost, model.costs),
    (cost) => evaluateSvrOptions(cost, epsilons[0]),
    createStageProgress(progress, 0.4, 0.75),
  );
  return fitRules(
    samples,
    findBestTrial(
      epsilons,
      (epsilon) => evaluateSvrOptions(cost, epsilon),
      createStageProgress(progress, 0.75, 0.9),
    ),
  );
}
