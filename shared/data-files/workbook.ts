import { strFromU8, strToU8, unzipSync, zipSync, type Unzipped } from 'fflate';
import readXlsxFile from 'read-excel-file/universal';
import { InputError } from '../problem';
import { formatList } from '../text/words';
import { SAMPLE_ROWS, type DataOptions, type DataRow, type DecimalMark } from './data-table';
import { countExpectedNames } from './header';
import { detectNumberStyles } from './number-styles';
import { isAmbiguousNumber, parseCellNumber } from './numbers';
import { trimAndDropEmptyRows } from './row-normalizer';
import { formatSpreadsheetNumber, convertErrorCellsToText, convertPercentagesToText } from './sheet-xml';

interface Worksheet {
  name: string;
  rows: DataRow[];
}

/** Less than the maximum string length in JavaScript. */
const MAX_UNPACKED_BYTES = 500_000_000;

function unzipXmlParts(bytes: Uint8Array): Unzipped {
  let unpackedBytes = 0;
  return unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (!/\.(xml|rels)$/i.test(name)) return false;
      unpackedBytes += originalSize;
      if (unpackedBytes <= MAX_UNPACKED_BYTES) return true;
      throw new InputError('This workbook unpacks to more than 500 MB. Save the sheet as CSV.');
    },
  });
}

function formatCellValue(value: unknown): string {
  if (value instanceof Date) {
    if (Number.isNaN(value.getTime())) return '#DATE';
    const roundedDate = new Date(Math.round(value.getTime() / 1000) * 1000);
    return roundedDate.toISOString().slice(0, -5).replace('T', ' ').replace(' 00:00:00', '');
  }
  if (typeof value === 'boolean') return value ? 'TRUE' : 'FALSE';
  if (typeof value === 'number') return formatSpreadsheetNumber(value);
  return String(value ?? '');
}

/**
 * Numbers stored as text use their author's locale, so ambiguous ones are resolved from the text cells alone.
 */
function toDataRows(data: readonly unknown[][], decimal?: DecimalMark): DataRow[] {
  const textRows = data
    .slice(0, SAMPLE_ROWS)
    .map((cells, line) => ({ line, cells: cells.map((cell) => (typeof cell === 'string' ? cell : '')) }));
  const { styles } = detectNumberStyles(textRows, data[0]?.length ?? 0, 'default', decimal);
  const resolveCellText = (cell: unknown, columnIndex: number): string => {
    if (typeof cell !== 'string' || !isAmbiguousNumber(cell)) return formatCellValue(cell);
    const number = parseCellNumber(cell, styles[columnIndex]);
    return Number.isNaN(number) || number === Number(cell) ? cell : String(number);
  };
  return trimAndDropEmptyRows(
    data.map((cells, rowIndex) => ({ cells: cells.map(resolveCellText), line: rowIndex + 1 })),
  );
}

/** Returns the non-empty sheets. */
export async function readWorkbook(bytes: Uint8Array, decimal?: DecimalMark): Promise<Worksheet[]> {
  try {
    const files = unzipXmlParts(bytes);
    const styles = strFromU8(files['xl/styles.xml'] ?? new Uint8Array());
    for (const name of Object.keys(files).filter((path) => path.includes('worksheets/'))) {
      files[name] = strToU8(
        convertPercentagesToText(convertErrorCellsToText(strFromU8(files[name])), styles),
      );
    }
    // Rezip without compression, so that the library starts no worker, which the content security policy
    // forbids.
    const sheets = await readXlsxFile(zipSync(files, { level: 0 }));
    return sheets
      .map(({ sheet, data }) => ({ name: sheet, rows: toDataRows(data, decimal) }))
      .filter((sheet) => sheet.rows.length > 0);
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError('This is not an Excel workbook that can be read. Save it again as .xlsx or CSV.');
  }
}

/**
 * Returns the sheet named by `options.sheet`; or else the first with the most expected column names; or else
 * the first that contains a table.
 */
export function selectSheet(sheets: readonly Worksheet[], options: DataOptions): Worksheet {
  if (options.sheet !== undefined) {
    const requestedName = options.sheet.trim().toLowerCase();
    const namedSheet = sheets.find((sheet) => sheet.name.trim().toLowerCase() === requestedName);
    if (namedSheet) return namedSheet;
    const names = formatList(
      sheets.map((sheet) => `"${sheet.name}"`),
      'or',
      12,
    );
    throw new InputError(`No sheet with data is called "${options.sheet}". Choose ${names}.`);
  }
  const scores = sheets.map(({ rows }) => {
    const topRows = rows.slice(0, 60);
    const isTable = topRows.filter((row) => row.cells.filter(Boolean).length > 1).length > 1;
    return Math.max(...topRows.map((row) => countExpectedNames(row, options))) + (isTable ? 0.5 : 0);
  });
  return sheets[scores.indexOf(Math.max(...scores))];
}
