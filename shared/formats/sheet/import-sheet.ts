// Imports a spreadsheet with one rule per row. Each row is converted to a rule-language statement, which the
// language's checker validates.
import { foldName, NameIndex } from '../../language/names';
import { printName, printRuleBase } from '../../language/print';
import { analyseText, readRuleBase } from '../../language/read';
import { quoteString } from '../../language/syntax/quotes';
import { InputError, type Problem } from '../../problem';
import { createEmptyRuleBase, type Variable } from '../../rule-base';
import type { DataOptions, DataRow, DataTable } from '../../data-files/data-table';
import { parseCellNumber } from '../../data-files/numbers';
import { readDataTable } from '../../data-files/read';
import { stripFormulaGuard } from '../../data-files/write-csv';
import { ConversionNotes } from '../conversion-notes';
import { formatCellCondition, getRangeTermName, parseRuleCell, type CellExpression } from './cells';
import {
  findDefinitionsColumn,
  isRuleSheetHeading,
  classifySheetColumns,
  type SheetColumns,
  type SpecialColumnKind,
  type VariableColumn,
} from './columns';
import { inferColumnVariable } from './infer-variable';

/** A statement's text, and the line of its source row. */
interface Statement {
  text: string;
  line: number;
}

interface ParsedColumn extends VariableColumn {
  /** One parsed cell per row. */
  cells: CellExpression[];
  declaredVariable: Variable | undefined;
}

const TOTAL_ROW_PATTERN = /^(?:grand )?totals?:?$/i;

export async function importRuleSheet(
  bytes: Uint8Array,
  options: DataOptions,
): Promise<{ text: string; notes: Problem[] }> {
  const table = await readDataTable(bytes, {
    ...options,
    isWanted: isRuleSheetHeading,
  });
  const notes = new ConversionNotes();
  for (const { message, line } of table.notes) notes.addInfo('sheet', message, line ?? table.headerLine);
  for (const row of table.rows) {
    if (row.fault) throw new InputError(row.fault, row.line);
    row.cells = row.cells.map(stripFormulaGuard);
  }

  const definitionsColumnIndex = findDefinitionsColumn(table);
  const definitions = table.rows.flatMap(({ cells, line }) =>
    cells[definitionsColumnIndex] ? [{ text: cells[definitionsColumnIndex], line }] : [],
  );
  const declaredVariables = analyseText(definitions.map(({ text }) => text).join('\n')).symbols.ruleBase
    .variables;
  const { variables, specialColumns } = classifySheetColumns(table, declaredVariables, notes);
  const rows = table.rows.filter(({ cells, line }) => {
    if (!TOTAL_ROW_PATTERN.test(cells[specialColumns.rule ?? -1]))
      return variables.some(({ columnIndex }) => cells[columnIndex]) || cells[specialColumns.if ?? -1];
    notes.addWarning(
      'total',
      `The row called ${cells[specialColumns.rule ?? 0]} is taken for a total, and left out.`,
      line,
    );
    return false;
  });
  if (rows.length === 0 && definitions.length === 0)
    throw new InputError('There are no rules below the names of the columns.', table.headerLine);

  const names = new NameIndex(declaredVariables);
  const columns = variables.map((column) =>
    parseColumn(table, rows, column, declaredVariables[names.find(column.name) ?? -1]),
  );
  const inferredDeclarations = columns
    .filter((column) => !column.declaredVariable && column.cells.some((cell) => cell.length > 0))
    .map((column) => {
      const variable = inferColumnVariable(
        column,
        column.cells.map((cell, rowIndex) => ({ cell, line: rows[rowIndex].line })),
        notes,
      );
      return {
        text: printRuleBase({ ...createEmptyRuleBase(), variables: [variable] }),
        line: table.headerLine,
      };
    });
  const rules = rows.flatMap((row, rowIndex) => {
    const nonEmptyColumns = columns
      .filter(({ cells }) => cells[rowIndex].length > 0)
      .map((column) => ({ ...column, cell: column.cells[rowIndex] }));
    const text = formatRowAsRule(table, row, nonEmptyColumns, specialColumns);
    if (!text)
      notes.addWarning(
        'rule-left-out',
        `The row on line ${row.line} concludes nothing, so it is left out.`,
        row.line,
      );
    else if (text.startsWith('otherwise'))
      notes.addWarning(
        'otherwise',
        'A row with no conditions is taken for what holds where no rule fires.',
        row.line,
      );
    return text ? [{ text, line: row.line }] : [];
  });
  const getStatementRank = ({ text }: Statement): number =>
    /^(?:title|input|output|set)\b/i.test(text) ? 0 : 1;
  const statements = [
    ...definitions.filter((statement) => getStatementRank(statement) === 0),
    ...inferredDeclarations,
    ...rules,
    ...definitions.filter((statement) => getStatementRank(statement) === 1),
  ];
  return { text: validateAndFormat(statements), notes: notes.toSortedArray() };
}

