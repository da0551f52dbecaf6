import { computeSquaredDistances } from './clusters';
import type { Samples } from './samples';

const NEIGHBOUR_RANK = 3;
const MAX_REFERENCE_ROWS = 600;
const MAX_OUTLIER_FRACTION = 0.015;

/** A row is an outlier only if its neighbour distance exceeds this multiple of the median. */
const MIN_OUTLIER_DISTANCE_RATIO = 2;

/**
 * Partitions the row indices by k-nearest-neighbour distance. Unless outliers are identified, each gets a
 * dedicated rule, and so is never flagged.
 */
export function partitionOutliers(samples: Samples): { inlierRows: number[]; outlierRows: number[] } {
  const { rowCount, columnCount } = samples;
  const stride = Math.ceil(rowCount / MAX_REFERENCE_ROWS);
  const referenceRows = samples.values.filter((_, index) => Math.floor(index / columnCount) % stride === 0);
  const distances = new Float64Array(referenceRows.length / columnCount);
  const nearestDistances = new Float64Array(NEIGHBOUR_RANK);
  const neighbourDistances = samples.targets.map((_, row) => {
    computeSquaredDistances(samples, row, referenceRows, distances);
    if (row % stride === 0) distances[row / stride] = Infinity;
    nearestDistances.fill(Infinity);
    for (const distance of distances) {
      if (distance >= nearestDistances[NEIGHBOUR_RANK - 1]) continue;
      nearestDistances[NEIGHBOUR_RANK - 1] = distance;
      nearestDistances.sort();
    }
    return Math.sqrt(nearestDistances[NEIGHBOUR_RANK - 1]);
  });
  const sortedDistances = neighbourDistances.toSorted();
  const threshold = Math.max(
    sortedDistances[rowCount - 1 - Math.floor(rowCount * MAX_OUTLIER_FRACTION)],
    MIN_OUTLIER_DISTANCE_RATIO * sortedDistances[rowCount >> 1],
  );
  const rows = [...neighbourDistances.keys()];
  return {
    inlierRows: rows.filter((row) => neighbourDistances[row] <= threshold),
    outlierRows: rows.filter((row) => neighbourDistances[row] > threshold),
  };
}
