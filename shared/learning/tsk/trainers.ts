import type { Random } from '../../random';
import { validateCoefficientCount } from './conclusions';
import { trainEnsemble, type Ensemble } from './ensemble';
import { fitPublished } from './fit-published';
import { fitRefined } from './fit-refined';
import { fitWithSvr, type SvrModelOptions } from './fit-svr';
import { createPassThroughRules } from './pass-through-rules';
import { appendNetworkPredictions } from './augmentation';
import type { TskRuleSet } from './rule-set';
import type { Samples } from './samples';
import { createStageProgress, type Hyperparameters, type SearchProgressCallback } from './search';
import type { Trainer } from './train';
import type { TrainedNetwork } from './train-network';

type RuleFitter = (
  samples: Samples,
  ensemble: Ensemble,
  hyperparameters: Hyperparameters,
  random: Random,
  progress: SearchProgressCallback,
) => TskRuleSet;

/**
 * Returns the number of slopes per conclusion. Throws an `InputError` if the model would have too many
 * coefficients.
 */
function getSlopeCount(
  { columnCount }: Samples,
  hyperparameters: Hyperparameters,
  defaultOrder: number,
): number {
  const slopeCount = (hyperparameters.order ?? defaultOrder) * columnCount;
  validateCoefficientCount(hyperparameters.rules ?? 1, slopeCount);
  return slopeCount;
}

/**
 * The ways to fit rules on top of networks. `networkTimeFraction` is the typical fraction of the time spent
 * on the networks.
 */
const NETWORK_FORMS = {
  default: {
    networkTimeFraction: 0.6,
    fitRules: (samples, ensemble, hyperparameters, ...rest) =>
      fitRefined(samples, ensemble, getSlopeCount(samples, hyperparameters, 0), hyperparameters, ...rest),
  },
  published: {
    networkTimeFraction: 0.4,
    fitRules: (samples, { networks }, ...rest) =>
      fitPublished(appendNetworkPredictions(samples, networks), ...rest),
  },
  'networks only': {
    networkTimeFraction: 1,
    fitRules: ({ columnCount }, { networks }) => createPassThroughRules(columnCount, networks.length),
  },
} satisfies Record<string, { networkTimeFraction: number; fitRules: RuleFitter }>;

export type NetworkForm = keyof typeof NETWORK_FORMS;

/**
 * Returns a trainer for `form`. Trainers that get the same rows and seed may share `cache`, so that each
 * network is trained once.
 */
export function createNetworkTrainer(form: NetworkForm, cache?: TrainedNetwork[]): Trainer {
  const { networkTimeFraction, fitRules } = NETWORK_FORMS[form];
  return (samples, hyperparameters, random, progress) => {
    const ensemble = trainEnsemble(
      samples,
      hyperparameters,
      random,
      createStageProgress(progress, 0, networkTimeFraction),
      cache,
    );
    return {
      networks: ensemble.networks,
      rules: fitRules(
        samples,
        ensemble,
        hyperparameters,
        random,
        createStageProgress(progress, networkTimeFraction, 1),
      ),
    };
  };
}

export function createRulesOnlyTrainer(order: number): Trainer {
  return (samples, hyperparameters, random, progress) => ({
    networks: [],
    rules: fitRefined(
      samples,
      { networks: [] },
      getSlopeCount(samples, hyperparameters, order),
      hyperparameters,
      random,
      progress,
    ),
  });
}

export function createSvrTrainer(model: SvrModelOptions, order: number): Trainer {
  return (samples, hyperparameters, random, progress) => ({
    networks: [],
    rules: fitWithSvr(
      samples,
      model,
      getSlopeCount(samples, hyperparameters, order),
      hyperparameters,
      random,
      progress,
    ),
  });
}
