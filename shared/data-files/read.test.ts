import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { InputError } from '../problem';
import { openDataStream, readDataTable } from './read';
import { getRowCells, getColumnNames, parseColumnNumbers, readTableFromText } from './testing/tables';
import { formatCsvLine, stripFormulaGuard } from './write-csv';

describe('format variants of one table parse identically', () => {
  test.each(
    Object.entries({
      clean: 'Flow,Heat,Soil\n8.5,41,Loam\n1234.5,-3.25,"Sand, coarse"\n',
      'Windows line ends': 'Flow,Heat,Soil\r\n8.5,41,Loam\r\n1234.5,-3.25,"Sand, coarse"\r\n',
      'old Mac line ends': 'Flow,Heat,Soil\r8.5,41,Loam\r1234.5,-3.25,"Sand, coarse"',
      tabs: 'Flow\tHeat\tSoil\n8.5\t41\tLoam\n1234.5\t-3.25\tSand, coarse\n',
      bars: 'Flow|Heat|Soil\n8.5|41|Loam\n1234.5|-3.25|Sand, coarse\n',
      'decimal commas': 'Flow;Heat;Soil\n8,5;41;Loam\n1.234,5;-3,25;Sand, coarse\n',
      'spaced thousands': 'Flow;Heat;Soil\n8,5;41;Loam\n1\u00A0234,5;−3,25;Sand, coarse\n',
      'thousands commas': 'Flow,Heat,Soil\n8.5,41,Loam\n"1,234.5",-3.25,"Sand, coarse"\n',
      'spaces after commas': 'Flow, Heat, Soil\n8.5, 41, Loam\n1234.5, -3.25, "Sand, coarse" \n',
      'a sep= line': 'sep=;\nFlow;Heat;Soil\n8.5;41;Loam\n1234.5;-3.25;Sand, coarse\n',
      titles: 'Trial, 2024\nPlot 4, north\n\nFlow;Heat;Soil\n8,5;41;Loam\n1234,5;-3,25;Sand, coarse\n',
      'group names': 'Readings,,Site\nFlow,Heat,Soil\n8.5,41,Loam\n1234.5,-3.25,"Sand, coarse"\n',
      'export details': 'Rows,2\nSite,North\n\nFlow,Heat,Soil\n8.5,41,Loam\n1234.5,-3.25,"Sand, coarse"\n',
      'a row of units': 'Flow,Heat,Soil\n(l/s),[°C],\n8.5,41,Loam\n1234.5,-3.25,"Sand, coarse"\n',
      'a commented header': '# Flow,Heat,Soil\n8.5,41,Loam\n1234.5,-3.25,"Sand, coarse"\n',
      'empty rows': '\nFlow,Heat,Soil\n,,\n8.5,41,Loam\n  \n1234.5,-3.25,"Sand, coarse"\n,,\n\n',
      'two sections':
        'North,,\nFlow,Heat,Soil\n8.5,41,Loam\n,,\nSouth,,\nFLOW,Heat,Soil\n1234.5,-3.25,"Sand, coarse"',
      'a code fence': '```csv\nFlow,Heat,Soil\n8.5,41,Loam\n1234.5,-3.25,"Sand, coarse"\n```\n',
      'spare separators': 'Flow,Heat,Soil\n8.5,41,Loam,,\n1234.5,-3.25,"Sand, coarse",\n',
      'aligned columns': 'Flow    Heat   Soil\n  8.5   41     Loam\n1234.5  -3.25  Sand\n'.replace(
        'Sand',
        '"Sand, coarse"',
      ),
      ARFF: "% it's a trial\n@relation t\n@attribute Flow real\n@attribute 'Heat' numeric\n@attribute Soil {Loam, 'Sand, coarse'}\n@DATA\n8.5,41,Loam\n% don't\n1234.5, -3.25, 'Sand, coarse'\n",
    }),
  )('%s', async (_, text) => {
    const table = await readTableFromText(text);
    expect(getColumnNames(table)).toEqual(['Flow', 'Heat', 'Soil']);
    expect(parseColumnNumbers(table, 0)).toEqual([8.5, 1234.5]);
    expect(parseColumnNumbers(table, 1)).toEqual([41, -3.25]);
    expect(table.rows.map((row) => [row.cells[2], row.fault])).toEqual([
      ['Loam', undefined],
      ['Sand, coarse', undefined],
    ]);
  });
});

