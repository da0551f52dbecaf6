// Lagged and differenced columns, for time-series data.
import { NameIndex, suggestName } from '../language/names';
import { InputError } from '../problem';
import { formatCount } from '../text/words';
import { getRowCount, selectRows } from './dataset';
import type { DatasetColumn, Dataset } from './learner';

/** The value of `column` `lag` rows earlier or, with `difference`, its first difference at that row. */
export interface Derivation {
  column: string;
  lag: number;
  difference: boolean;
}

/** Parses `NAME` or `NAME:LAG`, such as `CO2:2`. The lag defaults to 1, or to 0 with `difference`. */
export function parseDerivation(text: string, difference: boolean): Derivation {
  const [, column, lag] = /^(.*?)(?::\s*(\d+))?$/s.exec(text.trim()) ?? [];
  return { column: column.trim(), lag: lag === undefined ? Number(!difference) : Number(lag), difference };
}

export function getDerivedColumnName({ column, lag, difference }: Derivation): string {
  return `${column}${difference ? ' change' : ''}${lag > 0 ? ` lag ${lag}` : ''}`;
}

/** Returns the number of leading rows that have too little history for `derivations`. */
export function countDroppedRows(derivations: readonly Derivation[]): number {
  return Math.max(0, ...derivations.map(({ lag, difference }) => lag + Number(difference)));
}

/**
 * Returns the column that a derivation reads. Throws an `InputError` if the derivation is invalid or would
 * leak the target.
 */
function resolveSourceColumn(
  { inputs, target }: Dataset,
  { column, lag, difference }: Derivation,
): DatasetColumn {
  const columns = [...inputs, target];
  const source = columns[new NameIndex(columns).find(column) ?? -1];
  if (!source) {
    const suggestion = suggestName(
      column,
      columns.map(({ name }) => name),
    );
    throw new InputError(
      `There is no column "${column}" to look back in. ${suggestion ? `Did you mean ${suggestion}?` : 'Check the name, and that the column is in use.'}`,
    );
  }
  if (!Number.isInteger(lag) || lag < (difference ? 0 : 1)) {
    throw new InputError(
      `${source.name} can't be taken ${lag} rows back. Give a whole number from ${difference ? 0 : 1} up.`,
    );
  }
  if (source === target && lag === 0) {
    throw new InputError(
      `The latest change in ${source.name} would give away what is to be predicted. Take it 1 row back or more.`,
    );
  }
  if (difference && source.scale !== 'numeric') {
    throw new InputError(
      `${source.name} holds labels, which have no difference. Take an earlier value instead.`,
    );
  }
  return source;
}

/** Adds an input for each of `derivations`, and drops the leading rows that have too little history. */
export function deriveColumns(dataset: Dataset, derivations: readonly Derivation[]): Dataset {
  if (derivations.length === 0) return dataset;
  const existingNames = new NameIndex([...dataset.inputs, dataset.target]);
  const derivedNames = new NameIndex();
  const derivedColumns = derivations.flatMap((derivation): DatasetColumn[] => {
    const source = resolveSourceColumn(dataset, derivation);
    const name = getDerivedColumnName({ ...derivation, column: source.name });
    if (existingNames.find(name) !== undefined)
      throw new InputError(`There is a column "${name}" already. Rename it or leave it out.`);
    if (!derivedNames.add(name, 0)) return [];
    const getLaggedValue = (row: number): number => source.values[row - derivation.lag] ?? NaN;
    // Rounding removes the floating-point error of the subtraction, as in 53.6 − 53.8 = −0.19999999999999574.
    const getDifference = (row: number): number =>
      Number((getLaggedValue(row) - getLaggedValue(row - 1)).toPrecision(12));
    return [
      {
        ...source,
        name,
        values: source.values.map((_, row) => (derivation.difference ? getDifference : getLaggedValue)(row)),
      },
    ];
  });
  const [rowCount, droppedRowCount] = [getRowCount(dataset), countDroppedRows(derivations)];
  if (droppedRowCount >= rowCount) {
    throw new InputError(
      `Looking ${formatCount(droppedRowCount, 'row')} back leaves none of the ${formatCount(rowCount, 'row')}. Use a shorter lag.`,
    );
  }
  const retainedRows = Array.from({ length: rowCount - droppedRowCount }, (_, row) => droppedRowCount + row);
  return selectRows({ ...dataset, inputs: [...dataset.inputs, ...derivedColumns] }, retainedRows);
}