function parseColumn(
  table: DataTable,
  rows: readonly DataRow[],
  column: VariableColumn,
  declaredVariable?: Variable,
): ParsedColumn {
  const termNames = declaredVariable && new Set(declaredVariable.terms.map(({ name }) => foldName(name)));
  const parseOptions = { numberStyle: table.columns[column.columnIndex].numbers, termNames };
  const cellCache = new Map<string, CellExpression>();
  const cells = rows.map(({ cells: { [column.columnIndex]: text }, line }) =>
    cellCache.getOrInsertComputed(text, () => parseRuleCell(text, parseOptions, line)),
  );
  return { ...column, cells, declaredVariable };
}

/** Formats an output cell as a consequent. `cellText` is the unparsed cell, which may be a formula. */
function formatConsequent(
  { name, declaredVariable, cell }: ParsedColumn & { cell: CellExpression },
  cellText: string,
  line: number,
): string {
  const output = printName(name);
  const [[atom, ...otherAtoms], ...otherDisjuncts] = cell;
  const isTerm =
    atom.kind === 'name' &&
    declaredVariable?.terms.some((term) => foldName(term.name) === foldName(atom.name));
  if (
    declaredVariable?.scale === 'numeric' &&
    !isTerm &&
    atom.kind === 'name' &&
    /^=|[*+]|^-?\d.* - /.test(cellText)
  ) {
    return `${output} = ${cellText.replace(/^=/, '').replace(/\s+/g, ' ')}`;
  }
  if (atom.kind === 'compare' || otherAtoms.length + otherDisjuncts.length > 0) {
    throw new InputError(
      `A rule concludes one thing about ${name}, but this says "${cellText}". Give a label, a number or a range.`,
      line,
    );
  }
  if (atom.kind === 'name') return `${output} is ${atom.modifierPrefix}${printName(atom.name)}`;
  return atom.from === atom.to
    ? `${output} = ${atom.from}`
    : `${output} is ${printName(getRangeTermName(atom))}`;
}

/**
 * Returns the row as a rule, as an `otherwise` statement if it has no conditions, or undefined if it has no
 * consequents.
 */
function formatRowAsRule(
  table: DataTable,
  { cells, line }: DataRow,
  nonEmptyColumns: (ParsedColumn & { cell: CellExpression })[],
  specialColumns: SheetColumns['specialColumns'],
): string | undefined {
  const getSpecialCell = (kind: SpecialColumnKind): string =>
    (cells[specialColumns[kind] ?? -1] ?? '').replace(/\s+/g, ' ');
  const consequents = nonEmptyColumns
    .filter(({ role }) => role === 'output')
    .map((column) => formatConsequent(column, cells[column.columnIndex], line));
  if (consequents.length === 0) return undefined;
  const conditions = nonEmptyColumns
    .filter(({ role }) => role === 'input')
    .map(({ name, cell, declaredVariable }) => formatCellCondition(name, cell, !declaredVariable));
  if (getSpecialCell('if')) conditions.push(`(${getSpecialCell('if')})`);
  if (conditions.length === 0) return `otherwise ${consequents.join(' and ')}`;

  const numericClauses = (['with', 'priority'] as const).filter(getSpecialCell).map((kind) => {
    const value = parseCellNumber(getSpecialCell(kind), table.columns[specialColumns[kind] ?? 0].numbers);
    if (Number.isNaN(value))
      throw new InputError(
        `Expected a number for the rule's ${kind === 'with' ? 'weight' : kind}, but found "${getSpecialCell(kind)}".`,
        line,
      );
    return ` ${kind} ${value}`;
  });
  const name = getSpecialCell('rule').replace(/^\d+$/, 'R$&');
  const reason = getSpecialCell('because') && ` because ${quoteString(getSpecialCell('because'))}`;
  return `${name && `rule ${printName(name)}: `}if ${conditions.join(' and ')} then ${consequents.join(' and ')}${numericClauses.join('')}${reason}`;
}

/**
 * Validates `statements` and returns them in canonical layout. Throws `InputError` at the source row of the
 * first error.
 */
function validateAndFormat(statements: readonly Statement[]): string {
  const { base: ruleBase, problems } = readRuleBase(statements.map(({ text }) => text).join('\n'));
  if (ruleBase) return printRuleBase(ruleBase);
  const [error] = problems.filter(({ severity }) => severity === 'error');
  let endOffset = 0;
  const failedStatement = statements.find(({ text }) => (endOffset += text.length + 1) > error.start);
  throw new InputError(error.message.replace(/,? on line \d+/, ''), failedStatement?.line ?? 1);
}