describe('the header', () => {
  test('is distinguished from a title by the expected column names', async () => {
    const table = await readTableFromText('Site,North\nSoil,Crop\nLoam,Oats\n', {
      isWanted: (name) => name === 'Soil',
    });
    expect([getColumnNames(table), table.headerLine]).toEqual([['Soil', 'Crop'], 2]);
    expect(table.notes).toEqual([{ line: 1, message: expect.stringContaining('starts on line 2') }]);
  });

  test('may leave columns unnamed, or name them by years', async () => {
    expect(getColumnNames(await readTableFromText(',a,\n0,x,late\n1,y,\n'))).toEqual(['', 'a', '']);
    expect(getColumnNames(await readTableFromText('Site,2023,2024\nNorth,1.5,2\n'))).toEqual([
      'Site',
      '2023',
      '2024',
    ]);
  });

  test('is generated if the first row is data', async () => {
    const table = await readTableFromText('5.1,3.5,a\n4.9,3,b\n');
    expect([getColumnNames(table), table.rows.length]).toEqual([['Column 1', 'Column 2', 'Column 3'], 2]);
  });

  test('of a single column is found above decimal commas and below a title', async () => {
    expect(parseColumnNumbers(await readTableFromText('Heat\n1,5\n2,25\n'), 0)).toEqual([1.5, 2.25]);
    expect(getRowCells(await readTableFromText('Heat\n1\n""\n\n2\n'))).toEqual([['1'], ['?'], ['2']]);
    expect(getColumnNames(await readTableFromText(`Trial\nA,B\n${'20,35\n'.repeat(9)}`))).toEqual(['A', 'B']);
    expect(getColumnNames(await readTableFromText('Trial\n\nHeat\n1\n2\n'))).toEqual(['Heat']);
  });
});

describe('an invalid row', () => {
  const readRowFaults = async (text: string) =>
    (await readTableFromText(text)).rows.map((row) => [row.line, row.fault]);

  test('with too few or too many cells is retained with a fault', async () => {
    const text = 'a,b,c\n1,2,3\n1,2\n1,2,5,3\n4,5,6\n';
    expect(await readRowFaults(text)).toEqual([
      [2, undefined],
      [3, expect.stringContaining('2 cells, and the header has 3')],
      [4, expect.stringContaining('needs quotes')],
      [5, undefined],
    ]);
    expect(getRowCells(await readTableFromText(text))[2]).toEqual(['1', '2', '5,3']);
  });

  test('is detected when an unquoted comma shifts an empty cell past the last column', async () => {
    const faults = await readRowFaults('a,b,note\n1,2,\n1,234,2,\n3,4,\n');
    expect(faults.filter(([, fault]) => fault)).toEqual([[3, expect.stringContaining('needs quotes')]]);
  });

  test('is not reported when only a mostly empty trailing column is omitted', async () => {
    const table = await readTableFromText('a,b,note\n1,2\n3,4,late\n5,6\n');
    expect(table.rows[0]).toEqual({ cells: ['1', '2', ''], line: 2, written: 2 });
  });

  test('of totals is detected by its sum, not by its name alone', async () => {
    expect(await readRowFaults('damage,cost\nSome,2\nNone,1.5\nTotal,9\nTotal,3.5\n')).toEqual([
      [2, undefined],
      [3, undefined],
      [4, undefined],
      [5, expect.stringContaining('adds up those above')],
    ]);
  });

  test('with an unclosed quote does not affect the following rows', async () => {
    expect(await readRowFaults('a,b\n1,"x\n2,y\n3,"two\nlines"\n4,"Big" field\n5,"z\n')).toEqual([
      [2, expect.stringContaining('never closed')],
      [3, undefined],
      [4, undefined],
      [6, undefined],
      [7, expect.stringContaining('never closed')],
    ]);
  });
});

