import { expect, test } from 'vitest';
import { WATERING } from '../../../shared/batch/testing/watering';
import type { GridQuery } from './batch-api';
import { BatchSession } from './batch-session';

const createRequest = (id: number, rows: string) => ({
  id,
  loadId: id,
  text: WATERING,
  source: { name: 'fields.csv', data: new Blob([`Field,Moisture,Soil type\n${rows}`]), choices: new Map() },
});

const FILE_ORDER: GridQuery = { runId: 1, output: 3, filter: 'all', sortColumn: 'line', descending: false };

test('pages are filtered and sorted by any column', async () => {
  const session = new BatchSession();
  await session.run(createRequest(1, 'b,50,Clay\nd,oops,Clay\na,30,Clay\nc,10,Clay\n'), () => {});
  const getFieldOrder = (changes: Partial<GridQuery>, firstRow = 0) =>
    session
      .getPage({ ...FILE_ORDER, ...changes }, firstRow, 10)
      ?.rows.map((row) => row.cells[0])
      .join('');

  expect(getFieldOrder({}, 1)).toBe('dac');
  expect(getFieldOrder({ descending: true })).toBe('cadb');
  expect(getFieldOrder({ sortColumn: 'data 0' })).toBe('abcd');
  expect(getFieldOrder({ sortColumn: 'result 0', descending: true })).toBe('cabd');
  expect(getFieldOrder({ sortColumn: 'result 1' })).toBe('bcad');
  expect(getFieldOrder({ sortColumn: 'result 2' })).toBe('cabd');
  // Only row `a` has an interval (column 8) or a caution (column 10), and empty cells sort last.
  expect(getFieldOrder({ sortColumn: 'result 8' })).toBe('abdc');
  expect(getFieldOrder({ sortColumn: 'result 10' })).toBe('abdc');
  expect(getFieldOrder({ filter: 'weak' })).toBe('a');
  expect(getFieldOrder({ sortColumn: 'data 1', filter: 'matched' })).toBe('cb');
  expect(getFieldOrder({ runId: 2 })).toBeUndefined();
});

test('a cancelled run does not replace the last finished run', async () => {
  const session = new BatchSession();
  await session.run(createRequest(1, 'a,10,Clay\n'), () => {});
  const cancelledRun = session.run(createRequest(2, 'a,30,Clay\n'.repeat(1_000_000)), () =>
    session.cancelRun(),
  );
  await expect(cancelledRun).rejects.toThrow('stopped');
  expect(session.getPage(FILE_ORDER, 0, 10)?.totalRowCount).toBe(1);
});
