import { createSeededRandom, toShuffled } from '../random';
import type { DatasetColumn } from './learner';

/** Row indices of the training set and the test set. */
export interface TrainTestSplit {
  training: number[];
  test: number[];
}

/**
 * Returns `foldCount` splits in which each row is tested once. They are stratified for a label target, and
 * random for a numeric one.
 */
export function splitIntoFolds(target: DatasetColumn, foldCount: number, seed: number): TrainTestSplit[] {
  const { values, scale } = target;
  const shuffledRows = toShuffled([...values.keys()], createSeededRandom(seed));
  if (scale !== 'numeric') shuffledRows.sort((a, b) => values[a] - values[b]);
  const foldByRow = new Int32Array(values.length);
  shuffledRows.forEach((row, index) => (foldByRow[row] = index % foldCount));
  return Array.from({ length: foldCount }, (_, fold) => {
    const split: TrainTestSplit = { training: [], test: [] };
    foldByRow.forEach((rowFold, row) => (rowFold === fold ? split.test : split.training).push(row));
    return split;
  });
}
