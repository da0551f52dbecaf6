import { readDataTable } from '../../data-files/read';
import { createSeededRandom } from '../../random';
import { guessPlan } from '../columns/guess';
import type { DatasetColumn, Dataset } from '../learner';
import { studyOf, type TrainingDataOptions } from '../training-data';

export const DEFAULT_LEARN_OPTIONS = { seed: 1, parameters: {} };

export const parseCsvTable = (text: string) => readDataTable(new TextEncoder().encode(text));

export async function parseTrainingData(text: string, options: Partial<TrainingDataOptions> = {}) {
  const table = await parseCsvTable(text);
  return studyOf(table, { ...guessPlan(table), ...options });
}

type CellValue = number | string;

function createColumn(name: string, cells: CellValue[]): DatasetColumn {
  const labels = [...new Set(cells.filter((cell) => typeof cell === 'string'))].sort();
  const values = Float64Array.from(cells, (cell) => (typeof cell === 'string' ? labels.indexOf(cell) : cell));
  return { name, scale: labels.length > 0 ? 'nominal' : 'numeric', labels, values };
}

/**
 * Creates a data set from `rows`. The last field is the target. Strings are labels, and NaN is a missing
 * value.
 */
export function createDataset(rows: Record<string, CellValue>[]): Dataset {
  const columns = Object.keys(rows[0]).map((name) =>
    createColumn(
      name,
      rows.map((row) => row[name]),
    ),
  );
  return { inputs: columns.slice(0, -1), target: columns.at(-1)! };
}

/** Generates a data set by calling `generateRow` `rowCount` times with a seeded random source. */
export function generateDataset(
  rowCount: number,
  generateRow: (random: () => number) => Record<string, CellValue>,
) {
  const random = createSeededRandom(1);
  return createDataset(Array.from({ length: rowCount }, () => generateRow(random)));
}
