// Encodes a table with its conclusions as a stream of byte chunks.
import { CsvBuffer } from '../data-files/csv-buffer';
import type { DataRow, TableHead } from '../data-files/data-table';
import { parseCellNumber } from '../data-files/numbers';
import type { CellValue } from '../data-files/write-csv';

import type { Model } from '../inference/model';
import { createRowEvaluator } from './cautioned-conclusions';
import type { RowParser } from './observations';
import { createResultColumns } from './result-columns';
import { createNamedRowEvaluator } from './result-json';

export type ResultFormat = 'csv' | 'tsv' | 'xlsx' | 'json';

export interface BatchInput {
  model: Model;
  head: TableHead;
  batches: AsyncIterable<readonly DataRow[]> | Iterable<readonly DataRow[]>;
  parseRow: RowParser;
  /** For JSON: give each conclusion its full trace. */
  includesTrace?: boolean;
  /** Awaited after each chunk, with the number of rows processed so far. */
  onProgress?(rowCount: number): unknown;
}

const MAX_SLICE_ROWS = 4096;
const MAX_SLICE_MS = 50;
/** Cells that a spreadsheet would corrupt as numbers: 007, 45%, or an identifier of more than 15 digits. */
const KEEP_AS_TEXT = /^(0\d|\+|\d{16})|^\d+e\d+$|%$/i;

/**
 * Calls `addRow` for each row, and yields `flushSlice()` after `MAX_SLICE_ROWS` rows or `MAX_SLICE_MS`, so
 * that progress and Ctrl+C stay responsive with slow rows.
 */
async function* processInSlices<Slice>(
  { batches, onProgress }: BatchInput,
  addRow: (row: DataRow) => unknown,
  flushSlice: () => Slice,
): AsyncGenerator<Slice> {
  const addSlice = (rows: readonly DataRow[], firstRow: number): number => {
    const end = Math.min(rows.length, firstRow + MAX_SLICE_ROWS);
    const deadline = Date.now() + MAX_SLICE_MS;
    let rowIndex = firstRow;
    do addRow(rows[rowIndex++]);
    while (rowIndex < end && (rowIndex % 32 !== 0 || Date.now() < deadline));
    return rowIndex;
  };
  let previousRowCount = 0;
  for await (const rows of batches) {
    for (let rowIndex = 0; rowIndex < rows.length;) {
      rowIndex = addSlice(rows, rowIndex);
      yield flushSlice();
      await onProgress?.(previousRowCount + rowIndex);
    }
    previousRowCount += rows.length;
  }
}

async function* generateDelimitedChunks(batch: BatchInput, delimiter: string): AsyncGenerator<Uint8Array> {
  const { model, head, parseRow } = batch;
  const resultColumns = createResultColumns(model.base, head.columns);
  const evaluateRow = createRowEvaluator(model);
  const buffer = new CsvBuffer(delimiter);
  for (const { name } of [...head.columns, ...resultColumns]) buffer.addCell(name);
  buffer.endRow();
  yield buffer.flush();
  const addRow = (row: DataRow): void => {
    const outcome = evaluateRow(parseRow(row));
    for (const cell of row.cells) buffer.addCell(cell);
    for (const column of resultColumns) buffer.addCell(column.getCell(outcome));
    buffer.endRow();
  };
  yield* processInSlices(batch, addRow, () => buffer.flush());
}

function generateJsonChunks(batch: BatchInput): AsyncGenerator<Uint8Array> {
  const encoder = new TextEncoder();
  const lines: string[] = [];
  const evaluateRow = createNamedRowEvaluator(batch.model, batch.includesTrace);
  let rowNumber = 0;
  const addRow = (row: DataRow): void => {
    lines.push(`${JSON.stringify({ row: ++rowNumber, ...evaluateRow(batch.parseRow(row)) })}\n`);
  };
  return processInSlices(batch, addRow, () => encoder.encode(lines.splice(0).join('')));
}

async function* generateWorkbookChunks(batch: BatchInput): AsyncGenerator<Uint8Array> {
  const { generateXlsxChunks } = await import('../data-files/write-xlsx');
  const { model, head, parseRow } = batch;
  const resultColumns = createResultColumns(model.base, head.columns);
  const evaluateRow = createRowEvaluator(model);
  const toTypedCell = (cell: string, columnIndex: number): CellValue => {
    const number = KEEP_AS_TEXT.test(cell) ? NaN : parseCellNumber(cell, head.columns[columnIndex].numbers);
    return Number.isNaN(number) ? cell : number;
  };
  const rows: CellValue[][] = [];
  const addRow = (row: DataRow): void => {
    const outcome = evaluateRow(parseRow(row));
    rows.push([...row.cells.map(toTypedCell), ...resultColumns.map((column) => column.getCell(outcome))]);
  };
  const header = [...head.columns, ...resultColumns].map(({ name }) => name);
  yield* generateXlsxChunks(
    'Conclusions',
    header,
    processInSlices(batch, addRow, () => rows.splice(0)),
  );
}

/** Encodes `batch` in `format` lazily: each row is parsed and evaluated only when its chunk is requested. */
export function generateResultChunks(batch: BatchInput, format: ResultFormat): AsyncGenerator<Uint8Array> {
  if (format === 'json') return generateJsonChunks(batch);
  return format === 'xlsx'
    ? generateWorkbookChunks(batch)
    : generateDelimitedChunks(batch, format === 'tsv' ? '\t' : ',');
}
