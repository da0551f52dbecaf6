// Classifies the columns of a spreadsheet of rules.
import { NameIndex } from '../../language/names';
import { InputError } from '../../problem';
import type { Variable } from '../../rule-base';
import type { DataTable } from '../../data-files/data-table';
import { parseCellNumber } from '../../data-files/numbers';
import type { ConversionNotes } from '../conversion-notes';

/**
 * `if` holds conditions that fit no input's column, and `definitions` holds the statements that are not
 * rules.
 */
export type SpecialColumnKind = 'rule' | 'if' | 'with' | 'priority' | 'because' | 'definitions';

export interface VariableColumn {
  columnIndex: number;
  name: string;
  role: Variable['role'];
}

export interface SheetColumns {
  variables: VariableColumn[];
  specialColumns: Partial<Record<SpecialColumnKind, number>>;
}

const DEFINITIONS_HEADING = /^definitions?$/i;
const ROLE_PREFIX_PATTERN = /^(?:(if|when|input)|(then|output))(?:\s*:\s*|\s+)(?=\S)(?!\d+$)/i;

const SPECIAL_HEADINGS: [SpecialColumnKind, RegExp][] = [
  ['rule', /^(?:#|no\.?|nr\.?|id|name|rules?|rule[ _]?(?:#|no\.?|id|name|number))$/i],
  ['if', /^if$/i],
  ['with', /^(?:with|(?:rule )?weight)$/i],
  ['priority', /^(?:rule )?priority$/i],
  ['because', /^(?:because|comments?|notes?|remarks?|reason|reference)$/i],
  ['definitions', DEFINITIONS_HEADING],
];

/** Returns the index of the definitions column, or -1. */
export function findDefinitionsColumn({ columns }: DataTable): number {
  return columns.findIndex(({ name }) => DEFINITIONS_HEADING.test(name));
}

/** Returns true if `cell` can only be a column heading, which identifies the header row. */
export function isRuleSheetHeading(cell: string): boolean {
  return DEFINITIONS_HEADING.test(cell) || /^(?:if|then) (?!.* then )\S/i.test(cell);
}

/**
 * Classifies each column of `table` as an input, an output or a special column. `declaredVariables` are the
 * variables in the sheet's definitions.
 */
export function classifySheetColumns(
  table: DataTable,
  declaredVariables: readonly Variable[],
  notes: ConversionNotes,
): SheetColumns {
  const { columns, rows, headerLine } = table;
  const names = new NameIndex(declaredVariables);
  const specialColumns: SheetColumns['specialColumns'] = {};
  const variableColumns: (Omit<VariableColumn, 'role'> & Partial<VariableColumn>)[] = [];

  /**
   * Weight and Priority are also common variable names. Such a column is special if its heading starts with
   * "with" or "rule", if it follows an output, or if it is a final Weight column with at least half its
   * values in [0, 1].
   */
  function canBeSpecialColumn(kind: SpecialColumnKind, columnIndex: number): boolean {
    if (kind !== 'with' && kind !== 'priority') return true;
    const values = rows
      .filter(({ cells }) => cells[columnIndex])
      .map(({ cells }) => parseCellNumber(cells[columnIndex], columns[columnIndex].numbers));
    if (
      /^(?:with|rule )/i.test(columns[columnIndex].name) ||
      variableColumns.some(({ role }) => role === 'output')
    )
      return true;
    const isLast = columns
      .slice(columnIndex + 1)
      .every(({ name }) => !name || SPECIAL_HEADINGS.some(([, pattern]) => pattern.test(name)));
    return (
      kind === 'with' &&
      isLast &&
      variableColumns.length >= 2 &&
      2 * values.filter((number) => number >= 0 && number <= 1).length >= values.length
    );
  }

  for (const [columnIndex, { name: heading }] of columns.entries()) {
    const rolePrefixMatch = names.find(heading) === undefined ? ROLE_PREFIX_PATTERN.exec(heading) : null;
    const name = rolePrefixMatch
      ? heading
          .slice(rolePrefixMatch[0].length)
          .replace(/\s+is$/i, (suffix) =>
            names.find(heading.slice(rolePrefixMatch[0].length)) === undefined ? '' : suffix,
          )
      : heading;
    const kind = rolePrefixMatch
      ? undefined
      : SPECIAL_HEADINGS.find(([, pattern]) => pattern.test(heading))?.[0];
    const declaredIndex = names.find(name);
    const firstNonEmptyRow = rows.find(({ cells }) => cells[columnIndex]);
    const isSpecialCandidate =
      kind &&
      (declaredIndex === undefined ||
        variableColumns.some((other) => names.find(other.name) === declaredIndex) ||
        columns.some((other) => ROLE_PREFIX_PATTERN.test(other.name)));
    if (
      kind &&
      isSpecialCandidate &&
      specialColumns[kind] === undefined &&
      canBeSpecialColumn(kind, columnIndex)
    ) {
      specialColumns[kind] = columnIndex;
      if (/^weight$/i.test(heading))
        notes.addInfo(
          'columns',
          `The column ${heading} is taken for each rule's weight. If it is an output, call it "then ${heading}".`,
          headerLine,
        );
    } else if (kind === 'because' && declaredIndex === undefined) {
      notes.addInfo(
        'columns',
        `The column ${heading} is left out, since another gives the rules' reasons.`,
        headerLine,
      );
    } else if (name) {
      const role = declaredIndex === undefined ? undefined : declaredVariables[declaredIndex].role;
      variableColumns.push({
        columnIndex,
        name,
        role: rolePrefixMatch ? (rolePrefixMatch[1] ? 'input' : 'output') : role,
      });
    } else if (columnIndex === 0) specialColumns.rule = 0;
    else if (firstNonEmptyRow)
      throw new InputError(
        `Column ${columnIndex + 1} has no name. Name it in the top row, or clear it.`,
        firstNonEmptyRow.line,
      );
  }

  const lastColumn = variableColumns.at(-1);
  if (lastColumn && !variableColumns.some(({ role }) => role === 'output') && !lastColumn.role) {
    lastColumn.role = 'output';
    notes.addWarning(
      'columns',
      `The last column, ${lastColumn.name}, is taken for the conclusion. To choose others, begin their names with "then".`,
      headerLine,
    );
  }
  const firstOutputIndex = variableColumns.findIndex(({ role }) => role === 'output');
  const variables = variableColumns.map((column, index): VariableColumn => ({
    ...column,
    role: column.role ?? (index < firstOutputIndex ? 'input' : 'output'),
  }));
  if (
    firstOutputIndex < 0 ||
    (specialColumns.if === undefined && variables.every(({ role }) => role === 'output'))
  ) {
    throw new InputError(
      'A sheet of rules needs a column for each input, then one for the conclusion, with their names in the top row.',
      headerLine,
    );
  }
  return { variables, specialColumns };
}
