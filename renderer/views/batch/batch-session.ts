// The worker's side of the Batch view.
import { BatchRun } from '../../../shared/batch/batch-run';
import { matchSourceColumns, readBatchSource } from '../../../shared/batch/batch-source';
import { createRowParser, getRequiredInputs, findUnmatchedInputs } from '../../../shared/batch/observations';
import { generateResultChunks, type ResultFormat } from '../../../shared/batch/result-file';
import { collectBytes, concatBytes } from '../../../shared/data-files/bytes';
import type { DataRow, DataTable } from '../../../shared/data-files/data-table';
import type { Model } from '../../../shared/inference/model';
import { formatCount } from '../../../shared/text/words';
import { prefixLineNumber } from '../../data/prefix-line-number';
import { getCachedModel } from '../../engine/model-cache';
import type { ProgressCallback } from '../../engine/progress';
import { GridDataSource } from './grid-data-source';
import type { GridQuery, BatchRequest, BatchSummary, GridPage } from './batch-api';

type Checkpoint = (fraction: number, note: string) => Promise<void>;

const TIME_SLICE_MS = 60;
const ROWS_PER_CHECKPOINT = 32;
/** An error on line 1 is reported without its line number. */
const MIN_REPORTED_LINE = 2;
/** Without a byte order mark, Excel decodes UTF-8 with the system code page. */
const BYTE_ORDER_MARK = new TextEncoder().encode('\uFEFF');

/**
 * Returns a checkpoint for long work. At most once per `TIME_SLICE_MS` it reports progress and yields to the
 * event loop, so that page requests are served. It then throws if `isCurrent` returns false.
 */
function createCheckpoint(
  reportProgress: ProgressCallback,
  isCurrent: () => boolean = () => true,
): Checkpoint {
  let deadline = performance.now() + TIME_SLICE_MS;
  return async (fraction, note) => {
    if (performance.now() < deadline) return;
    reportProgress(fraction, note);
    await new Promise((resolve) => setTimeout(resolve));
    if (!isCurrent()) throw new Error('The calculation was stopped.');
    deadline = performance.now() + TIME_SLICE_MS;
  };
}

/**
 * Returns the first 20 cells of a column, plus the longest of the first 200, which determines the column
 * width.
 */
function getSampleCells(rows: readonly DataRow[], columnIndex: number): string[] {
  const cells = rows.slice(0, 200).map((row) => row.cells[columnIndex].slice(0, 60));
  return [...cells.slice(0, 20), ...cells.sort((a, b) => b.length - a.length).slice(0, 1)];
}

export class BatchSession {
  private cachedTable?: { cacheKey: string; table: DataTable };
  private finishedRun?: { id: number; dataSource: GridDataSource };
  private latestRunId = 0;

  /** Cancels the current run. Unlike terminating the worker, this retains the cached table. */
  cancelRun(): void {
    this.latestRunId++;
  }

  /** Cancels the current run, and releases the cached table and results. */
  reset(): void {
    this.cancelRun();
    this.cachedTable = this.finishedRun = undefined;
  }

  private async loadTable(
    model: Model,
    { source, loadId }: BatchRequest,
    checkpoint: Checkpoint,
  ): Promise<DataTable> {
    const cacheKey = JSON.stringify([
      loadId,
      source.decimal,
      source.sheet,
      model.base.variables.map(({ name }) => name),
    ]);
    if (this.cachedTable?.cacheKey === cacheKey) return this.cachedTable.table;
    this.cachedTable = undefined;
    const table = await readBatchSource(model.base, source, (fraction) =>
      checkpoint(fraction, 'Reading the file'),
    );
    this.cachedTable = { cacheKey, table };
    return table;
  }

  /**
   * Reads the source and runs inference on every row. The summary has no `results` if a required input has no
   * column.
   */
  async run(request: BatchRequest, reportProgress: ProgressCallback): Promise<BatchSummary> {
    const runId = ++this.latestRunId;
    const checkpoint = createCheckpoint(reportProgress, () => runId === this.latestRunId);
    const { text, loadId, source } = request;
    const model = getCachedModel(text);
    const table = await this.loadTable(model, request, checkpoint).catch((error: unknown) => {
      throw prefixLineNumber(error, MIN_REPORTED_LINE);
    });
    const { rows, ...head } = table;
    const matches = matchSourceColumns(model.base, table, source);
    const summary: BatchSummary = {
      ...head,
      id: request.id,
      text,
      loadId,
      rowCount: rows.length,
      sampleCells: head.columns.map((_, columnIndex) => getSampleCells(rows, columnIndex)),
      variables: model.base.variables,
      requiredInputs: getRequiredInputs(model),
      matches,
    };
    if (findUnmatchedInputs(model, matches).length > 0) return summary;

    const run = new BatchRun(model, table, matches);
    const note = `Concluding for ${formatCount(rows.length, 'row')}`;
    while (run.processedRowCount < rows.length) {
      run.processRows(ROWS_PER_CHECKPOINT);
      await checkpoint(run.processedRowCount / rows.length, note);
    }
    const outputs = run.summariseOutputs();
    const dataSource = new GridDataSource(run);
    this.finishedRun = { id: summary.id, dataSource };
    const columns = dataSource.columns.map(({ name, output, field }) => ({ name, output, field }));
    return { ...summary, results: { columns, outputs, errors: run.faults } };
  }

  /** Returns `undefined` if this worker does not hold the run `query.runId`. */
  getPage(query: GridQuery, firstRow: number, rowCount: number): GridPage | undefined {
    return this.finishedRun?.id === query.runId
      ? this.finishedRun.dataSource.getPage(query, firstRow, rowCount)
      : undefined;
  }

  /** Encodes every row with its conclusions in file order, regardless of the grid's filter and sort order. */
  async exportResults(
    request: BatchRequest,
    format: ResultFormat,
    reportProgress: ProgressCallback,
  ): Promise<Uint8Array> {
    const checkpoint = createCheckpoint(reportProgress);
    const model = getCachedModel(request.text);
    const table = await this.loadTable(model, request, checkpoint);
    const parseRow = createRowParser(model, table, matchSourceColumns(model.base, table, request.source));
    const onProgress = (rowCount: number): Promise<void> =>
      checkpoint(rowCount / table.rows.length, 'Writing the file');
    const chunks = generateResultChunks(
      { model, head: table, batches: [table.rows], parseRow, onProgress },
      format,
    );
    const bytes = await collectBytes(chunks);
    return format === 'csv' ? concatBytes([BYTE_ORDER_MARK, bytes]) : bytes;
  }
}
