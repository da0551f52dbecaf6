// The rows of a finished run for the grid: filtered, sorted, and formatted one page at a time.
import type { BatchRun } from '../../../shared/batch/batch-run';
import { createRowEvaluator } from '../../../shared/batch/cautioned-conclusions';
import { isFault } from '../../../shared/batch/observations';
import { createResultColumns, type ResultColumn } from '../../../shared/batch/result-columns';

import { createRowPredicate, sortRowIndices, computeSortKeys } from '../../../shared/batch/row-order';
import type { GridQuery, ColumnKey, GridPage, GridRow } from './batch-api';

/**
 * Returns a function that calls `compute` only when the JSON form of `key` differs from that of the previous
 * call.
 */
function createSingleEntryCache<Value>(): (key: unknown, compute: () => Value) => Value {
  let cachedEntry: { key: string; value: Value } | undefined;
  return (key, compute) => {
    if (cachedEntry?.key !== JSON.stringify(key))
      cachedEntry = { key: JSON.stringify(key), value: compute() };
    return cachedEntry.value;
  };
}

export class GridDataSource {
  readonly columns: ResultColumn[];
  private readonly evaluateRow: ReturnType<typeof createRowEvaluator>;
  private readonly sortKeyCache = createSingleEntryCache<Float64Array>();
  private readonly sortedRowsCache = createSingleEntryCache<Uint32Array>();
  private readonly filteredRowsCache = createSingleEntryCache<Uint32Array>();

  constructor(private readonly run: BatchRun) {
    this.columns = createResultColumns(run.model.base, run.table.columns);
    this.evaluateRow = createRowEvaluator(run.model);
  }

  getPage(query: GridQuery, firstRow: number, rowCount: number): GridPage {
    const { run } = this;
    const { output, filter, sortColumn, descending } = query;
    const results = this.getOutputResults(output);
    const rowIndices = this.filteredRowsCache(query, () =>
      this.sortedRowsCache([sortColumn, descending], () =>
        this.computeRowOrder(sortColumn, descending),
      ).filter(createRowPredicate(run, results, filter)),
    );
    const isMispredicted = createRowPredicate(run, results, 'wrong');
    const hasLabels = run.model.base.variables[output].scale !== 'numeric';
    const rows = [...rowIndices.subarray(firstRow, firstRow + rowCount)].map((rowIndex): GridRow => {
      const { line, cells } = run.table.rows[rowIndex];
      const parsedRow = run.parseRow(run.table.rows[rowIndex]);
      const outcome = this.evaluateRow(parsedRow);
      return {
        line,
        cells,
        results: this.columns.map((column) => column.getCell(outcome)),
        isMispredicted: hasLabels && isMispredicted(rowIndex),
        ...(isFault(parsedRow) ? { error: parsedRow } : { observation: parsedRow }),
      };
    });
    return { totalRowCount: rowIndices.length, firstRow, rows };
  }

  private getOutputResults(output: number): BatchRun['results'][number] {
    return this.run.results[this.run.results.findIndex((results) => results.output === output)];
  }

  private computeRowOrder(sortColumn: ColumnKey, descending: boolean): Uint32Array {
    if (sortColumn !== 'line')
      return sortRowIndices(
        this.sortKeyCache(sortColumn, () => this.computeColumnKeys(sortColumn)),
        descending,
      );
    const { length } = this.run.table.rows;
    return new Uint32Array(length).map((_, rowIndex) => (descending ? length - 1 - rowIndex : rowIndex));
  }

  private computeColumnKeys(sortColumn: ColumnKey): Float64Array {
    const { model, table, parseRow } = this.run;
    const [kind, indexText] = sortColumn.split(' ');
    const columnIndex = Number(indexText);
    if (kind === 'data') {
      return computeSortKeys(
        table.rows.length,
        (rowIndex) => table.rows[rowIndex].cells[columnIndex],
        table.columns[columnIndex].numbers,
      );
    }
    const { output, field, getCell } = this.columns[columnIndex];
    const { values, statuses, intervalWidths, cautionFlags } = this.getOutputResults(output);
    if (field === 'value') return values;
    if (field === 'status') return Float64Array.from(statuses);
    if (field === 'low' || field === 'alternatives') return Float64Array.from(intervalWidths);
    if (field === 'cautions')
      return Float64Array.from(
        cautionFlags.weak,
        (flag, rowIndex) => 2 * flag + cautionFlags['equal-weights'][rowIndex] || NaN,
      );
    // Rules and notes are not stored, because repeating inference is cheaper than holding them for a million
    // rows.
    return computeSortKeys(table.rows.length, (rowIndex) => {
      const parsedRow = parseRow(table.rows[rowIndex]);
      return getCell(isFault(parsedRow) ? parsedRow : model.conclude(parsedRow));
    });
  }
}
