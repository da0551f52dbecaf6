// Reads CSV, TSV, xlsx, KEEL, ARFF and pasted cells, as a stream or collected into a table.
import { InputError } from '../problem';
import { formatCount, groupDigits, formatList } from '../text/words';
import { splitIntoChunks, type ByteChunks } from './bytes';
import { SAMPLE_ROWS, type DataOptions, type DataRow, type DataStream, type DataTable } from './data-table';
import { findHeader, type Header } from './header';
import { detectNumberStyles } from './number-styles';
import { RowNormalizer } from './row-normalizer';
import { openRowSource, takeUntil, type RowSource } from './row-sources';

const MAX_COLUMNS = 20_000;
const MAX_TABLE_ROWS = 5_000_000;
const MAX_TABLE_CELLS = 30_000_000;
const MAX_TABLE_CHARACTERS = 500_000_000;

function resolveHeader(
  { declaredHeader }: RowSource,
  sample: readonly DataRow[],
  options: DataOptions,
): Header {
  if (declaredHeader) {
    return {
      names: declaredHeader.attributes.map(({ name }) => name),
      line: declaredHeader.line,
      firstRow: 0,
      notes: [],
    };
  }
  if (sample.length > 0) return findHeader(sample, options);
  throw new InputError(
    'This file is empty. It needs a row of column names, then a row for each observation.',
    1,
  );
}

/** Reads enough of `chunks` to determine the columns. The rest is read lazily as `batches` is iterated. */
export async function openDataStream(chunks: ByteChunks, options: DataOptions = {}): Promise<DataStream> {
  const source = await openRowSource(chunks, options);
  let rowCount = 0;
  const initialRows = (
    await takeUntil(source.batches, (rows) => (rowCount += rows.length) > SAMPLE_ROWS)
  ).flat();
  const { names, line, firstRow, notes } = resolveHeader(source, initialRows, options);
  if (names.length > MAX_COLUMNS) {
    throw new InputError(
      `A table may have ${groupDigits(MAX_COLUMNS)} columns. Remove those not needed.`,
      line,
    );
  }
  const normalizer = new RowNormalizer(names, source.delimiter, initialRows.slice(firstRow, SAMPLE_ROWS));
  const sample = normalizer.normalizeRows(initialRows.slice(firstRow, SAMPLE_ROWS), rowCount <= SAMPLE_ROWS);
  const detection = detectNumberStyles(sample, names.length, source.pointPrior, options.decimal);

  async function* readBatches(): AsyncGenerator<DataRow[]> {
    yield sample;
    yield normalizer.normalizeRows(initialRows.splice(0).slice(SAMPLE_ROWS), false);
    for await (const rows of source.batches) yield normalizer.normalizeRows(rows, false);
    yield normalizer.normalizeRows([], true);
  }
  return {
    columns: names.map((name, columnIndex) => ({
      ...source.declaredHeader?.attributes[columnIndex],
      name,
      numbers: detection.styles[columnIndex],
    })),
    headerLine: line,
    notes: [...source.notes, ...notes, ...detection.notes],
    sheet: source.sheet,
    sheets: source.sheets,
    batches: readBatches(),
  };
}

function createTableTooLargeError(): InputError {
  const limits = formatList([
    formatCount(MAX_TABLE_ROWS, 'row'),
    formatCount(MAX_TABLE_CELLS, 'cell'),
    formatCount(MAX_TABLE_CHARACTERS, 'character'),
  ]);
  return new InputError(
    `A table is held whole only up to ${limits}. Split the file; lacuna infer takes any size.`,
  );
}

/** Reads all of `stream` into memory. Throws an `InputError` above the row, cell or character limit. */
export async function collectTable(stream: DataStream): Promise<DataTable> {
  const { columns, headerLine, notes, sheet, sheets } = stream;
  const rows: DataRow[] = [];
  let characterCount = 0;
  for await (const batch of stream.batches) {
    for (const row of batch) {
      rows.push(row);
      for (const cell of row.cells) characterCount += cell.length;
    }
    const cellCount = rows.length * columns.length;
    if (rows.length > MAX_TABLE_ROWS || cellCount > MAX_TABLE_CELLS || characterCount > MAX_TABLE_CHARACTERS)
      throw createTableTooLargeError();
  }
  return { columns, headerLine, notes, sheet, sheets, rows };
}

/**
 * Detects the format from the content. Throws an `InputError` only if `bytes` cannot be read as a table at
 * all; an invalid row has a `fault` instead.
 */
export async function readDataTable(bytes: Uint8Array, options: DataOptions = {}): Promise<DataTable> {
  return collectTable(await openDataStream(splitIntoChunks(bytes), options));
}
