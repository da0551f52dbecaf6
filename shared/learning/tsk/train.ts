import { createSeededRandom, type Random } from '../../random';
import type { RuleBase } from '../../rule-base';
import type { Dataset, LearnOptions } from '../learner';
import { extractFeatures, type Features } from './features';
import { computeOutlierThreshold, type TskModel } from './model';
import { unstandardiseModel } from './unstandardise';
import { subsampleRows, createSamples, type Samples } from './samples';
import { computeColumnScale, standardiseValues } from './scaling';
import { selectFeatures } from './feature-selection';
import type { Hyperparameters, SearchProgressCallback } from './search';
import { buildTskRuleBase } from './to-rule-base';

/** Fits a model to standardised rows. */
export type Trainer = (
  samples: Samples,
  hyperparameters: Hyperparameters,
  random: Random,
  progress: SearchProgressCallback,
) => Omit<TskModel, 'offset'>;

const MAX_ROUNDING_CHECK_ROWS = 1000;

function toStandardisedSamples({ inputs, target }: Features): Samples {
  return createSamples(
    inputs.map(({ values }) => standardiseValues(values)),
    standardiseValues(target.values),
  );
}

/**
 * The pipeline of every TSK method: extracts and standardises features, runs `trainer`, and converts its
 * model to a rule base.
 */
export function learnTskRuleBase(
  trainer: Trainer,
  dataset: Dataset,
  { seed, parameters, progress = () => {} }: LearnOptions,
): RuleBase {
  const random = createSeededRandom(seed);
  const allFeatures = extractFeatures(dataset);
  const features = {
    ...allFeatures,
    inputs: selectFeatures(toStandardisedSamples(allFeatures), random).map(
      (index) => allFeatures.inputs[index],
    ),
  };
  const trained = trainer(toStandardisedSamples(features), parameters, random, progress);

  const columns = features.inputs.map(({ values }) => values);
  const targets = features.target.values;
  const rawSamples = createSamples(columns, targets);
  const scales = { inputs: columns.map(computeColumnScale), target: computeColumnScale(targets) };
  const model = unstandardiseModel(
    { ...trained, offset: 0 },
    scales,
    subsampleRows(rawSamples, MAX_ROUNDING_CHECK_ROWS, random),
  );
  const ruleBase = buildTskRuleBase(model, features, computeOutlierThreshold(model, rawSamples));
  progress(1);
  return ruleBase;
}
