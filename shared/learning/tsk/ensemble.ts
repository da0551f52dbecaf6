import { computeMeanBy } from '../../collections/arrays';
import { clamp } from '../../math';
import { createSeededRandom, type Random } from '../../random';
import type { NetworkWeights } from './network';
import { subsampleRows, type Samples } from './samples';
import { createStageProgress, type Hyperparameters, type SearchProgressCallback } from './search';
import { getDefaultNodeCount, trainNetwork, type TrainedNetwork } from './train-network';

export interface Ensemble {
  networks: NetworkWeights[];
  /** The networks' mean estimate of the targets' noise variance. Absent if there are no networks. */
  noise?: number;
}

const MAX_ROWS_PER_NETWORK = 20_000;

/**
 * Returns a third of `inputCount`, as published, clamped to 3–5. Fewer networks reduce the variance too
 * little, and more add little.
 */
function getDefaultNetworkCount(inputCount: number): number {
  return clamp(Math.ceil(inputCount / 3), 3, 5);
}

/**
 * Trains the networks. Each has a separate seed, so the first networks don't depend on `networkCount`.
 * Networks in `cache`, which must come from the same rows and seed, are reused, and new ones are appended to
 * it.
 */
export function trainEnsemble(
  samples: Samples,
  { networks: networkCount = getDefaultNetworkCount(samples.columnCount), hidden }: Hyperparameters,
  random: Random,
  progress: SearchProgressCallback,
  cache: TrainedNetwork[] = [],
): Ensemble {
  if (networkCount === 0) return { networks: [] };
  const firstSeed = Math.floor(random() * 2 ** 30);
  for (let index = cache.length; index < networkCount; index++) {
    const networkRandom = createSeededRandom(firstSeed + index);
    const subsample = subsampleRows(samples, MAX_ROWS_PER_NETWORK, networkRandom);
    const reportProgress = createStageProgress(progress, index / networkCount, (index + 1) / networkCount);
    cache.push(
      trainNetwork(subsample, hidden ?? getDefaultNodeCount(subsample), networkRandom, reportProgress),
    );
  }
  const usedNetworks = cache.slice(0, networkCount);
  return {
    networks: usedNetworks.map(({ weights }) => weights),
    noise: computeMeanBy(usedNetworks, ({ noise }) => noise),
  };
}
