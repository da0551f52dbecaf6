import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { explainAmbiguousNumber, parseCellNumber, createNumberStyle } from './numbers';
import { parseColumnNumbers, readTableFromText } from './testing/tables';

const POINT_STYLE = createNumberStyle('point');

test.each([
  ['12,5', 12.5],
  ['.5', 0.5],
  ['1,1 %', 0.011],
  ['+3.', 3],
  ['0,123', 0.123],
  ['1234,567', 1234.567],
  ['1,234,567', 1234567],
  ['1.234.567,5', 1234567.5],
  ['1,23,456.5', 123456.5],
  ["1'234.5", 1234.5],
  ['1\u202F234', 1234],
  ['−1,5E-3', -0.0015],
  ['８．５', 8.5],
])('%s parses to the same value in both styles', (cell, value) => {
  expect([parseCellNumber(cell, POINT_STYLE), parseCellNumber(cell, createNumberStyle('comma'))]).toEqual([
    value,
    value,
  ]);
});

test.each([
  ...['', '-', '.', '-.', '14.6 9', '1,2,3', '1.2.2024', '1.234.5', '2024-01-02', '10²', '0x10', '1e999'],
  ...['Infinity', 'NaN', '(3.25)', '3.25-', '5%%', '1 2', '1.234,567.8'],
])('"%s" parses to NaN', (cell) => expect(parseCellNumber(cell, POINT_STYLE)).toBeNaN());

test('short decimals parse to exactly the same value as Number()', async () => {
  const decimal = fc.stringMatching(/^-?\d{1,9}\.\d{0,9}$/);
  const property = fc.property(decimal, (cell) =>
    Object.is(parseCellNumber(cell, POINT_STYLE), Number(cell)),
  );
  await fc.assert(property, { seed: 1, numRuns: 2000 });
});

test.each([
  ['its column', 'a;b\n1,234;x\n2,5;x\n', 1.234],
  ['its column, as thousands', 'a;b\n1.234;x\n2,5;x\n', 1234],
  ['another column', 'a,b\n"1,234",2.5\n', 1234],
  ['its own column before the others', 'a;b\n1,234;2.5\n2,5;2.5\n', 1.234],
  ['the commas between the cells', 'a,b\n1.234,2\n', 1.234],
  ['large numbers without separators', 'a;b\n1.234;65556\n', 1.234],
])('an ambiguous number is resolved by %s', async (_, text, value) => {
  expect(parseColumnNumbers(await readTableFromText(text), 0)[0]).toBe(value);
});

test.each(['a;b\n1,234;2\n', 'a;b\n1.234;2\n', 'a,b\n"1,234",2\n', 'a,b\n1.234,2\n"2,5",2\n'])(
  'without evidence of the decimal mark, %j stays ambiguous',
  async (text) => {
    const table = await readTableFromText(text);
    expect(parseColumnNumbers(table, 0)[0]).toBeNaN();
    const message = explainAmbiguousNumber(table.rows[0].cells[0], table.columns[0].numbers);
    expect(message).toContain('could mean 1234 or 1.234');
  },
);

test('the decimal option resolves an ambiguous number', async () => {
  expect(parseColumnNumbers(await readTableFromText('a;b\n1,234;2\n', { decimal: 'comma' }), 0)).toEqual([
    1.234,
  ]);
  expect(parseColumnNumbers(await readTableFromText('a;b\n1,234;2\n', { decimal: 'point' }), 0)).toEqual([
    1234,
  ]);
});
