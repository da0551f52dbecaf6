import type { DataOptions, DataTable } from '../data-table';
import { parseCellNumber } from '../numbers';
import { readDataTable } from '../read';

export const readTableFromText = (text: string, options?: DataOptions) =>
  readDataTable(Buffer.from(text), options);

export const getColumnNames = (table: DataTable) => table.columns.map((column) => column.name);

export const getRowCells = (table: DataTable) => table.rows.map((row) => row.cells);

export const parseColumnNumbers = (table: DataTable, columnIndex: number) =>
  table.rows.map((row) => parseCellNumber(row.cells[columnIndex], table.columns[columnIndex].numbers));
