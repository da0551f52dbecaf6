// Writes one rule per row and all other statements in a final column, so that importing the sheet gives the
// same rule base.
import { foldName } from '../../language/names';
import { printCondition, printConsequent, printName, printRuleBase } from '../../language/print';
import { InputError } from '../../problem';
import {
  collectPropositions,
  getVariableIndicesByRole,
  type Condition,
  type Consequent,
  type Rule,
  type RuleBase,
} from '../../rule-base';
import type { CellValue } from '../../data-files/write-csv';
import { createJunction } from '../conditions';
import { createNumberStyle } from '../../data-files/numbers';
import { formatCellCondition, parseRuleCell } from './cells';

export interface RuleSheet {
  header: string[];
  rows: CellValue[][];
}

export function createRuleSheet(ruleBase: RuleBase): RuleSheet {
  const unsupportedItem = ruleBase.networks[0] ?? ruleBase.rules.find((rule) => rule.confidence?.length);
  if (unsupportedItem)
    throw new InputError(
      "A spreadsheet can't hold networks or confidences. Keep this as a .frb file.",
      unsupportedItem.source?.line,
    );
  const antecedentVariables = new Set(
    ruleBase.rules.flatMap(({ condition }) => collectPropositions(condition).map(({ variable }) => variable)),
  );
  const inputs = [...ruleBase.variables.keys()].filter(
    (variableIndex) =>
      ruleBase.variables[variableIndex].role === 'input' || antecedentVariables.has(variableIndex),
  );
  const outputs = getVariableIndicesByRole(ruleBase, 'output');
  const formatCell = createCellFormatter(ruleBase);
  const conditions = ruleBase.rules.map((rule) => splitCondition(ruleBase, rule.condition, formatCell));

  const columns: { name: string; getCell(rule: Rule, ruleIndex: number): CellValue; isOptional?: true }[] = [
    { name: 'rule', getCell: (rule) => rule.name ?? null, isOptional: true },
    ...inputs.map((input) => ({
      name: `if ${ruleBase.variables[input].name}`,
      getCell: (_: Rule, ruleIndex: number) => conditions[ruleIndex].cells.get(input) ?? null,
    })),
    { name: 'if', getCell: (_, ruleIndex) => conditions[ruleIndex].remainder, isOptional: true },
    ...outputs.map((output) => ({
      name: `then ${ruleBase.variables[output].name}`,
      getCell: (rule: Rule) =>
        formatConsequentCell(
          ruleBase,
          rule.consequents.find((consequent) => consequent.output === output),
        ),
    })),
    { name: 'with', getCell: (rule) => (rule.weight === 1 ? null : rule.weight), isOptional: true },
    { name: 'priority', getCell: (rule) => rule.priority || null, isOptional: true },
    { name: 'because', getCell: (rule) => rule.because ?? null, isOptional: true },
  ];
  const includedColumns = columns.filter(
    ({ getCell, isOptional }) =>
      !isOptional || ruleBase.rules.some((rule, ruleIndex) => getCell(rule, ruleIndex) !== null),
  );
  // One whole statement per cell, so that sorting the rows breaks no statement.
  const definitions = printRuleBase({ ...ruleBase, rules: [] })
    .split(/\n+(?! )/)
    .filter(Boolean);
  return {
    header: [...includedColumns.map(({ name }) => name), 'definitions'],
    rows: [
      ...ruleBase.rules.map((rule, ruleIndex) => [
        ...includedColumns.map(({ getCell }) => getCell(rule, ruleIndex)),
        null,
      ]),
      ...definitions.map((statement) => [
        ...includedColumns.map(() => null),
        statement.replace(/\n +/g, '  '),
      ]),
    ],
  };
}

function formatConsequentCell(ruleBase: RuleBase, consequent: Consequent | undefined): CellValue {
  if (!consequent) return null;
  const { name, terms } = ruleBase.variables[consequent.output];
  if (consequent.kind === 'term') return `${consequent.negated ? 'not ' : ''}${terms[consequent.term].name}`;
  const { constant, parts } = consequent.formula;
  if (parts.length === 0 && terms.every((term) => Number(term.name) !== constant)) return constant;
  return printConsequent(ruleBase, consequent).slice(printName(name).length + 1);
}

type CellFormatter = (condition: Condition, variable: number) => string | undefined;

/**
 * Returns a function that formats a condition on one variable as a cell, or returns undefined if the cell
 * would not parse back to the same condition.
 */
function createCellFormatter(ruleBase: RuleBase): CellFormatter {
  const termNames = ruleBase.variables.map(
    (variable) => new Set(variable.terms.map(({ name }) => foldName(name))),
  );
  const formatCondition = (condition: Condition): string => {
    if ('operands' in condition) return condition.operands.map(formatCondition).join(` ${condition.kind} `);
    if ('operand' in condition)
      return `${condition.kind === 'not' ? 'not' : condition.hedge} ${formatCondition(condition.operand)}`;
    if (condition.kind === 'compare') return `${condition.comparison} ${condition.value}`;
    if (condition.kind === 'unknown') return 'unknown';
    return `${condition.kind === 'is' ? '' : `${condition.kind} `}${ruleBase.variables[condition.variable].terms[condition.term].name}`;
  };
  return (condition, variable) => {
    const cell = formatCondition(condition);
    if (condition.kind === 'is') return cell;
    try {
      const parsedCell = parseRuleCell(
        cell,
        { numberStyle: createNumberStyle('point'), termNames: termNames[variable] },
        0,
      );
      const expected = printCondition(ruleBase, condition);
      return [expected, `(${expected})`].includes(
        formatCellCondition(ruleBase.variables[variable].name, parsedCell, false),
      )
        ? cell
        : undefined;
    } catch (error) {
      if (error instanceof InputError) return undefined;
      throw error;
    }
  };
}

/**
 * Splits a conjunction into one cell per variable. `remainder` is the text of the operands that fit no cell.
 */
function splitCondition(
  ruleBase: RuleBase,
  condition: Condition,
  formatCell: CellFormatter,
): { cells: Map<number, string>; remainder: string | null } {
  // Operands that reference several variables have the key -1.
  const groups = Map.groupBy(condition.kind === 'and' ? condition.operands : [condition], (operand) => {
    const [first, ...others] = collectPropositions(operand).map(({ variable }) => variable);
    return others.every((other) => other === first) ? first : -1;
  });
  const cells = new Map<number, string>();
  const remainingOperands: Condition[] = [];
  for (const [variable, operands] of groups) {
    const cell = variable < 0 ? undefined : formatCell(createJunction('and', operands), variable);
    if (cell === undefined) remainingOperands.push(...operands);
    else cells.set(variable, cell);
  }
  return {
    cells,
    remainder:
      remainingOperands.length > 0
        ? printCondition(ruleBase, createJunction('and', remainingOperands))
        : null,
  };
}
