// Data augmentation for refinement: the training rows, followed by synthetic rows, which are randomly
// perturbed copies.
import { randomNormal } from 'd3-random';
import { computeMeanBy } from '../../collections/arrays';
import { sampleIndex, type Random } from '../../random';
import { computeValueRange } from '../dataset';
import { createZeroColumns } from './linear-algebra';
import { predictWithNetwork, type NetworkWeights } from './network';
import { getSampleColumn, getSampleRow, appendSampleColumns, type Samples } from './samples';
import { partitionOutliers } from './outliers';

/**
 * A pairwise ranking constraint: the outlier score of `outlierRow` should be lower than that of `inlierRow`.
 * `weight` scales its loss.
 */
interface RankingPair {
  outlierRow: number;
  inlierRow: number;
  weight: number;
}

export interface AugmentedSamples extends Samples {
  /** The number of leading rows that are original. The remaining rows are synthetic. */
  originalRowCount: number;
  /** The indices of the original rows that are not outliers. */
  inlierRows: number[];
  /** The weight of each row's squared error. */
  rowWeights: Float64Array;
  rankingPairs: RankingPair[];
}

const PAIRS_PER_SYNTHETIC_ROW = 3;
const PAIRS_PER_OUTLIER = 30;
const OUTLIER_WEIGHT = 3;

/** The maximum noise scale of a synthetic row, in standard deviations of each input. */
const MAX_NOISE_SCALE = 1.2;

/**
 * Below this noise scale, a synthetic row acts mainly as a training row that the networks label. Above it,
 * the row acts mainly as an outlier.
 */
const INLIER_NOISE_SCALE = 0.35;

/**
 * The fraction of synthetic rows in which one input is resampled uniformly over its range, as with a slider
 * in the Try view. Without these rows, one rare value can assign a row to a rule in which the networks have
 * no confidence.
 */
const RESAMPLED_FRACTION = 0.2;
const RESAMPLED_ROW_WEIGHT = 0.1;

export function averageColumns(columns: readonly Float64Array[]): Float64Array {
  return columns[0].map((_, row) => computeMeanBy(columns, (column) => column[row]));
}

/** Returns `samples` with one more column for each network's predictions. */
export function appendNetworkPredictions(samples: Samples, networks: readonly NetworkWeights[]): Samples {
  return appendSampleColumns(
    samples,
    networks.map((network) => predictWithNetwork(network, samples)),
  );
}

/**
 * Adds at least `minSyntheticRows` synthetic rows to `samples`. With `networks`, the targets are their mean
 * prediction: the networks have already fitted these rows, so the residual is noise, and rules fitted to it
 * would generalise worse.
 */
export function augmentSamples(
  samples: Samples,
  networks: readonly NetworkWeights[],
  random: Random,
  minSyntheticRows: number,
): AugmentedSamples {
  const { rowCount, columnCount } = samples;
  const copyCount = Math.ceil(minSyntheticRows / rowCount);
  const totalRowCount = (1 + copyCount) * rowCount;
  const values = new Float64Array(totalRowCount * columnCount).map(
    (_, index) => samples.values[index % samples.values.length],
  );
  const [targets, rowWeights] = createZeroColumns(2, totalRowCount);
  const allRows: Samples = {
    rowCount: totalRowCount,
    columnCount,
    values,
    targets: targets.map((_, row) => samples.targets[row % rowCount]),
  };
  const ranges = Array.from({ length: columnCount }, (_, column) =>
    computeValueRange(getSampleColumn(samples, column)),
  );
  const sampleNormal = randomNormal.source(random)();
  const { inlierRows, outlierRows } = partitionOutliers(samples);
  const hasNetworks = networks.length > 0;

  const rankingPairs: RankingPair[] = [];
  function addRankingPairs(outlierRow: number, weight: number, pairCount: number): void {
    for (let pairIndex = 0; pairIndex < pairCount; pairIndex++) {
      rankingPairs.push({
        outlierRow,
        inlierRow: inlierRows[sampleIndex(random, inlierRows.length)],
        weight: weight / pairCount,
      });
    }
  }

  rowWeights.fill(1, 0, rowCount);
  for (const outlierRow of outlierRows) addRankingPairs(outlierRow, OUTLIER_WEIGHT, PAIRS_PER_OUTLIER);
  for (let row = rowCount; row < totalRowCount; row++) {
    const syntheticRow = getSampleRow(allRows, row);
    if (hasNetworks && random() < RESAMPLED_FRACTION) {
      const column = sampleIndex(random, columnCount);
      const { min, max } = ranges[column];
      syntheticRow[column] = min + random() * (max - min);
      rowWeights[row] = RESAMPLED_ROW_WEIGHT / copyCount;
      continue;
    }
    const noiseScale = random() * MAX_NOISE_SCALE;
    for (let column = 0; column < columnCount; column++) syntheticRow[column] += noiseScale * sampleNormal();
    const inlierWeight = Math.exp(-((noiseScale / INLIER_NOISE_SCALE) ** 2));
    rowWeights[row] = hasNetworks ? inlierWeight / copyCount : 0;
    addRankingPairs(row, (1 - inlierWeight) / copyCount, PAIRS_PER_SYNTHETIC_ROW);
  }

  const predictions = networks.map((network) => predictWithNetwork(network, allRows));
  return {
    ...appendSampleColumns(allRows, predictions),
    targets: hasNetworks ? averageColumns(predictions) : allRows.targets,
    originalRowCount: rowCount,
    inlierRows,
    rowWeights,
    rankingPairs,
  };
}

export function selectOriginalRows({
  originalRowCount,
  columnCount,
  values,
  targets,
}: AugmentedSamples): Samples {
  return {
    rowCount: originalRowCount,
    columnCount,
    values: values.subarray(0, originalRowCount * columnCount),
    targets: targets.subarray(0, originalRowCount),
  };
}
