// Training data shared by the learning benchmarks.
import { readFileSync } from 'node:fs';
import { readDataTable } from '../shared/data-files/read';
import { guessPlan } from '../shared/learning/columns/guess';
import type { DatasetColumn, Dataset } from '../shared/learning/learner';
import { studyOf, type TrainingData } from '../shared/learning/training-data';
import { createSeededRandom } from '../shared/random';

const GAS_FURNACE_PLAN = {
  trainRows: 250,
  derivations: [
    { column: 'InputGasRate', lag: 0, difference: true },
    { column: 'CO2', lag: 1, difference: false },
    { column: 'CO2', lag: 1, difference: true },
  ],
};

/**
 * Loads a data file as `lacuna evaluate` does. The gas furnace set gets lagged inputs and a chronological
 * split.
 */
export async function loadBenchmarkData(path: string): Promise<TrainingData> {
  const table = await readDataTable(readFileSync(path));
  return studyOf(table, { ...guessPlan(table), ...(path.endsWith('gas-furnace.csv') && GAS_FURNACE_PLAN) });
}

/** Generates `rowCount` rows of the Friedman #1 function, with five additional irrelevant inputs. */
export function generateFriedmanDataset(rowCount: number): Dataset {
  const random = createSeededRandom(1);
  const createColumn = (name: string, getValue: (row: number) => number): DatasetColumn => {
    const values = new Float64Array(rowCount).map((_, row) => getValue(row));
    return { name, scale: 'numeric', labels: [], values };
  };
  const inputs = Array.from({ length: 10 }, (_, index) => createColumn(`X${index}`, random));
  const target = createColumn('Y', (row) => {
    const [a, b, c, d, e] = inputs.map(({ values }) => values[row]);
    return 10 * Math.sin(Math.PI * a * b) + 20 * (c - 0.5) ** 2 + 10 * d + 5 * e + random();
  });
  return { inputs, target };
}
