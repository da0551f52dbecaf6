// Edits for one cell of the rule grid: a rule's condition or consequent for one variable.
import { InputError, type TextEdit } from '../../problem';
import { collectPropositions, type Condition, type Consequent } from '../../rule-base';
import { printCondition, printConsequent, printOperand } from '../print/rules';
import type { ConditionNode, Span } from '../syntax/tree';
import { parseEditableDocument } from './editable-document';
import { createInsertEdit, createDeleteItemsEdits, createReplaceEdit } from './text-edits';

interface Operand extends Span {
  variables: number[];
}

/** Returns the operands of a rule's top-level `and`, or the whole condition if it is not a conjunction. */
function getTopLevelOperands(node: ConditionNode, condition: Condition): Operand[] {
  const pairs: [ConditionNode, Condition][] =
    node.kind === 'and' && condition.kind === 'and'
      ? node.operands.map((operand, index) => [operand, condition.operands[index]])
      : [[node, condition]];
  return pairs.map(([{ start, end }, operandCondition]) => ({
    start,
    end,
    variables: collectPropositions(operandCondition).map(({ variable }) => variable),
  }));
}

/**
 * Adds, replaces or (if `newText` is null) removes the operands on `variable`. A new one goes in declaration
 * order.
 */
function setOperand(
  text: string,
  operands: Operand[],
  variable: number,
  newText: string | null,
  operandNoun: string,
): TextEdit[] {
  const matchingOperands = operands.filter(({ variables }) => variables.includes(variable));
  if (newText === null) {
    if (matchingOperands.length < operands.length)
      return createDeleteItemsEdits(text, operands, matchingOperands);
    throw new InputError(`A rule needs at least one ${operandNoun}. Add another first, or delete the rule.`);
  }
  if (matchingOperands.length > 0)
    return [
      createReplaceEdit(text, matchingOperands[0], newText),
      ...createDeleteItemsEdits(text, operands, matchingOperands.slice(1)),
    ];
  const nextOperand = operands.find(({ variables }) => variables[0] > variable);
  return [
    nextOperand
      ? createInsertEdit(text, nextOperand.start, `${newText} and `)
      : createInsertEdit(text, operands[operands.length - 1].end, ` and ${newText}`),
  ];
}

/** Returns edits that set a rule's condition on `variable`, or remove it if `condition` is null. */
export function setCondition(
  text: string,
  ruleIndex: number,
  variable: number,
  condition: Condition | null,
): TextEdit[] {
  const { ruleBase, rules } = parseEditableDocument(text);
  const node = rules[ruleIndex].condition;
  const operands = getTopLevelOperands(node, ruleBase.rules[ruleIndex].condition);
  const matchingOperands = operands.filter(({ variables }) => variables.includes(variable));
  if (matchingOperands.some(({ variables }) => variables.some((other) => other !== variable))) {
    const { name } = ruleBase.variables[variable];
    throw new InputError(`In this rule, ${name} is grouped with other inputs. Change it in the text.`);
  }
  const printNode = matchingOperands.length === operands.length ? printCondition : printOperand;
  const newText = condition && printNode(ruleBase, condition);
  if (node.kind === 'or' && matchingOperands.length === 0 && newText !== null) {
    return [createInsertEdit(text, node.start, '('), createInsertEdit(text, node.end, `) and ${newText}`)];
  }
  return setOperand(text, operands, variable, newText, 'condition');
}

/** Returns edits that set a rule's consequent for `output`, or remove it if `consequent` is null. */
export function setConsequent(
  text: string,
  ruleIndex: number,
  output: number,
  consequent: Consequent | null,
): TextEdit[] {
  const { ruleBase, rules } = parseEditableDocument(text);
  const { consequents } = ruleBase.rules[ruleIndex];
  const operands = rules[ruleIndex].consequents.map(({ start, end }, index) => ({
    start,
    end,
    variables: [consequents[index].output],
  }));
  return setOperand(
    text,
    operands,
    output,
    consequent && printConsequent(ruleBase, consequent),
    'conclusion',
  );
}
