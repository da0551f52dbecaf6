import type { Consequent, Rule } from '../../rule-base';
import { formatCount } from '../../text/words';
import { NameIndex } from '../names';
import { createReplacementFix, quoteExcerpt } from '../problem-list';
import type { ConsequentNode, NetworkNode, OtherwiseNode, RuleNode, Span, Token } from '../syntax/tree';
import { checkCondition } from './check-condition';
import { reportDuplicate } from './check-variables';
import { formatNameChoices, type SymbolTable } from './symbol-table';

type FormulaConsequentNode = Extract<ConsequentNode, { kind: 'formula' }>;

/** Resolves a variable that is used as a number. Reports an error and returns undefined if it is nominal. */
function resolveNumericOperand(symbols: SymbolTable, name: Token): number | undefined {
  const variable = symbols.resolveVariable(name);
  return variable !== undefined && symbols.checkIsOrdered(variable, name, "it can't be used as a number")
    ? variable
    : undefined;
}

function reportWrongOperator(
  symbols: SymbolTable,
  node: ConsequentNode,
  output: number,
  operator: string,
  value: string,
): void {
  const newText = `${symbols.printVariableName(output)} ${operator} ${value}`;
  const message = `A ${operator === '=' ? 'number' : 'term or label'} is concluded with “${operator}”: ${newText}.`;
  symbols.problems.addError(node.operator, 'conclusion', message, createReplacementFix(node, newText));
}

function checkFormula(
  symbols: SymbolTable,
  node: FormulaConsequentNode,
  output: number,
): Consequent | undefined {
  const { constant, addends, start, end } = node.formula;
  const { scale, terms } = symbols.ruleBase.variables[output];
  const sourceText = symbols.problems.text.slice(start, end);
  const isSingleName =
    addends.length === 1 && addends[0].variable.end - addends[0].variable.start === sourceText.length;
  const word = isSingleName ? addends[0].variable.text : sourceText;
  const isFormula = scale === 'numeric' && (!isSingleName || symbols.variableNames.find(word) !== undefined);
  if (!isFormula && symbols.termNames[output].find(word) !== undefined) {
    reportWrongOperator(symbols, node, output, 'is', sourceText);
  } else if (scale !== 'numeric') {
    const name = symbols.printVariableName(output);
    symbols.problems.addError(
      node,
      'conclusion',
      `${name} has labels, not numbers. Write “${name} is” and then ${formatNameChoices(terms)}.`,
    );
  } else {
    const checkedAddends = addends.flatMap(({ variable: name, factor }) => {
      const variable = resolveNumericOperand(symbols, name);
      return variable === undefined ? [] : [{ variable, factor }];
    });
    return { kind: 'formula', output, formula: { constant, parts: checkedAddends } };
  }
  return undefined;
}

function checkConsequent(symbols: SymbolTable, node: ConsequentNode): Consequent | undefined {
  const output = symbols.resolveVariableWithRole(node.output, 'output', 'only an output can be concluded');
  if (output === undefined) return undefined;
  if (node.kind === 'formula') return checkFormula(symbols, node, output);
  const isNumber = node.term.kind === 'number' && symbols.ruleBase.variables[output].scale === 'numeric';
  const term = isNumber ? symbols.findTerm(output, node.term) : symbols.resolveTerm(output, node.term);
  if (term === undefined) {
    if (isNumber) reportWrongOperator(symbols, node, output, '=', node.term.text);
    return undefined;
  }
  if (node.negated && symbols.ruleBase.variables[output].scale !== 'numeric') {
    symbols.problems.addError(
      node,
      'conclusion',
      `“is not” leaves open which label ${symbols.printVariableName(output)} has. Name the label to conclude.`,
    );
  }
  return node.negated ? { kind: 'term', output, term, negated: true } : { kind: 'term', output, term };
}

function checkConsequents(symbols: SymbolTable, nodes: ConsequentNode[]): Consequent[] {
  const consequents: Consequent[] = [];
  for (const node of nodes) {
    const consequent = checkConsequent(symbols, node);
    if (consequent && consequents.some(({ output }) => output === consequent.output)) {
      const message = `This rule concludes ${symbols.printVariableName(consequent.output)} twice. Keep one, or write two rules.`;
      symbols.problems.addError(node, 'duplicate', message);
    } else if (consequent) consequents.push(consequent);
  }
  return consequents;
}

