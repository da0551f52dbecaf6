// The format-independent representation of a parsed data file.
import { isUnknownMarker } from '../language/check/observed-value';

export const DATA_EXTENSIONS = ['csv', 'tsv', 'txt', 'xlsx', 'dat', 'arff'];

/** The header and the decimal mark are detected from this many rows, regardless of chunk boundaries. */
export const SAMPLE_ROWS = 1000;

export const DECIMAL_MARKS = ['point', 'comma'] as const;
export type DecimalMark = (typeof DECIMAL_MARKS)[number];

/** The role of each mark in an ambiguous number such as 1.234 or 1,234. */
export type NumberStyle = Record<DecimalMark, 'decimal' | 'thousands' | 'unclear'>;

export interface DataColumn {
  /** Trimmed. Empty where the header leaves the column unnamed. */
  name: string;
  numbers: NumberStyle;
  /** `type`, `labels` and `role` are set only if a KEEL or ARFF header declares them. */
  type?: 'numbers' | 'labels' | 'text';
  labels?: string[];
  role?: 'input' | 'output';
}

export interface DataRow {
  /** Trimmed text, exactly one cell for each column. */
  cells: string[];
  /** The 1-based line, or worksheet row, on which the row starts. */
  line: number;
  /** An error message, if the row is invalid: for example, its cells may be in the wrong columns. */
  fault?: string;
  /** The original cell count, if the row was padded with empty cells. */
  written?: number;
}

/** Describes content that the reader skipped, or an assumption that it made. */
export interface DataNote {
  message: string;
  line?: number;
}

export interface TableHead {
  columns: DataColumn[];
  headerLine: number;
  notes: DataNote[];
  /** For a workbook: the names of the non-empty sheets, and of the sheet that was read. */
  sheets?: string[];
  sheet?: string;
}

export interface DataTable extends TableHead {
  rows: DataRow[];
}

export interface DataStream extends TableHead {
  batches: AsyncIterable<DataRow[]>;
}

export interface DataOptions {
  /** The decimal mark, which disambiguates 1,234 and 1.234. */
  decimal?: DecimalMark;
  sheet?: string;
  /**
   * Returns true if the caller expects a column called `name`. Used to detect the header row and select the
   * sheet.
   */
  isWanted?: (name: string) => boolean;
}

/** Returns the column's name, or "Column N" if it is unnamed, for messages and menus. */
export function getColumnTitle(columns: readonly DataColumn[], index: number): string {
  return columns[index].name || `Column ${index + 1}`;
}

export function getColumnTitles(columns: readonly DataColumn[]): string[] {
  return columns.map((_, index) => getColumnTitle(columns, index));
}

export const isMissing = isUnknownMarker;
