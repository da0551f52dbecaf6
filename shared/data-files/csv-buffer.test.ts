import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { CsvBuffer } from './csv-buffer';
import { formatCsvLine } from './write-csv';

test('CsvBuffer produces the same bytes as formatCsvLine', async () => {
  const cell = fc.oneof(
    fc.string({ unit: fc.constantFrom(...'a1.,;\t\r\n"=-+@ é中😀') }),
    fc.double(),
    fc.integer().map((digits) => digits / 1000),
    fc.integer().map((digits) => digits / 1e9),
    fc.constantFrom(null, 0, 10, 999_999.5, 'x'.repeat(40_000)),
  );
  const rows = fc.array(fc.array(cell, { minLength: 1, maxLength: 4 }), { maxLength: 4 });
  const property = fc.property(rows, fc.constantFrom(',', '\t'), (table, delimiter) => {
    const buffer = new CsvBuffer(delimiter);
    for (const row of table) {
      row.forEach((value) => buffer.addCell(value));
      buffer.endRow();
    }
    expect(String(Buffer.from(buffer.flush()))).toBe(
      table.map((row) => formatCsvLine(row, delimiter)).join(''),
    );
  });
  await fc.assert(property, { seed: 2, numRuns: 400 });
});
