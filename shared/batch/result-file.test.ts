import { expect, test } from 'vitest';
import { collectBytes } from '../data-files/bytes';
import { readDataTable } from '../data-files/read';
import { getRowCells, getColumnNames, readTableFromText } from '../data-files/testing/tables';
import { createRowParser } from './observations';
import { generateResultChunks, type ResultFormat } from './result-file';
import { compileWateringModel } from './testing/watering';
import { KILN } from './testing/kiln';

async function encodeResults(data: string, format: ResultFormat, model = compileWateringModel()) {
  const table = await readTableFromText(data);
  const batch = { model, head: table, batches: [table.rows], parseRow: createRowParser(model, table) };
  return Buffer.from(await collectBytes(generateResultChunks(batch, format)));
}

const DATA = 'id,Moisture,Soil type,Water\n007,10,Clay,-3\n=cmd(),30,Coarse sand,\nc,soggy,Clay,1\n';

test("CSV preserves every column and row, and adds the intervals and cautions after every output's notes", async () => {
  const lines = String(await encodeResults(DATA, 'csv')).split('\n');
  expect(lines[0]).toBe(
    'id,Moisture,Soil type,Water,Water (concluded),Water status,Water rules,Water notes,' +
      'Action,Action status,Action rules,Action notes,' +
      'Water low,Water high,Water cautions,Action alternatives,Action cautions',
  );
  expect(lines[1]).toMatch(/^007,10,Clay,-3,35,matched,dry,,Wait,otherwise,,/);
  expect(lines[1]).toMatch(/,{5}$/);
  expect(lines[2]).toMatch(
    /^'=cmd\(\),30,Coarse sand,,20,interpolated,"dry; wet",,Irrigate,matched,sandy,,[\d.]+,[\d.]+,Weak,,$/,
  );
  expect(lines[3]).toMatch(/^c,soggy,Clay,1,,undecided,,"Line 4, column 2: .*soggy.*",,undecided,,"Line 4/);
  expect(lines).toHaveLength(5);
});

test.each(['tsv', 'xlsx'] as const)('%s contains the same table as CSV', async (format) => {
  const [csv, other] = [
    await readDataTable(await encodeResults(DATA, 'csv')),
    await readDataTable(await encodeResults(DATA, format)),
  ];
  expect(getColumnNames(other)).toEqual(getColumnNames(csv));
  expect(getRowCells(other).map((cells) => cells.slice(1))).toEqual(
    getRowCells(csv).map((cells) => cells.slice(1)),
  );
  expect(getRowCells(other).map(([id]) => id)).toEqual([
    '007',
    format === 'xlsx' ? '=cmd()' : "'=cmd()",
    'c',
  ]);
});

test('JSON uses names instead of indices, and includes the interpolation details', async () => {
  const rows = String(await encodeResults(DATA, 'json'))
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const closeToEach = (...values: number[]) => values.map((value) => expect.closeTo(value, 6));
  expect(rows[0].conclusions.Water).toEqual({
    status: 'matched',
    value: closeToEach(35)[0],
    rules: ['dry'],
    notes: [],
  });
  expect(rows[1]).toEqual({
    row: 2,
    conclusions: {
      Water: {
        status: 'interpolated',
        value: closeToEach(20)[0],
        interval: [expect.toSatisfy((low) => low < 20), expect.toSatisfy((high) => high > 20)],
        cautions: ['weak'],
        rules: ['dry', 'wet'],
        notes: [],
        shares: { dry: 0.5, wet: 0.5 },
        intermediate: { Moisture: closeToEach(20, 30, 30, 40) },
        set: closeToEach(20, 20, 20, 20),
        scale: 0,
        move: 0,
      },
      Action: { status: 'matched', value: 'Irrigate', rules: ['sandy'], notes: [] },
    },
  });
  expect(rows[2]).toMatchObject({
    error: { line: 4, column: 2 },
    conclusions: { Action: { status: 'undecided', value: null } },
  });
});

test('an output with an outlier threshold gets the flag and the score', async () => {
  const model = compileWateringModel(`
    set outlier = -2  set cutoff = 0  set and = product
    input __proto__ from 0 to 10  Mid = gaussian(5, 1)
    output Y from 0 to 1
    rule r: if __proto__ is Mid then Y = 0.5`);
  const table = await readDataTable(await encodeResults('__proto__\n6\n8\n', 'csv', model));
  expect(getColumnNames(table).slice(5, 7)).toEqual(['Y outlier', 'Y outlier score']);
  expect(getRowCells(table).map((cells) => [cells[2], ...cells.slice(5, 7)])).toEqual([
    ['matched', 'no', '-0.5'],
    ['extrapolated', 'yes', '-4.5'],
  ]);
});

const KILN_DATA = 'Heat,Damp\n10,10\n45,15\n30,30\n18,12\n90,10\n70,\n';

async function encodeKilnJson(data: string) {
  const bytes = await encodeResults(data, 'json', compileWateringModel(KILN));
  return String(bytes)
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line).conclusions);
}

test.each(['csv', 'xlsx'] as const)(
  '%s and JSON give the same intervals and other plausible labels',
  async (format) => {
    const table = await readDataTable(await encodeResults(KILN_DATA, format, compileWateringModel(KILN)));
    const getColumn = (name: string) =>
      getRowCells(table).map((cells) => cells[getColumnNames(table).indexOf(name)]);
    const rows = await encodeKilnJson(KILN_DATA);
    for (const [end, field] of ['low', 'high'].entries()) {
      expect(getColumn(`Time ${field}`).map((cell) => cell && Number(cell))).toEqual(
        rows.map(({ Time }) => (Time.interval ? expect.closeTo(Time.interval[end], 6) : '')),
      );
      expect(getColumn(`Risk ${field}`)).toEqual(rows.map(({ Risk }) => Risk.interval?.[end] ?? ''));
    }
    expect(getColumn('Defect alternatives')).toEqual(
      rows.map(({ Defect }) => Defect.alternatives?.join('; ') ?? ''),
    );

    const [matchedRow, { Risk, Defect, Cost }] = rows;
    expect(Object.keys(matchedRow.Time)).toEqual(['status', 'value', 'rules', 'notes']);
    expect(['Slight', 'Some', 'Grave']).toEqual(expect.arrayContaining(Risk.interval));
    expect([Defect.value, ...Defect.alternatives]).toContain('Cracks');
    expect(Defect.alternatives).not.toContain(Defect.value);
    expect(Cost.interval[0]).toBeLessThan(Cost.interval[1]);
  },
);

test("a row's JSON does not depend on the previous row", async () => {
  const [header, ...lines] = KILN_DATA.trim().split('\n');
  const singleRows = await Promise.all(lines.map((line) => encodeKilnJson(`${header}\n${line}\n`)));
  expect(await encodeKilnJson(KILN_DATA)).toEqual(singleRows.flat());
});

test('a weak match gives the fired value and its share', async () => {
  // Heat = 18 is Low to 0.2, which is 0.4 of the default `match`.
  const [{ Time }] = await encodeKilnJson('Heat,Damp\n18,12\n');
  expect(Time.fired).toEqual({ value: expect.closeTo(50, 6), share: expect.closeTo(0.4, 6) });
});

test('an output named like an interval column keeps its name', async () => {
  const model = compileWateringModel(`input X from 0 to 1  output Y from 0 to 1  output "Y low" from 0 to 1
    if X > 0 then Y = 1 and "Y low" = 0.5`);
  const names = getColumnNames(await readDataTable(await encodeResults('X\n1\n', 'csv', model)));
  expect([names[5], names[9]]).toEqual(['Y low', 'Y low (concluded)']);
});
