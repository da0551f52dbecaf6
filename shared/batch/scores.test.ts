import { expect, test } from 'vitest';
import { scoreOutcomes } from './scores';

test('labels are scored with a confusion matrix in which an undecided row is a false negative', () => {
  const actual = [0, 0, 0, 0, 1, 1, NaN];
  const predicted = [0, 0, 1, NaN, 1, 1, 0];
  expect(scoreOutcomes(['Ill', 'Well', 'Other'], actual, predicted)).toMatchObject({
    rows: 6,
    undecided: 1,
    accuracy: 4 / 6,
    confusion: [
      [2, 1, 0, 1],
      [0, 2, 0, 0],
      [0, 0, 0, 0],
    ],
    byLabel: [
      { rows: 4, sensitivity: 0.5, falseNegativeRate: 0.5 },
      { rows: 2, sensitivity: 1, falseNegativeRate: 0 },
      { rows: 0, sensitivity: null, falseNegativeRate: null },
    ],
  });
});

test('numeric errors are computed over the decided rows', () => {
  expect(scoreOutcomes([], [0, 10, 20, NaN], [1, 3, NaN, 5])).toEqual({
    kind: 'numbers',
    rows: 3,
    undecided: 1,
    meanAbsoluteError: 4,
    rootMeanSquareError: 5,
    err: 25 / 400,
  });
  expect(scoreOutcomes([], [1], [NaN])).toMatchObject({ meanAbsoluteError: null, err: null });
});
