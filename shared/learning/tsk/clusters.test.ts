import { describe, expect, it } from 'vitest';
import { createSeededRandom } from '../../random';
import { runFuzzyCMeans, clusterInOnePass } from './clusters';
import { createSamples } from './samples';

const createSamples1d = (values) =>
  createSamples([Float64Array.from(values)], new Float64Array(values.length));

describe('runFuzzyCMeans', () => {
  it('converges to centres that are means weighted by u^m, with variances weighted by u', () => {
    const values = [0, 1, 2, 3, 7, 8, 10];
    const { centres, variances } = runFuzzyCMeans(createSamples1d(values), 2, 2, createSeededRandom(1));
    centres.forEach((centre, clusterIndex) => {
      const memberships = values.map((x) => 1 / (1 + ((x - centre) / (x - centres[1 - clusterIndex])) ** 2));
      const computeWeightedMean = (power, getValue) =>
        values.reduce((sum, x, row) => sum + memberships[row] ** power * getValue(x), 0) /
        memberships.reduce((sum, u) => sum + u ** power, 0);
      expect(centre).toBeCloseTo(
        computeWeightedMean(2, (x) => x),
        2,
      );
      expect(variances[clusterIndex]).toBeCloseTo(
        computeWeightedMean(1, (x) => (x - centre) ** 2),
        9,
      );
    });
    expect(Math.abs(centres[0] - centres[1])).toBeGreaterThan(6);
  });

  it('creates no more clusters than there are distinct rows', () => {
    const { clusterCount, centres } = runFuzzyCMeans(
      createSamples1d([4, 4, 9, 4, 9]),
      15,
      1.1,
      createSeededRandom(1),
    );
    expect([clusterCount, ...centres.sort()]).toEqual([2, 4, 9]);
  });
});

describe('clusterInOnePass', () => {
  const samples = createSamples1d([0, 0.4, 5, 0.2, 5.2]);

  it('starts a new cluster for a row whose best match is below the threshold', () => {
    expect([...clusterInOnePass(samples, 0.5, 10).centres]).toEqual([
      expect.closeTo(0.2),
      expect.closeTo(5.1),
    ]);
  });

  it('creates more clusters at a higher threshold, up to maxClusters', () => {
    expect([10, 3].map((maxClusters) => clusterInOnePass(samples, 0.99, maxClusters).clusterCount)).toEqual([
      5, 3,
    ]);
  });
});
