import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { readDataTable } from './read';
import { getRowCells, getColumnNames, parseColumnNumbers } from './testing/tables';
import { formatCsvLine } from './write-csv';
import { createXlsxBytes } from './write-xlsx';

const SHEET_PATH = 'xl/worksheets/sheet1.xml';
const createTextCell = (cellReference: string, value: string) =>
  `<c r="${cellReference}" t="inlineStr"><is><t>${value}</t></is></c>`;

/**
 * Creates a workbook from `sheets`, which maps sheet names to row XML. Style 1 is a date, and style 2 a
 * percentage.
 */
async function createWorkbook(sheets: Record<string, string>) {
  const files = unzipSync(await createXlsxBytes('x', ['x'], []));
  const entries = Object.entries(sheets);
  const replaceInFile = (path: string, pattern: RegExp, replacements: string[]) => {
    files[path] = strToU8(
      strFromU8(files[path]).replace(pattern, (match) => replacements.join('').replaceAll('$&', match)),
    );
  };
  const type = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet';
  replaceInFile(
    'xl/workbook.xml',
    /<sheet .*?>/,
    entries.map(([name], index) => `<sheet name="${name}" sheetId="${index + 1}" r:id="s${index}"/>`),
  );
  replaceInFile(
    'xl/_rels/workbook.xml.rels',
    /<Relationship .*?>/,
    entries.map(
      (_, index) => `<Relationship Id="s${index}" Type="${type}" Target="worksheets/s${index}.xml"/>`,
    ),
  );
  replaceInFile('xl/styles.xml', /<xf fontId="1".*?>/, ['<xf numFmtId="14"/><xf numFmtId="10"/>']);
  entries.forEach(([, rows], index) => {
    files[`xl/worksheets/s${index}.xml`] = strToU8(`<worksheet><sheetData>${rows}</sheetData></worksheet>`);
  });
  return zipSync(files);
}

test('error cells and uncalculated formulas are not read as empty', async () => {
  const cells = [
    '<c r="A4" t="e"><f>1/0</f><v>#DIV/0!</v></c>',
    '<c r="B4"><f>1+1</f><v></v></c>',
    '<c r="C4"><f>0.1+0.2</f><v>0.30000000000000004</v></c>',
    '<c r="D4" s="1"><v>45293</v></c>',
    '<c r="E4" t="b"><v>1</v></c>',
  ];
  const header = [...'ABCDE'].map((letter) => createTextCell(`${letter}3`, letter)).join('');
  const table = await readDataTable(
    await createWorkbook({
      Data: `<row r="1">${createTextCell('A1', 'Title')}</row><row r="3">${header}</row><row r="4">${cells.join('')}</row>`,
    }),
  );
  expect(table.rows).toEqual([
    { line: 4, cells: ['#DIV/0!', '#NOT-CALCULATED', '0.3', '2024-01-02', 'TRUE'] },
  ]);
});

test('a percentage cell is read as displayed', async () => {
  const rows = `<row r="1">${createTextCell('A1', 'Share')}</row><row r="2"><c r="A2" s="2"><v>0.12125</v></c></row>`;
  const table = await readDataTable(await createWorkbook({ Data: rows }));
  expect([getRowCells(table), parseColumnNumbers(table, 0)]).toEqual([[['12.125%']], [0.12125]]);
});

test('the sheet is selected by expected column names or by the sheet option', async () => {
  const createSheetXml = (name: string) =>
    `<row r="1">${createTextCell('A1', name)}</row><row r="2"><c r="A2"><v>1.234</v></c></row>`;
  const bytes = await createWorkbook({
    Blank: '',
    Notes: createSheetXml('Remark'),
    Data: createSheetXml('Heat'),
  });
  const table = await readDataTable(bytes, { isWanted: (name) => name === 'Heat', decimal: 'comma' });
  expect(table).toMatchObject({ sheet: 'Data', sheets: ['Notes', 'Data'] });
  expect(table.notes[0].message).toBe('The sheet "Data" is read, and not "Notes".');
  expect(parseColumnNumbers(table, 0)).toEqual([1.234]);
  expect(getColumnNames(await readDataTable(bytes, { sheet: 'notes' }))).toEqual(['Remark']);
  await expect(readDataTable(bytes, { sheet: 'Other' })).rejects.toThrow('Choose "Notes" or "Data"');
});

test('the decimal mark of text cells is detected from text cells only, and does not affect numeric cells', async () => {
  const table = await readDataTable(
    await createXlsxBytes('Data', ['a'], [['1.520'], ['3.100,25'], ['12,125'], [1.234]]),
  );
  expect(parseColumnNumbers(table, 0)).toEqual([1520, 3100.25, 12.125, 1.234]);
});

test('a written workbook keeps numbers as numbers, and formulas as text', async () => {
  const bytes = await createXlsxBytes(
    'Out',
    ['a', '<b>', 'c'],
    [
      [-3.5, '=cmd()', 'x & "y"'],
      [null, 'é', '_x0041_'],
    ],
  );
  const xml = strFromU8(unzipSync(bytes)[SHEET_PATH]);
  expect(xml).toContain('<c r="A2"><v>-3.5</v></c>');
  expect(xml).not.toContain('<f>');
  expect(xml).toContain('_x005F_x0041_');
  const table = await readDataTable(bytes);
  expect(getColumnNames(table)).toEqual(['a', '<b>', 'c']);
  expect(getRowCells(table)[0]).toEqual(['-3.5', '=cmd()', 'x & "y"']);
});

test('written CSV keeps negative numbers, and formulas as text', () => {
  expect(formatCsvLine([-3, '-3,5', '+4', '=1+1', '@a', '-2+3', '-', 'a"b', null])).toBe(
    `-3,"-3,5",+4,'=1+1,'@a,'-2+3,-,"a""b",\n`,
  );
});
