import type { Condition } from '../../rule-base';
import { printName } from '../print/values';
import { createReplacementFix, quoteExcerpt } from '../problem-list';
import type { CompareNode, ConditionNode, ConditionModifier, TermPropositionNode } from '../syntax/tree';
import { formatNameChoices, type SymbolTable } from './symbol-table';

function applyModifier(modifier: ConditionModifier, operand: Condition): Condition {
  return modifier === 'not' ? { kind: 'not', operand } : { kind: 'hedge', hedge: modifier, operand };
}

/**
 * Reports modifiers and a term that together spell another term's name, as in `Wind is not windy` with a term
 * "Not windy". Returns true if that is an error, because the unmodified term doesn't exist.
 */
function reportAmbiguousModifiers(
  symbols: SymbolTable,
  node: TermPropositionNode,
  variable: number,
): boolean {
  const phrase = [...node.modifiers, node.term.text].join(' ');
  const phraseTermIndex = symbols.termNames[variable].find(phrase);
  if (phraseTermIndex === undefined) return false;
  const name = printName(symbols.ruleBase.variables[variable].terms[phraseTermIndex].name);
  const fix = createReplacementFix(node, `${symbols.printVariableName(variable)} is ${name}`);
  const isError = symbols.termNames[variable].find(node.term.text) === undefined;
  const message = isError
    ? `A name with spaces in it needs quotes: ${name}.`
    : `This applies “${node.modifiers.join(' ')}” to ${printName(node.term.text)}. If you mean ${name}, put it in quotes.`;
  symbols.problems.add(isError ? 'error' : 'warning', node, 'needs-quotes', message, [fix]);
  return isError;
}

/** Reports a number used as a term, as in `Heat is 30` or `Heat is at least 30`. */
function reportNumberAsTerm(symbols: SymbolTable, node: TermPropositionNode, variable: number): void {
  const name = symbols.printVariableName(variable);
  const number = node.term.text;
  const comparisonText = `${name} ${node.kind === 'at most' ? '<=' : '>='} ${number}`;
  const newText = node.kind === 'is' ? `(${comparisonText} and ${name} <= ${number})` : comparisonText;
  const fixes = node.modifiers.length === 0 ? [createReplacementFix(node, newText)] : [];
  const message = `After “is” comes a term, not a number. To compare with a number, write ${comparisonText}.`;
  symbols.problems.addError(node, 'comparison', message, ...fixes);
}

/**
 * Resolves `node` without applying its modifiers. Reports an error and returns undefined if it is invalid.
 */
function resolveTermProposition(
  symbols: SymbolTable,
  node: TermPropositionNode,
  variable: number,
): Condition | undefined {
  const { kind, term: name } = node;
  if (kind === 'is' && name.key === '?') return { kind: 'unknown', variable };
  if (kind === 'is' && node.modifiers.length > 0 && reportAmbiguousModifiers(symbols, node, variable))
    return undefined;
  if (kind !== 'is' && !symbols.checkIsOrdered(variable, node, `“is ${kind}” has no meaning`))
    return undefined;
  const term = symbols.findTerm(variable, name);
  if (term !== undefined) return { kind, variable, term };
  if (kind === 'is' && name.key === 'unknown') return { kind: 'unknown', variable };
  if (name.kind === 'number' && symbols.ruleBase.variables[variable].scale === 'numeric')
    reportNumberAsTerm(symbols, node, variable);
  else symbols.resolveTerm(variable, name);
  return undefined;
}

function resolveComparisonValue(
  symbols: SymbolTable,
  { value }: CompareNode,
  variable: number,
): number | undefined {
  const { scale, terms } = symbols.ruleBase.variables[variable];
  if (scale === 'numeric') {
    if (value.number !== undefined) return value.number;
    const quotedName = quoteExcerpt(value.name?.text ?? '');
    const message = `${symbols.printVariableName(variable)} can be compared with a number, but ${quotedName} isn't one. For a term, write “is at least” or “is at most”.`;
    symbols.problems.addError(value, 'comparison', message);
    return undefined;
  }
  // A number is interpreted as a label index, unless some label is itself numeric.
  const isLabelIndex = value.number !== undefined && terms.every(({ name }) => Number.isNaN(Number(name)));
  if (isLabelIndex) return value.number;
  if (value.name) return symbols.resolveTerm(variable, value.name);
  symbols.problems.addError(
    value,
    'comparison',
    `Compare ${symbols.printVariableName(variable)} with one of its labels: ${formatNameChoices(terms)}.`,
  );
  return undefined;
}

function checkProposition(
  symbols: SymbolTable,
  node: TermPropositionNode | CompareNode,
): Condition | undefined {
  const variable = symbols.resolveVariable(node.variable);
  if (variable === undefined) return undefined;
  if (node.kind !== 'compare') {
    const proposition = resolveTermProposition(symbols, node, variable);
    if (!proposition || node.modifiers.length === 0) return proposition;
    return node.modifiers.reduceRight((operand, modifier) => applyModifier(modifier, operand), proposition);
  }
  if (!symbols.checkIsOrdered(variable, node, `they can't be compared with ${node.comparison}`))
    return undefined;
  const value = resolveComparisonValue(symbols, node, variable);
  return value === undefined ? undefined : { kind: 'compare', variable, comparison: node.comparison, value };
}

/**
 * Resolves a condition node. Returns undefined if any operand has an error; every operand is still checked.
 */
export function checkCondition(symbols: SymbolTable, node: ConditionNode): Condition | undefined {
  if ('variable' in node) return checkProposition(symbols, node);
  if ('operands' in node) {
    const operands = node.operands.map((operand) => checkCondition(symbols, operand));
    return operands.includes(undefined) ? undefined : { kind: node.kind, operands: operands as Condition[] };
  }
  const operand = checkCondition(symbols, node.operand);
  return operand && node.kind === 'modified' ? applyModifier(node.modifier, operand) : operand;
}