describe('KEEL and ARFF', () => {
  test('declare types, labels and roles', async () => {
    const { columns, rows } = await readTableFromText(
      '@relation t\n@attribute A real[0, 2]\n@attribute Class{p,n}\n@inputs A\n@outputs class\n@data\n<null>, p\n',
    );
    expect(columns).toMatchObject([
      { name: 'A', type: 'numbers', role: 'input' },
      { name: 'Class', type: 'labels', labels: ['p', 'n'], role: 'output' },
    ]);
    expect(rows).toEqual([{ cells: ['?', 'p'], line: 7 }]);
  });

  test('expand sparse rows', async () => {
    const header = '@relation t\n@attribute a real\n@attribute b {no, yes}\n@attribute c string\n@data\n';
    expect(getRowCells(await readTableFromText(`${header}{0 2.5, 2 'x, y'}\n{1 yes}\n`))).toEqual([
      ['2.5', 'no', 'x, y'],
      ['0', 'yes', '0'],
    ]);
  });
});

test.each([
  ['nothing', '', 'empty'],
  ['blank lines', '\n , \n', 'empty'],
  ['binary', '\x00\x01\x02\x03\x00\x00\x04', 'not a table'],
  ['an old workbook', '\xD0\xCF\x11\xE0\xA1\xB1', 'old .xls'],
  ['another zip', 'PK\x03\x04invalid', 'not an Excel workbook'],
  ['ARFF with no rows', '@relation t\n@attribute a real\n', 'no @data'],
])('%s is rejected with the cause', async (_, text, cause) => {
  await expect(readDataTable(Buffer.from(text, 'latin1'))).rejects.toThrow(cause);
});

describe('seeded properties', () => {
  const propertyOptions = { seed: 5, numRuns: 120 };
  const cell = fc
    .array(fc.constantFrom('a', 'é', '中', '😀', '1', ',', ';', '"', '\n', '=', '-', ' '), { maxLength: 6 })
    .map((parts) => parts.join('').trim());
  const encodings = [
    (text: string) => Buffer.from(text),
    (text: string) => Buffer.from(`\uFEFF${text}`),
    (text: string) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
    (text: string) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16(),
  ];

  test('written CSV round-trips in every encoding and for any chunk boundaries', async () => {
    const property = fc.asyncProperty(
      fc.array(fc.tuple(fc.nat().map(String), cell, cell), { maxLength: 5 }),
      fc.constantFrom(...encodings),
      fc.integer({ min: 5, max: 60 }),
      async (rows, encode, chunkSize) => {
        const text = [['id', 'x', 'y'], ...rows].map((row) => formatCsvLine(row)).join('');
        const bytes = encode(text.replaceAll('\n', '\r\n'));
        const chunks = [];
        for (let offset = 0; offset < bytes.length; offset += chunkSize)
          chunks.push(bytes.subarray(offset, offset + chunkSize));
        const parsedRows = (await Array.fromAsync((await openDataStream(chunks)).batches)).flat();
        expect(parsedRows.map((row) => row.cells.map(stripFormulaGuard))).toEqual(rows);
      },
    );
    await fc.assert(property, propertyOptions);
  });

  test('a long file preserves line numbers and a Windows-1252 character near its end', async () => {
    const text = `id,note\n${'1,"two\nlines"\n'.repeat(40_000)}2,café\n`;
    const { rows } = await readDataTable(Buffer.from(text, 'latin1'));
    expect(rows.filter((row) => row.cells[1] === 'two\nlines')).toHaveLength(40_000);
    expect(rows.at(-1)).toEqual({ cells: ['2', 'café'], line: 80_002 });
  });

  test('random input produces a rectangular table or an InputError', async () => {
    const fragments = fc.constantFrom(
      ...[...',;\t|"\'\n\n\r {}%\\#?a1.-\0'],
      ...[
        'sep=',
        '@relation r\n',
        '@attribute ',
        '@attribute a real\n',
        '@data\n',
        '@inputs ',
        '1,234',
        '```',
      ],
    );
    const property = fc.asyncProperty(
      fc.constantFrom('', '@relation r\n', '@attribute a real\n@data\n', 'a,b\n'),
      fc.array(fragments, { maxLength: 40, size: 'max' }),
      async (prefix, parts) => {
        const table = await readTableFromText(prefix + parts.join('')).catch((error) => {
          expect(error).toBeInstanceOf(InputError);
        });
        for (const row of table?.rows ?? []) expect(row.cells).toHaveLength(table!.columns.length);
      },
    );
    await fc.assert(property, { ...propertyOptions, numRuns: 600 });
  });
});
