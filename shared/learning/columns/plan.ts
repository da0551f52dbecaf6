import { getColumnTitle, type DataTable } from '../../data-files/data-table';
import { foldName, suggestName } from '../../language/names';
import { InputError } from '../../problem';
import { formatList } from '../../text/words';
import { createNameAllocator } from '../name-allocator';

export type ColumnType = 'numbers' | 'labels' | 'ordered';

/** How one column of a data file is read. `guessPlan` fills in the fields, and the user may override them. */
export interface ColumnPlan {
  /** Never empty, and never the same as another column's. */
  name: string;
  type: ColumnType;
  used: boolean;
  /** The reason that `guessPlan` excluded the column, such as "it holds dates". */
  doubt?: string;
  /** True if the column is numeric, but has so few distinct values that they are treated as class codes. */
  codes?: boolean;
  /** For `ordered`: the labels, lowest first. */
  order?: string[];
}

/** How to read a table as a data set. `target` is an index into `columns`. */
export interface DatasetPlan {
  columns: ColumnPlan[];
  target: number;
}

/** The maximum number of distinct labels in one column. */
export const MAX_LABELS = 1000;

/** Returns a unique name for each column. Duplicates get a numeric suffix, starting at 2. */
export function getUniqueColumnNames({ columns }: DataTable): string[] {
  const allocateName = createNameAllocator();
  return columns.map((_, index) => allocateName(getColumnTitle(columns, index).replace(/\s+/g, ' ')));
}

/**
 * Returns the index of the column that `nameOrNumber` identifies, by name or else by 1-based number. Throws
 * an `InputError` if there is none.
 */
export function findColumn(columns: readonly { name: string }[], nameOrNumber: string): number {
  const names = columns.map(({ name }) => name);
  const nameIndex = names.findIndex((name) => foldName(name) === foldName(nameOrNumber));
  if (nameIndex >= 0) return nameIndex;
  if (/^[1-9]\d*$/.test(nameOrNumber) && Number(nameOrNumber) <= names.length)
    return Number(nameOrNumber) - 1;
  const suggestion = suggestName(nameOrNumber, names);
  const hint = suggestion ? `Did you mean "${suggestion}"?` : `There are ${formatList(names, 'and', 20)}.`;
  throw new InputError(`There is no column "${nameOrNumber}". ${hint}`);
}
