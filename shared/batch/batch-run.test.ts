import { expect, test } from 'vitest';
import { BatchRun } from './batch-run';
import { matchSourceColumns, readSourceObservations, readBatchSource } from './batch-source';
import { createRowPredicate, type RowFilter } from './row-order';
import { compileWateringModel } from './testing/watering';

const model = compileWateringModel();
const source = {
  name: 'fields.csv',
  data: new Blob([
    'probe,Soil type,Water,Action\n10,Clay,32,wait\n30,Coarse sand,24,Wait\nx,Clay,1,Irrigate\n50,Clay,,soon\n',
  ]),
  choices: new Map([['Moisture', 0]]),
};

test('a run is counted, scored and filtered', async () => {
  const table = await readBatchSource(model.base, source);
  const run = new BatchRun(model, table, matchSourceColumns(model.base, table, source));
  run.processRows(3);
  run.processRows(3);
  const [water, action] = run.summariseOutputs();
  expect(water.statusCounts).toMatchObject({ matched: 2, interpolated: 1, undecided: 1 });
  expect([water.hasIntervals, action.hasIntervals]).toEqual([true, false]);
  expect(water.cautionCounts).toEqual({ weak: 1, 'equal-weights': 0 });
  expect([0, 1, 2, 3].filter(createRowPredicate(run, run.results[0], 'weak'))).toEqual([1]);
  expect(water.score).toMatchObject({ rows: 3, undecided: 1, meanAbsoluteError: expect.closeTo(3.5) });
  expect(action.score).toMatchObject({
    confusion: [
      [1, 1, 0],
      [0, 0, 1],
    ],
  });
  expect(water.sample).toEqual({ truth: [32, 24], predicted: [expect.closeTo(35), expect.closeTo(20)] });
  expect(action.invalidOutcomes).toEqual({ count: 1, first: '"soon" on line 5' });
  expect(run.faults).toMatchObject({ count: 1, first: { line: 4, column: 1 } });

  const filterRows = (filter: RowFilter) =>
    [0, 1, 2, 3].filter(createRowPredicate(run, run.results[1], filter));
  expect(filterRows('otherwise')).toEqual([0, 3]);
  expect(filterRows('unreadable')).toEqual([2]);
  expect(filterRows('wrong')).toEqual([1, 2]);
  expect(filterRows({ actual: 1, predicted: null })).toEqual([2]);
});

test('a source yields its observations with the column choices applied', async () => {
  const { parsedRows } = await readSourceObservations(model, source);
  expect(parsedRows[1]).toEqual([30, 1, null, null, null]);
});
