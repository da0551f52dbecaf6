// The default form: normalised rules, initialised by clustering and least squares, then refined by gradient
// descent.
import { computeMeanBy } from '../../collections/arrays';
import type { Random } from '../../random';
import { computeValueRange } from '../dataset';
import { fitAroundTrend } from './conclusions';
import type { Ensemble } from './ensemble';
import { augmentSamples, selectOriginalRows, type AugmentedSamples } from './augmentation';
import { refineRules, refineWithEarlyStopping, type RefinementResult, type AugmentedSplit } from './refine';
import type { Regularisation } from './rule-loss';
import type { TskRuleSet } from './rule-set';
import { subsampleRows, getSampleColumn, createValidationSplits, type Samples } from './samples';
import {
  findBestTrial,
  createStageProgress,
  type Hyperparameters,
  type SearchProgressCallback,
} from './search';
import { mergeSimilarTerms } from './shared-terms';
import { createRuleInitialisations, type RuleInitialisation } from './initial-rules';

const MAX_SEARCH_ROWS = 1000;
const MAX_REFINEMENT_ROWS = 5000;
const MIN_SYNTHETIC_ROWS = 600;
const SEARCH_STEPS = 60;
const MAX_STEPS = 250;

/** The validation loss added per rule, which is about half a percent of the error. */
const RULE_PENALTY = 0.003;

/** Terms are merged with the largest tolerance that increases the validation loss by at most this much. */
const MAX_MERGE_LOSS_INCREASE = 0.03;
const MERGE_TOLERANCES = [0.35, 0.2, 0.08];
const POST_MERGE_STEPS = 50;

/** Without networks to estimate it, the noise is taken as this fraction of the error before refinement. */
const NOISE_FRACTION = 0.7;

/**
 * The final refinement includes the validation rows, and runs for this fraction of the steps that early
 * stopping selected.
 */
const FINAL_STEP_FRACTION = 0.4;

/** With fewer rows than this, several splits are used, so that about 100 rows are held out in total. */
const SINGLE_SPLIT_MIN_ROWS = 500;

interface RefinementTrial {
  regularisation: Regularisation;
  /** The result on the first split, from which training continues. */
  refined: RefinementResult;
  loss: number;
}

/**
 * Refines the initial rules for up to SEARCH_STEPS on each of `splits`. The loss is the mean validation loss
 * plus the rule penalty.
 */
function runRefinementTrial(
  { premises }: RuleInitialisation,
  slopeCount: number,
  splits: AugmentedSplit[],
  regularisation: Regularisation,
): RefinementTrial {
  const results = splits.map((split) => {
    const rules = fitAroundTrend(
      premises,
      slopeCount,
      selectOriginalRows(split.training),
      regularisation.ridge,
    );
    return refineWithEarlyStopping(rules, split, regularisation, SEARCH_STEPS);
  });
  return {
    regularisation,
    refined: results[0],
    loss: computeMeanBy(results, ({ loss }) => loss) + RULE_PENALTY * premises.ruleCount,
  };
}

/**
 * Merges similar terms and refines again. Returns the original rules if every tolerance increases the loss
 * too much.
 */
function simplifyTerms(
  { rules, loss }: RefinementResult,
  inputCount: number,
  split: AugmentedSplit,
  regularisation: Regularisation,
): TskRuleSet {
  for (const tolerance of MERGE_TOLERANCES) {
    const merged = mergeSimilarTerms(rules, regularisation.bounds.slice(0, inputCount), tolerance);
    const refined = refineWithEarlyStopping(merged, split, regularisation, POST_MERGE_STEPS);
    if (refined.loss <= loss + MAX_MERGE_LOSS_INCREASE) return refined.rules;
  }
  return rules;
}

/** Selects the best initial rules by validation loss, refines them, and merges their similar terms. */
export function fitRefined(
  samples: Samples,
  ensemble: Ensemble,
  slopeCount: number,
  hyperparameters: Hyperparameters,
  random: Random,
  progress: SearchProgressCallback,
): TskRuleSet {
  const { networks } = ensemble;
  const augmentRows = (rows: Samples): AugmentedSamples =>
    augmentSamples(rows, networks, random, MIN_SYNTHETIC_ROWS * (rows.rowCount / samples.rowCount));
  const allAugmented = augmentRows(subsampleRows(samples, MAX_REFINEMENT_ROWS, random));
  const searchSamples = subsampleRows(samples, MAX_SEARCH_ROWS, random);
  const augmentedSplits = createValidationSplits(
    searchSamples,
    Math.ceil(SINGLE_SPLIT_MIN_ROWS / searchSamples.rowCount),
    random,
  ).map(({ training, validation }): AugmentedSplit => ({
    training: augmentRows(training),
    validation: augmentRows(validation),
  }));
  const splits = augmentedSplits.map(({ training, validation }) => ({
    training: selectOriginalRows(training),
    validation: selectOriginalRows(validation),
  }));
  const initialisations = createRuleInitialisations(
    splits,
    { networkCount: networks.length, slopeCount },
    hyperparameters,
    random() * 2 ** 31,
  );
  progress(0.2);

  const bounds = Array.from({ length: allAugmented.columnCount }, (_, column) =>
    computeValueRange(getSampleColumn(selectOriginalRows(allAugmented), column)),
  );
  const noise = Math.max(
    1e-7,
    ensemble.noise ?? NOISE_FRACTION * Math.min(...initialisations.map(({ loss }) => loss)),
  );
  const { regularisation, refined } = findBestTrial(
    initialisations,
    (initialisation) =>
      runRefinementTrial(initialisation, slopeCount, augmentedSplits, {
        noise,
        ridge: initialisation.ridge,
        bounds,
      }),
    createStageProgress(progress, 0.2, 0.5),
  );
  const fullyRefined = refineWithEarlyStopping(refined.rules, augmentedSplits[0], regularisation, MAX_STEPS);
  progress(0.7);
  const simplified = simplifyTerms(fullyRefined, samples.columnCount, augmentedSplits[0], regularisation);
  progress(0.85);
  return refineRules(
    simplified,
    allAugmented,
    regularisation,
    Math.ceil((refined.steps + fullyRefined.steps) * FINAL_STEP_FRACTION),
  );
}
