// Messages between the Batch view and its worker. The rows stay in the worker.
import type { BatchRun, OutputSummary } from '../../../shared/batch/batch-run';
import type { BatchSource } from '../../../shared/batch/batch-source';
import type { ColumnMatch } from '../../../shared/batch/column-matching';
import type { RowFault } from '../../../shared/batch/observations';
import type { ResultColumn } from '../../../shared/batch/result-columns';
import type { RowFilter } from '../../../shared/batch/row-order';
import type { TableHead } from '../../../shared/data-files/data-table';
import type { CellValue } from '../../../shared/data-files/write-csv';
import type { Observed, Variable } from '../../../shared/rule-base';

/** The complete input of a run, so that a restarted worker can repeat it after a crash. */
export interface BatchRequest {
  /** Identifies the run in later calls. */
  id: number;
  text: string;
  source: BatchSource;
  /** Incremented whenever a file is loaded. */
  loadId: number;
}

export interface BatchSummary extends TableHead, Omit<BatchRequest, 'source'> {
  rowCount: number;
  /** Sample cells, indexed by column. */
  sampleCells: string[][];
  variables: Variable[];
  requiredInputs: number[];
  matches: ColumnMatch[];
  /** Absent while a required input has no column. */
  results?: {
    columns: Omit<ResultColumn, 'getCell'>[];
    outputs: OutputSummary[];
    errors: BatchRun['faults'];
  };
}

export type ColumnKey = 'line' | `data ${number}` | `result ${number}`;

/** Selects the run, output, filter and sort order of the grid. */
export interface GridQuery {
  runId: number;
  output: number;
  filter: RowFilter;
  sortColumn: ColumnKey;
  descending: boolean;
}

export interface GridRow {
  line: number;
  cells: string[];
  results: CellValue[];
  /** True if the actual label is known and differs from the concluded one. */
  isMispredicted: boolean;
  error?: RowFault;
  observation?: Observed[];
}

export interface GridPage {
  /** The number of rows that pass the filter. */
  totalRowCount: number;
  firstRow: number;
  rows: GridRow[];
}
