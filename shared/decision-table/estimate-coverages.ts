// Estimates coverages by sampling in independent runs, doubling the round count until the runs' weights
// converge.
import { computeMean } from '../collections/arrays';
import { CoverageSampler } from './counting/by-sampling';
import type { RowBox, RowCoverage, RowSpace } from './counting/row-space';
import { computeInformationGains } from './information-gain';

const RUN_COUNT = 4;
const MIN_ROUNDS = 8;
const MAX_STEPS = 1.5e9;
/** As a fraction of the largest weight. */
const TARGET_UNCERTAINTY = 0.04;

/**
 * Estimates each coverage that is `undefined` in `exactCoverages`. `boxes`, `exactCoverages` and `seeds` are
 * indexed by consequent class.
 */
export function estimateCoverages(
  space: RowSpace,
  boxes: readonly RowBox[][],
  exactCoverages: readonly (RowCoverage | undefined)[],
  seeds: readonly number[],
): { coverages: RowCoverage[]; uncertainty: number } {
  const runs = Array.from({ length: RUN_COUNT }, (_, runIndex) =>
    exactCoverages.map(
      (coverage, classIndex) =>
        coverage ?? new CoverageSampler(space, boxes[classIndex], RUN_COUNT * seeds[classIndex] + runIndex),
    ),
  );
  const samplers = runs.flat().filter((source) => source instanceof CoverageSampler);
  const computeWeights = (coverages: RowCoverage[]): number[] =>
    computeInformationGains(space, coverages).columns.map(({ weight }) => weight);
  for (let roundCount = 1; ; roundCount *= 2) {
    for (const sampler of samplers) sampler.sampleRounds(roundCount);
    const coveragesByRun = runs.map((run) =>
      run.map((source) => (source instanceof CoverageSampler ? source.coverage : source)),
    );
    const coverages = exactCoverages.map((_, classIndex) =>
      computeMeanCoverage(coveragesByRun.map((run) => run[classIndex])),
    );
    const uncertainty = computeUncertainty(computeWeights(coverages), coveragesByRun.map(computeWeights));
    const stepCount = samplers.reduce((sum, sampler) => sum + sampler.stepCount, 0);
    const hasEnoughSamples = roundCount >= MIN_ROUNDS || stepCount > MAX_STEPS / 20;
    if ((hasEnoughSamples && uncertainty <= TARGET_UNCERTAINTY) || 2 * stepCount > MAX_STEPS)
      return { coverages, uncertainty };
  }
}

function computeMeanCoverage(coverages: readonly RowCoverage[]): RowCoverage {
  return {
    fraction: computeMean(coverages.map(({ fraction }) => fraction)),
    excess: coverages[0].excess.map((_, cell) => computeMean(coverages.map(({ excess }) => excess[cell]))),
  };
}

/**
 * Returns the larger of four RMS standard errors and twice the maximum standard error, as a fraction of the
 * largest weight.
 */
function computeUncertainty(weights: readonly number[], weightsByRun: readonly number[][]): number {
  const variances = weights.map(
    (weight, columnIndex) =>
      computeMean(weightsByRun.map((run) => (run[columnIndex] - weight) ** 2)) / (RUN_COUNT - 1),
  );
  return (
    Math.max(4 * Math.sqrt(computeMean(variances)), 2 * Math.sqrt(Math.max(...variances))) /
    Math.max(...weights)
  );
}
