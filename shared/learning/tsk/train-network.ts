// Bayesian regularisation (MacKay's evidence framework): the noise level and each input's relevance are
// estimated from the training rows, so no validation set or search over weight decay is needed.
import { computeSum } from '../../collections/arrays';
import type { Random } from '../../random';
import { computeGramMatrix, RidgeSystem } from './linear-algebra';
import { minimiseWithLbfgs, type Preconditioner } from './lbfgs';
import {
  computeNetworkJacobian,
  createNetworkLoss,
  predictWithNetwork,
  type NetworkWeights,
} from './network';
import { subsampleRows, computeMeanSquaredError, type Samples } from './samples';

export interface TrainedNetwork {
  weights: NetworkWeights;
  /** The network's estimate of the irreducible variance of the targets. */
  noise: number;
}

const MAX_ROUNDS = 8;
const STEPS_PER_ROUND = 25;
const MAX_HESSIAN_ROWS = 2000;
const INITIAL_NOISE = 0.3;
const SMALL_SAMPLE_SIZE = 400;
const MAX_DECAY_SCALE = 2.5;
/** Training stops when a round reduces the noise by a fraction below this value divided by the row count. */
const CONVERGENCE_THRESHOLD = 30;
const MIN_NOISE = 1e-7;
const OUTPUT_BIAS_PRECISION = 0.01;

/**
 * Returns as many hidden nodes as the row count supports and the time budget allows. Weight decay removes the
 * unneeded ones.
 */
export function getDefaultNodeCount({ rowCount, columnCount }: Samples): number {
  const getNodesForBudget = (weightCount: number): number => Math.floor(weightCount / (columnCount + 2));
  const maxNodes = Math.max(Math.min(16, getNodesForBudget(200)), Math.min(8, getNodesForBudget(600)));
  return Math.max(3, Math.min(maxNodes, getNodesForBudget(rowCount / 2)));
}

function initialiseWeights(nodeCount: number, inputCount: number, random: Random): NetworkWeights {
  const amplitudes = [...Array<number>(inputCount).fill(1 / Math.sqrt(inputCount)), 1, 0.3];
  return new Float64Array(nodeCount * (inputCount + 2) + 1).map(
    (_, i) => (2 * random() - 1) * amplitudes[i % (inputCount + 2)],
  );
}

/**
 * Returns the prior precision of each weight. The weights from one input share a precision, as do the nodes'
 * biases, and their gains. `gammas` gives, for each weight, how well the data rather than the prior
 * determines it, from 0 to 1.
 */
function estimatePrecisions(weights: NetworkWeights, gammas: Float64Array, inputCount: number): Float64Array {
  const groups = Array.from({ length: inputCount + 2 }, () => ({ count: 0, squares: 0 }));
  const allInputs = { count: 1e-9, squares: 1e-9 };
  for (let i = 0; i < weights.length - 1; i++) {
    const group = i % groups.length;
    for (const sums of group < inputCount ? [groups[group], allInputs] : [groups[group]]) {
      sums.count += gammas[i];
      sums.squares += weights[i] ** 2;
    }
  }
  // Each group gets one pseudo-weight of average size, so that no input is disabled permanently.
  const meanSquare = allInputs.squares / allInputs.count;
  const groupPrecisions = groups.map(
    ({ count, squares }, group) => (count + 1) / (squares + (group < inputCount ? meanSquare : 1)),
  );
  return weights.map((_, i) =>
    i === weights.length - 1 ? OUTPUT_BIAS_PRECISION : groupPrecisions[i % groups.length],
  );
}

export function trainNetwork(
  samples: Samples,
  nodeCount: number,
  random: Random,
  progress: (fraction: number) => void,
): TrainedNetwork {
  const weights = initialiseWeights(nodeCount, samples.columnCount, random);
  const hessianSamples = subsampleRows(samples, MAX_HESSIAN_ROWS, random);
  // The evidence framework underestimates the decay on small samples.
  const decayScale = Math.min(MAX_DECAY_SCALE, 1 + (SMALL_SAMPLE_SIZE / samples.rowCount) ** 2);
  let noise = INITIAL_NOISE;
  let hasConverged = false;
  let decays = weights.map(() => noise);
  let precondition: Preconditioner | undefined;
  for (let round = 0; ; round++) {
    minimiseWithLbfgs(
      createNetworkLoss(samples, decays),
      weights,
      (steps) => steps < STEPS_PER_ROUND,
      precondition,
    );
    progress((round + 1) / (MAX_ROUNDS + 1));
    if (round === MAX_ROUNDS || hasConverged) return { weights, noise };

    const gramMatrix = computeGramMatrix(computeNetworkJacobian(weights, hessianSamples)).mul(
      samples.rowCount / hessianSamples.rowCount,
    );
    const hessian = new RidgeSystem(gramMatrix, (i) => decays[i]);
    const gammas = hessian
      .computeInverseDiagonal()
      .map((variance, i) => Math.max(0, 1 - variance * decays[i]));
    const residualDegreesOfFreedom = Math.max(1, samples.rowCount - computeSum(gammas));
    const error = computeMeanSquaredError(predictWithNetwork(weights, samples), samples.targets);
    const newNoise = Math.max(MIN_NOISE, (error * samples.rowCount) / residualDegreesOfFreedom);
    hasConverged = round > 1 && noise - newNoise < (noise * CONVERGENCE_THRESHOLD) / samples.rowCount;
    noise = newNoise;
    decays = estimatePrecisions(weights, gammas, samples.columnCount).map(
      (precision) => decayScale * noise * precision,
    );
    precondition = (vector) => hessian.solve(vector);
  }
}
