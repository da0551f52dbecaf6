import { expect, test } from 'vitest';
import { splitIntoFolds } from './folds';
import { createDataset } from './testing/data';

const { target } = createDataset(
  Array.from({ length: 100 }, (_, row) => ({ Y: row < 20 ? 'rare' : 'common' })),
);

test("each row is in exactly one test set, never in the same fold's training set, and folds are stratified", () => {
  const folds = splitIntoFolds(target, 10, 1);
  expect(folds.flatMap(({ test }) => test).sort((a, b) => a - b)).toEqual([...target.values.keys()]);
  for (const { training, test } of folds) {
    expect(new Set([...training, ...test]).size).toBe(100);
    expect([training.length, test.length, test.filter((row) => row < 20).length]).toEqual([90, 10, 2]);
  }
});

test('the seed determines the folds', () => {
  expect(splitIntoFolds(target, 5, 3)).toEqual(splitIntoFolds(target, 5, 3));
  expect(splitIntoFolds(target, 5, 3)).not.toEqual(splitIntoFolds(target, 5, 4));
});
