// Converts rules to grid rows, with a column for each antecedent or consequent variable.
import { printCondition, printConsequent, printName } from '../../../shared/language/print';
import {
  joinConditions,
  collectPropositions,
  type Condition,
  type Consequent,
  type Rule,
  type RuleBase,
  type Variable,
} from '../../../shared/rule-base';

type VariableDeclarations = Pick<RuleBase, 'variables'>;

export interface RuleColumn {
  side: 'if' | 'then';
  variable: number;
}

export interface RuleCell {
  /** Empty if the rule doesn't reference the variable. */
  text: string;
  /**
   * True if the variable shares an `or` or `not` with other variables, so its condition can't be edited
   * separately.
   */
  isCompound?: boolean;
}

export interface RuleGridRow {
  cells: RuleCell[];
  /** The rule's weight, priority and `because` text, formatted. */
  notes: string;
}

/**
 * Returns the `if` columns, then the `then` columns. An output that appears in any condition has one of each.
 */
export function getRuleColumns({ variables, rules }: RuleBase): RuleColumn[] {
  const antecedentVariables = new Set(
    rules.flatMap(({ condition }) => collectPropositions(condition).map(({ variable }) => variable)),
  );
  const selectColumns = (
    side: RuleColumn['side'],
    predicate: (variable: Variable, index: number) => boolean,
  ): RuleColumn[] =>
    variables.flatMap((variable, index) => (predicate(variable, index) ? [{ side, variable: index }] : []));
  return [
    ...selectColumns('if', ({ role }) => role === 'input'),
    ...selectColumns('if', ({ role }, index) => role === 'output' && antecedentVariables.has(index)),
    ...selectColumns('then', ({ role }) => role === 'output'),
  ];
}

/** Removes a leading variable name, and a following "is" or "=", from `printed`. */
function stripVariableName(printed: string, { name }: Variable): string {
  const printedName = printName(name);
  return printed.startsWith(printedName)
    ? printed.slice(printedName.length).replace(/^ (is |= )?/, '')
    : printed;
}

/** Formats a single-variable `condition` without the variable name: "not Dry", "Clay or Loam", "< 90". */
export function formatConditionCell(ruleBase: VariableDeclarations, condition: Condition): string {
  if (condition.kind === 'is') return ruleBase.variables[condition.variable].terms[condition.term].name;
  if (!('operands' in condition)) {
    return stripVariableName(
      printCondition(ruleBase, condition),
      ruleBase.variables[collectPropositions(condition)[0].variable],
    );
  }
  const formatOperand = (operand: Condition): string =>
    'operands' in operand
      ? `(${formatConditionCell(ruleBase, operand)})`
      : formatConditionCell(ruleBase, operand);
  return condition.operands.map(formatOperand).join(` ${condition.kind} `);
}

/** Formats `consequent` without the output name. */
export function formatConsequentCell(ruleBase: VariableDeclarations, consequent: Consequent): string {
  const output = ruleBase.variables[consequent.output];
  if (consequent.kind === 'term' && !consequent.negated) return output.terms[consequent.term].name;
  return stripVariableName(printConsequent(ruleBase, consequent), output);
}

/** Splits `condition` at its top-level `and` into cells, keyed by variable index. */
function createConditionCells(ruleBase: VariableDeclarations, condition: Condition): Map<number, RuleCell> {
  const conjunctsByVariable = new Map<number, Condition[]>();
  const compoundCells = new Map<number, RuleCell>();
  for (const conjunct of condition.kind === 'and' ? condition.operands : [condition]) {
    const variables = [...new Set(collectPropositions(conjunct).map(({ variable }) => variable))];
    if (variables.length === 1) conjunctsByVariable.getOrInsert(variables[0], []).push(conjunct);
    else
      for (const variable of variables)
        compoundCells.set(variable, { text: printCondition(ruleBase, conjunct), isCompound: true });
  }
  const simpleCells = [...conjunctsByVariable].map(([variable, operands]): [number, RuleCell] => [
    variable,
    { text: formatConditionCell(ruleBase, joinConditions('and', operands)) },
  ]);
  return new Map([...simpleCells, ...compoundCells]);
}

export function createRuleRow(
  ruleBase: VariableDeclarations,
  rule: Rule,
  columns: readonly RuleColumn[],
): RuleGridRow {
  const cellsByVariable = createConditionCells(ruleBase, rule.condition);
  const cells = columns.map(({ side, variable }): RuleCell => {
    if (side === 'if') return cellsByVariable.get(variable) ?? { text: '' };
    const consequent = rule.consequents.find(({ output }) => output === variable);
    return { text: consequent ? formatConsequentCell(ruleBase, consequent) : '' };
  });
  const notes = [
    rule.weight !== 1 && `with ${rule.weight}`,
    rule.priority !== 0 && `priority ${rule.priority}`,
    rule.because,
  ];
  return { cells, notes: notes.filter(Boolean).join(' · ') };
}