function checkConfidence(
  symbols: SymbolTable,
  clause: NonNullable<RuleNode['confidence']>,
  rule: Rule,
): void {
  const { output } = rule.consequents[0];
  const networkCount = symbols.ruleBase.networks.filter((network) => network.output === output).length;
  const nonGaussianShape = clause.value.find(({ shape }) => shape.kind !== 'gaussian');
  const reportError = (span: Span, message: string): void =>
    symbols.problems.addError(span, 'confidence', message);
  if (nonGaussianShape)
    reportError(nonGaussianShape, 'A confidence is a bell curve. Write it as gaussian(centre, width).');
  else if (rule.consequents.length > 1)
    reportError(clause, 'A rule with a confidence can conclude only one output. Write a rule for each.');
  else if (clause.value.length !== networkCount) {
    const messagePrefix = `${symbols.printVariableName(output)} has ${formatCount(networkCount, 'network')}, but this confidence has ${formatCount(clause.value.length, 'curve')}.`;
    reportError(clause, `${messagePrefix} Write one for each network.`);
  }
  rule.confidence = clause.value.map(({ shape }) => ({
    centre: shape.parameters[0],
    width: shape.parameters[1],
  }));
}

function checkRule(symbols: SymbolTable, node: RuleNode): void {
  const condition = checkCondition(symbols, node.condition);
  const consequents = checkConsequents(symbols, node.consequents);
  const weight = node.with?.value ?? 1;
  if (node.with && (weight < 0 || weight > 1)) {
    const message = `A rule's weight lies between 0 and 1, but this is ${weight}. To put a rule ahead of others, give it a priority.`;
    symbols.problems.addError(node.with, 'weight', message);
  }
  if (!condition || consequents.length === 0) return;
  const source = symbols.problems.toSource(node);
  const rule: Rule = { condition, consequents, weight, priority: node.priority?.value ?? 0, source };
  if (node.name) rule.name = node.name.text;
  if (node.because) rule.because = node.because.value;
  if (node.confidence) checkConfidence(symbols, node.confidence, rule);
  symbols.ruleBase.rules.push(rule);
}

export function checkRules(symbols: SymbolTable, nodes: readonly RuleNode[]): void {
  const names = new NameIndex();
  nodes.forEach((node, ruleIndex) => {
    if (node.name && !names.add(node.name.text, ruleIndex)) {
      const firstOccurrence = nodes[names.find(node.name.text) ?? 0];
      reportDuplicate(
        symbols,
        node.name,
        `There is a rule named ${quoteExcerpt(node.name.text)}`,
        firstOccurrence,
        'Rename one of the two.',
      );
    }
    checkRule(symbols, node);
  });
}

export function checkOtherwise(symbols: SymbolTable, statement: OtherwiseNode): void {
  for (const node of statement.consequents) {
    const consequent = checkConsequent(symbols, node);
    if (!consequent) continue;
    const firstOccurrence = symbols.ruleBase.otherwise.find(
      ({ output }) => output === consequent.output,
    )?.source;
    if (firstOccurrence)
      reportDuplicate(
        symbols,
        node,
        `${symbols.printVariableName(consequent.output)} has an “otherwise”`,
        firstOccurrence,
        'Keep only one.',
      );
    else symbols.ruleBase.otherwise.push({ ...consequent, source: symbols.problems.toSource(statement) });
  }
}

export function checkNetwork(symbols: SymbolTable, node: NetworkNode): void {
  const output = symbols.resolveVariableWithRole(node.output, 'output', 'a network predicts an output');
  const inputs = node.inputs.flatMap((name) => resolveNumericOperand(symbols, name) ?? []);
  for (const hiddenNode of node.nodes) {
    if (hiddenNode.weights.length === node.inputs.length) continue;
    const messagePrefix = `This node has ${formatCount(hiddenNode.weights.length, 'weight')}, but its network has ${formatCount(node.inputs.length, 'input')}.`;
    symbols.problems.addError(hiddenNode, 'network', `${messagePrefix} Write one weight for each input.`);
  }
  if (output === undefined) return;
  const nodes = node.nodes.map(({ gain, bias, weights }) => ({ gain, bias, weights }));
  symbols.ruleBase.networks.push({
    output,
    inputs,
    bias: node.bias,
    nodes,
    source: symbols.problems.toSource(node),
  });
}
