import { expect, test } from 'vitest';
import { readTableFromText } from '../data-files/testing/tables';
import { matchColumns, type ColumnChoices } from './column-matching';
import { compileWateringModel } from './testing/watering';

const { base } = compileWateringModel();
const matchHeader = async (header: string, choices?: ColumnChoices) =>
  matchColumns(base, (await readTableFromText(`${header}\n`)).columns, choices);

test.each([
  'Soil type,Moisture',
  'SOIL_TYPE, moisture ',
  'SoilType,Moisture (%)',
  'soil-type [class],Moisture %',
])('%s matches regardless of case, spacing, order and units', async (header) => {
  expect((await matchHeader(header)).slice(0, 2)).toEqual([{ column: 1 }, { column: 0 }]);
});

test.each([
  ['id,Moistrue', 'There is no column for Moisture. Is it "Moistrue"?', 1],
  ['id,Topsoil moisture', 'There is no column for Moisture. Is it "Topsoil moisture"?', 1],
  ['id,Moisture (kPa)', 'Moisture is measured in %, but its column is headed "Moisture (kPa)".', 1],
  ['moisture,id,MOISTURE', 'Columns 1 and 3 could each be Moisture.', 0],
  ['id,Heat', 'There is no column for Moisture.', undefined],
])('%s is left unmatched, with a reason', async (header, reason, suggestion) => {
  expect((await matchHeader(header))[0]).toEqual({ reason, suggestion });
});

test('an exact name takes precedence over a normalised match, and an explicit choice over both', async () => {
  expect((await matchHeader('moisture (%),Moisture'))[0]).toEqual({ column: 1 });
  const choices = new Map([
    [0, 2],
    [1, null],
  ]);
  expect((await matchHeader('Moisture,Soil type,probe', choices)).slice(0, 2)).toEqual([
    { column: 2 },
    { column: null },
  ]);
});

test('an output matches the actual outcome column, not a conclusion column from an earlier run', async () => {
  expect((await matchHeader('Moisture,water'))[3]).toEqual({ column: 1 });
  expect((await matchHeader('Moisture,Water,Water status'))[3].column).toBeUndefined();
});
