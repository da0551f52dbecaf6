import { InputError, type TextEdit } from '../../problem';
import type { RuleBase } from '../../rule-base';
import { NameIndex } from '../names';
import { analyseText } from '../read';
import { filterStatements, type RuleNode, type Statement, type VariableNode } from '../syntax/tree';
import { createInsertLinesEdit } from './text-edits';

/** A parsed text without errors. `variables` and `rules` are indexed like those of `ruleBase`. */
export interface EditableDocument {
  text: string;
  ruleBase: RuleBase;
  statements: Statement[];
  variables: VariableNode[];
  rules: RuleNode[];
}

/** Parses `text` for editing. Throws an `InputError` if it has errors. */
export function parseEditableDocument(text: string): EditableDocument {
  const { statements, symbols } = analyseText(text);
  if (symbols.problems.hasErrors) throw new InputError('The rule text has errors. Mend them first.');
  return {
    text,
    statements,
    ruleBase: symbols.ruleBase,
    variables: symbols.declarations,
    rules: filterStatements(statements, 'rule'),
  };
}

/** The conventional order of statement kinds in a rule base. */
const STATEMENT_ORDER: Statement['kind'][] = [
  'title',
  'variable',
  'setting',
  'rule',
  'otherwise',
  'case',
  'direction',
];

/**
 * Returns an edit that adds a statement after the last of its `kind`, or else as a new paragraph by
 * `STATEMENT_ORDER`.
 */
export function addStatement(
  { text, statements }: EditableDocument,
  kind: Statement['kind'],
  newText: string,
): TextEdit {
  const getGroupKind = (statement: Statement): Statement['kind'] =>
    statement.kind === 'expect' ? 'case' : statement.kind;
  const precedingKinds = STATEMENT_ORDER.slice(0, STATEMENT_ORDER.indexOf(kind));
  const sibling = statements.findLast((statement) => getGroupKind(statement) === kind);
  const anchor =
    sibling ??
    statements.findLast((statement) => precedingKinds.includes(getGroupKind(statement))) ??
    statements[0];
  return createInsertLinesEdit(text, anchor, sibling && kind !== 'case' ? newText : `\n${newText}`);
}

/** Returns the first of `formatName(1)`, `formatName(2)`, … that is not a name in `existing`. */
export function generateUniqueName(
  existing: readonly { name?: string }[],
  formatName: (suffix: number) => string,
): string {
  const names = new NameIndex(existing.map(({ name }) => ({ name: name ?? '' })));
  let suffix = 1;
  while (names.find(formatName(suffix)) !== undefined) suffix++;
  return formatName(suffix);
}
