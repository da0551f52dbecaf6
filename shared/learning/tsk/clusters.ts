import { sampleIndex, type Random } from '../../random';
import { getSampleRow, type Samples } from './samples';

/** `centres` and `variances` are row-major, with one row per cluster and one entry per column. */
export interface Clusters {
  clusterCount: number;
  centres: Float64Array;
  variances: Float64Array;
}

const MAX_ITERATIONS = 25;
const CONVERGENCE_TOLERANCE = 1e-2;

/** Writes the squared distance from `row` to each of `centres` into `distances`. */
export function computeSquaredDistances(
  { values, columnCount }: Samples,
  row: number,
  centres: Float64Array,
  distances: Float64Array,
): void {
  for (let cluster = 0; cluster < distances.length; cluster++) {
    let sum = 0;
    for (let column = 0; column < columnCount; column++) {
      const difference = values[row * columnCount + column] - centres[cluster * columnCount + column];
      sum += difference * difference;
    }
    distances[cluster] = sum;
  }
}

/** k-means++ initialisation. Returns fewer than `maxClusters` centres if there are too few distinct rows. */
function initialiseCentres(samples: Samples, maxClusters: number, random: Random): Float64Array {
  const centres: number[] = [];
  const nearestDistances = new Float64Array(samples.rowCount).fill(Infinity);
  const distance = new Float64Array(1);
  for (let selectedRow = sampleIndex(random, samples.rowCount); selectedRow >= 0 && maxClusters-- > 0;) {
    const centre = getSampleRow(samples, selectedRow);
    centres.push(...centre);
    let total = 0;
    for (let row = 0; row < samples.rowCount; row++) {
      computeSquaredDistances(samples, row, centre, distance);
      total += nearestDistances[row] = Math.min(nearestDistances[row], distance[0]);
    }
    let remainder = random() * total;
    selectedRow = nearestDistances.findIndex((rowDistance) => (remainder -= rowDistance) < 0);
  }
  return Float64Array.from(centres);
}

/** Turns squared distances into fuzzy c-means memberships, in place. */
function toMemberships(distances: Float64Array, fuzzifier: number): void {
  let minDistance = Infinity;
  for (const distance of distances) minDistance = Math.min(minDistance, distance);
  let total = 0;
  for (let cluster = 0; cluster < distances.length; cluster++) {
    const ratio = distances[cluster] === minDistance ? 1 : minDistance / distances[cluster];
    total += distances[cluster] = ratio ** (1 / (fuzzifier - 1));
  }
  for (let cluster = 0; cluster < distances.length; cluster++) distances[cluster] /= total;
}

/**
 * Returns, for each cluster and column, the means of x − centre and of its square, weighted by membership ^
 * `power`.
 */
function computeClusterMoments(
  samples: Samples,
  centres: Float64Array,
  fuzzifier: number,
  power: number,
): { shifts: Float64Array; variances: Float64Array } {
  const { values, columnCount } = samples;
  const memberships = new Float64Array(centres.length / columnCount);
  const totals = new Float64Array(memberships.length).fill(Number.MIN_VALUE);
  const [shifts, variances] = [new Float64Array(centres.length), new Float64Array(centres.length)];
  for (let row = 0; row < samples.rowCount; row++) {
    computeSquaredDistances(samples, row, centres, memberships);
    toMemberships(memberships, fuzzifier);
    for (let cluster = 0; cluster < memberships.length; cluster++) {
      if (memberships[cluster] < 1e-9) continue;
      const weight = memberships[cluster] ** power;
      totals[cluster] += weight;
      for (let column = 0, index = cluster * columnCount; column < columnCount; column++, index++) {
        const difference = values[row * columnCount + column] - centres[index];
        shifts[index] += weight * difference;
        variances[index] += weight * difference * difference;
      }
    }
  }
  const divideByTotalWeight = (sum: number, index: number): number =>
    sum / totals[Math.floor(index / columnCount)];
  return { shifts: shifts.map(divideByTotalWeight), variances: variances.map(divideByTotalWeight) };
}

export function runFuzzyCMeans(
  samples: Samples,
  maxClusters: number,
  fuzzifier: number,
  random: Random,
): Clusters {
  const centres = initialiseCentres(samples, maxClusters, random);
  for (let iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
    const { shifts } = computeClusterMoments(samples, centres, fuzzifier, fuzzifier);
    shifts.forEach((shift, index) => (centres[index] += shift));
    if (shifts.every((shift) => Math.abs(shift) < CONVERGENCE_TOLERANCE)) break;
  }
  const { variances } = computeClusterMoments(samples, centres, fuzzifier, 1);
  return { clusterCount: centres.length / samples.columnCount, centres, variances };
}

/**
 * Single-pass clustering: each row joins its best-matching cluster, or starts a new one if no match reaches
 * `overlap`. The match is the geometric mean of the memberships, so that one threshold suits any number of
 * columns.
 */
export function clusterInOnePass(samples: Samples, overlap: number, maxClusters: number): Clusters {
  const { columnCount } = samples;
  const initialVariance = 0.25;
  const clusters: { size: number; centre: Float64Array; squaredDeviations: Float64Array }[] = [];
  const getVariance = ({ size, squaredDeviations }: (typeof clusters)[number], column: number): number =>
    initialVariance + squaredDeviations[column] / size;
  for (let row = 0; row < samples.rowCount; row++) {
    const point = getSampleRow(samples, row);
    const distances = clusters.map((cluster) =>
      point.reduce(
        (sum, x, column) => sum + (x - cluster.centre[column]) ** 2 / getVariance(cluster, column),
        0,
      ),
    );
    const minDistance = Math.min(...distances);
    if (Math.exp(-minDistance / (2 * columnCount)) < overlap && clusters.length < maxClusters) {
      clusters.push({ size: 1, centre: point.slice(), squaredDeviations: new Float64Array(columnCount) });
      continue;
    }
    const cluster = clusters[distances.indexOf(minDistance)];
    cluster.size++;
    point.forEach((x, column) => {
      const difference = x - cluster.centre[column];
      cluster.centre[column] += difference / cluster.size;
      cluster.squaredDeviations[column] += difference * (x - cluster.centre[column]);
    });
  }
  return {
    clusterCount: clusters.length,
    centres: Float64Array.from(clusters.flatMap(({ centre }) => [...centre])),
    variances: Float64Array.from(
      clusters.flatMap((cluster) => Array.from(cluster.centre, (_, column) => getVariance(cluster, column))),
    ),
  };
}
