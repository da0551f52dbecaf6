import { expect, test } from 'vitest';
import { readTableFromText } from '../data-files/testing/tables';
import { observationsOf } from './observations';
import { compileWateringModel } from './testing/watering';

const model = compileWateringModel();
const parseRows = async (...rows: string[]) =>
  observationsOf(model, await readTableFromText(`Moisture;Soil type;Unused\n${rows.join('\n')}\n`));

test.each([
  ['12,5', 12.5],
  ['12,5 %', 12.5],
  ['', null],
  ['NA', null],
  ['dry', { kind: 'triangle', parameters: [0, 10, 20] }],
  ['20,5 .. 25', { kind: 'interval', parameters: [20.5, 25] }],
  ['22 +- 1,5', { kind: 'triangle', parameters: [20.5, 22, 23.5] }],
  ["'-2 .. 3", { kind: 'interval', parameters: [-2, 3] }],
])('the quantity "%s" is parsed', async (cell, value) => {
  expect((await parseRows(`${cell};Clay;0`))[0]).toEqual([value, 0, 0, null, null]);
});

test.each([
  [' COARSE  sand ', 1],
  ['coarse_sand', 1],
  ['1', 2],
  ['?', null],
])('the label "%s" is parsed', async (cell, value) => {
  expect((await parseRows(`5;${cell};0`))[0]).toEqual([5, value, 0, null, null]);
});

test.each(['-', 'NaN', '#DIV/0!', 'about 12', '14.6 9', '(3.5)', '12 kPa', '2024-01-02', '0x10'])(
  '"%s" invalidates only its own row, and is not parsed as 0 or unknown',
  async (cell) => {
    const [before, invalid, after] = await parseRows('1;Clay;0', `${cell};Clay;0`, '3;Clay;0');
    expect(invalid).toMatchObject({ line: 3, column: 1, message: expect.stringContaining(cell) });
    expect([before, after]).toEqual([
      [1, 0, 0, null, null],
      [3, 0, 0, null, null],
    ]);
  },
);

test('a percentage is a fraction for a variable with a small range, and is rejected otherwise', async () => {
  expect(await parseRows('45%;Clay;45%')).toEqual([[45, 0, 0.45, null, null]]);
  const wideRangeModel = compileWateringModel(
    'input X from 0 to 100 output Y one of A, B if X > 1 then Y is A',
  );
  expect(observationsOf(wideRangeModel, await readTableFromText('X\n45%\n'))).toMatchObject([
    { message: expect.stringContaining('the unit "%"') },
  ]);
});

test('an approximate label match is a row fault', async () => {
  expect(await parseRows('1;A-;0', '1;Caly;0')).toMatchObject([
    { line: 2, column: 2 },
    { line: 3, column: 2, message: expect.stringContaining('Did you mean Clay?') },
  ]);
});

test('an ambiguous number is flagged as unclear', async () => {
  expect(await parseRows('1,234;Clay;0')).toMatchObject([
    { unclear: true, message: expect.stringContaining('1234 or 1.234') },
  ]);
});

test('an invalid cell is a row fault even if no rule uses its input, since the columns may be shifted', async () => {
  expect(await parseRows('1;Clay;0.5 1')).toMatchObject([{ line: 2, column: 3 }]);
});

test('a row that ends before a required column is a row fault, not unknown', async () => {
  expect(await parseRows('1')).toMatchObject([
    { line: 2, column: 2, message: expect.stringContaining('ends before') },
  ]);
});

test('a required input with no column throws an error that names the input', async () => {
  const table = await readTableFromText('Title\n\nMoisture,id\n1,2\n');
  expect(() => observationsOf(model, table)).toThrow(
    expect.objectContaining({ message: 'There is no column for Soil type.', line: 3 }),
  );
});
