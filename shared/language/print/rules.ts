import type { Condition, Consequent, Formula, Rule, RuleBase, Proposition } from '../../rule-base';
import { foldName } from '../names';
import { quoteString } from '../syntax/quotes';
import { fitsLineWidth, printName, wrapChunks, wrapList } from './values';

/** The subset of a rule base that is needed to print rules. */
export type VariableDeclarations = Pick<RuleBase, 'variables'>;

function printProposition(
  { variables }: VariableDeclarations,
  proposition: Proposition,
  modifiers: string,
): string {
  const { name, terms, scale } = variables[proposition.variable];
  if (proposition.kind === 'compare') {
    const label = scale === 'ordered' ? terms[proposition.value] : undefined;
    return `${printName(name)} ${proposition.comparison} ${label ? printName(label.name) : proposition.value}`;
  }
  const prefix = `${printName(name)} is ${modifiers}`;
  if (proposition.kind === 'unknown')
    return prefix + (terms.some((term) => foldName(term.name) === 'unknown') ? '?' : 'unknown');
  return `${prefix}${proposition.kind === 'is' ? '' : `${proposition.kind} `}${printName(terms[proposition.term].name)}`;
}

/** Removes enclosing `and` and `or` nodes that have a single operand. */
function unwrapCondition(condition: Condition): Condition {
  return 'operands' in condition && condition.operands.length === 1
    ? unwrapCondition(condition.operands[0])
    : condition;
}

/**
 * Prints a condition as chunks between which a line may break: one per operand, prefixed with its operator.
 */
function printConditionChunks(ruleBase: VariableDeclarations, root: Condition): string[] {
  const condition = unwrapCondition(root);
  if ('operands' in condition) {
    return condition.operands.map(
      (operand, index) => (index === 0 ? '' : `${condition.kind} `) + printOperand(ruleBase, operand),
    );
  }
  const modifiers: string[] = [];
  let inner: Condition = condition;
  for (; 'operand' in inner; inner = unwrapCondition(inner.operand))
    modifiers.push(inner.kind === 'not' ? 'not' : inner.hedge);
  if ('variable' in inner && (inner.kind !== 'compare' || modifiers.length === 0)) {
    return [printProposition(ruleBase, inner, modifiers.map((modifier) => `${modifier} `).join(''))];
  }
  return [
    modifiers.reduceRight((text, modifier) => `${modifier} (${text})`, printCondition(ruleBase, inner)),
  ];
}

/** Prints `condition` as an operand: in brackets if it is itself an `and` or an `or`. */
export function printOperand(ruleBase: VariableDeclarations, condition: Condition): string {
  const text = printCondition(ruleBase, condition);
  return 'operands' in unwrapCondition(condition) ? `(${text})` : text;
}

export function printCondition(ruleBase: VariableDeclarations, condition: Condition): string {
  return printConditionChunks(ruleBase, condition).join(' ');
}

function printFormulaChunks({ variables }: VariableDeclarations, { constant, parts }: Formula): string[] {
  const chunks = constant === 0 && parts.length > 0 ? [] : [String(constant)];
  for (const { variable, factor } of parts) {
    const magnitude = Math.abs(factor);
    const product = `${magnitude === 1 ? '' : `${magnitude} * `}${printName(variables[variable].name)}`;
    if (chunks.length === 0) chunks.push(factor < 0 ? `-${product}` : product);
    else chunks.push(`${factor < 0 ? '-' : '+'} ${product}`);
  }
  return chunks;
}

function printConsequentChunks(ruleBase: VariableDeclarations, consequent: Consequent): string[] {
  const { name, terms } = ruleBase.variables[consequent.output];
  if (consequent.kind === 'formula')
    return prefixFirstChunk(`${printName(name)} =`, printFormulaChunks(ruleBase, consequent.formula));
  return [
    `${printName(name)} is ${consequent.negated ? 'not ' : ''}${printName(terms[consequent.term].name)}`,
  ];
}

export function printConsequent(ruleBase: VariableDeclarations, consequent: Consequent): string {
  return printConsequentChunks(ruleBase, consequent).join(' ');
}

function prefixFirstChunk(prefix: string, [first, ...rest]: string[]): string[] {
  return [`${prefix} ${first}`, ...rest];
}

/** Prints `rule` on one line if it fits. Otherwise `then` starts a new line, and long clauses wrap. */
export function printRule(ruleBase: VariableDeclarations, rule: Rule): string {
  const heading = rule.name === undefined ? 'if' : `rule ${printName(rule.name)}: if`;
  const conditionChunks = prefixFirstChunk(heading, printConditionChunks(ruleBase, rule.condition));
  const consequentChunks = rule.consequents.flatMap((consequent, index) =>
    prefixFirstChunk(index === 0 ? 'then' : 'and', printConsequentChunks(ruleBase, consequent)),
  );
  if (rule.weight !== 1) consequentChunks.push(`with ${rule.weight}`);
  if (rule.priority !== 0) consequentChunks.push(`priority ${rule.priority}`);
  const singleLine = [...conditionChunks, ...consequentChunks].join(' ');
  const lines = fitsLineWidth(singleLine)
    ? [singleLine]
    : [wrapChunks(conditionChunks), wrapChunks(prefixFirstChunk(' ', consequentChunks))];
  if (rule.confidence?.length) {
    lines.push(
      wrapList(
        '  confidence',
        rule.confidence.map(({ centre, width }) => `gaussian(${centre}, ${width})`),
      ),
    );
  }
  if (rule.because !== undefined) lines.push(`  because ${quoteString(rule.because)}`);
  return lines.join('\n');
}
