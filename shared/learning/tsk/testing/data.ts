import { createSeededRandom } from '../../../random';
import type { DatasetColumn, Dataset } from '../../learner';
import { createSamples, type Samples } from '../samples';

export function createNumericColumn(name: string, values: Iterable<number>): DatasetColumn {
  return { name, scale: 'numeric', labels: [], values: Float64Array.from(values) };
}

export function createRandomVector(length: number, seed: number, amplitude = 1): Float64Array {
  const random = createSeededRandom(seed);
  return new Float64Array(length).map(() => amplitude * (2 * random() - 1));
}

/** Generates samples with inputs uniform in [−1, 1], and targets from `getTarget`. */
export function generateSamples(
  rowCount: number,
  columnCount: number,
  getTarget: (row: number[]) => number,
  seed = 1,
): Samples {
  const columns = Array.from({ length: columnCount }, (_, column) =>
    createRandomVector(rowCount, 100 * seed + column),
  );
  return createSamples(
    columns,
    columns[0].map((_, row) => getTarget(columns.map((column) => column[row]))),
  );
}

/**
 * Generates a non-linear response to inputs of very different scales. Flow is strongly correlated with Heat,
 * and the noise variance is 1/3.
 */
export function generatePlantDataset(rowCount: number, seed = 1): Dataset {
  const [a, b, c, noise] = [0, 1, 2, 3].map((column) => createRandomVector(rowCount, 100 * seed + column));
  return {
    inputs: [
      createNumericColumn(
        'Heat',
        a.map((x) => 300 + 40 * x),
      ),
      createNumericColumn(
        'Pressure',
        b.map((x) => 0.005 + 0.002 * x),
      ),
      createNumericColumn(
        'Flow',
        a.map((x, row) => 9000 * (2 + x + 0.1 * c[row])),
      ),
    ],
    target: createNumericColumn(
      'Yield',
      a.map((x, row) => 50 + 20 * Math.sin(2 * x) + 15 * b[row] ** 2 + noise[row]),
    ),
  };
}

/** Returns the gradient of `getValue` at `point`, by central differences. */
export function computeNumericalGradient(
  getValue: (point: Float64Array) => number,
  point: Float64Array,
): Float64Array {
  const step = 1e-5;
  return point.map(
    (coordinate, index) =>
      (getValue(point.with(index, coordinate + step)) - getValue(point.with(index, coordinate - step))) /
      (2 * step),
  );
}
