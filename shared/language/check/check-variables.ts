import { createUniformTriangles, SHAPES, type Shape } from '../../fuzzy/shapes';
import { validateTerm } from '../../fuzzy/term-geometry';
import { createCategoricalVariable, type Variable } from '../../rule-base';
import { groupDigits } from '../../text/words';
import { LIMITS } from '../limits';
import { NameIndex } from '../names';
import { createReplacementFix, quoteExcerpt } from '../problem-list';
import type { Span, TermNode, VariableNode } from '../syntax/tree';
import type { SymbolTable } from './symbol-table';

/** Reports a duplicate at `span`, citing the line of `firstOccurrence`. */
export function reportDuplicate(
  symbols: SymbolTable,
  span: Span,
  messagePrefix: string,
  firstOccurrence: Span,
  advice: string,
): void {
  const line = symbols.problems.lines.getLineNumber(firstOccurrence.start);
  symbols.problems.addError(span, 'duplicate', `${messagePrefix} already, on line ${line}. ${advice}`);
}

/** Returns the declared range, or [0, 1] if it is absent or invalid. */
function checkRange(symbols: SymbolTable, { range }: VariableNode): { min: number; max: number } {
  if (range && range.min < range.max) return range;
  if (range && range.min === range.max) {
    symbols.problems.addError(
      range,
      'range',
      `This range is empty: it starts and ends at ${range.min}. Make its end higher than its start.`,
    );
  } else if (range) {
    const swappedRange = `from ${range.max} to ${range.min}`;
    symbols.problems.addError(
      range,
      'range',
      `This range runs backwards. Write the lower number first: ${swappedRange}.`,
      createReplacementFix(range, swappedRange),
    );
  }
  return { min: 0, max: 1 };
}

function buildNumericVariable(symbols: SymbolTable, node: VariableNode, termNodes: TermNode[]): Variable {
  const { min, max } = checkRange(symbols, node);
  const evenTermNodes = node.evenTerms?.members ?? [];
  const triangles = createUniformTriangles(min, max, evenTermNodes.length);
  const evenShapes = new Map(evenTermNodes.map((termNode, index) => [termNode, triangles[index]]));
  const placeholderShape: Shape = { kind: 'number', parameters: [min] };
  const terms = termNodes.map((termNode) => ({
    name: termNode.name.text,
    shape: termNode.shape?.shape ?? evenShapes.get(termNode) ?? placeholderShape,
  }));
  return { name: node.name.text, role: node.role, scale: 'numeric', min, max, terms };
}

function buildCategoricalVariable(
  symbols: SymbolTable,
  node: VariableNode,
  scale: 'ordered' | 'nominal',
  termNodes: TermNode[],
): Variable {
  const nodeWithShape = node.evenTerms ?? termNodes.find((termNode) => termNode.shape);
  if (nodeWithShape) {
    const message = `${quoteExcerpt(node.name.text)} is a list of labels, which have no shapes. Add to the list, or give it a range such as “from 0 to 100”.`;
    symbols.problems.addError(nodeWithShape, 'label-shape', message);
  }
  return createCategoricalVariable(
    node.name.text,
    node.role,
    scale,
    termNodes.map(({ name }) => name.text),
  );
}

function declareTerms(symbols: SymbolTable, node: VariableNode, variableIndex: number): TermNode[] {
  const names = new NameIndex();
  const termNodes: TermNode[] = [];
  for (const termNode of node.terms) {
    const { name } = termNode;
    if (termNodes.length === LIMITS.termsPerVariable) {
      const formattedLimit = groupDigits(LIMITS.termsPerVariable);
      symbols.problems.addError(
        name,
        'limit',
        `A variable can have at most ${formattedLimit} terms or labels. Merge some of them.`,
      );
      break;
    }
    if (names.add(name.text, termNodes.length))
      symbols.addReference(name, variableIndex, termNodes.push(termNode) - 1);
    else {
      const messagePrefix = `${quoteExcerpt(node.name.text)} has ${quoteExcerpt(name.text)}`;
      reportDuplicate(
        symbols,
        name,
        messagePrefix,
        termNodes[names.find(name.text) ?? 0],
        'Rename or remove one of the two.',
      );
    }
  }
  symbols.termNames.push(names);
  return termNodes;
}

export function declareVariable(symbols: SymbolTable, node: VariableNode): void {
  const { ruleBase, problems } = symbols;
  const { name, scale } = node;
  const variableIndex = ruleBase.variables.length;
  if (!symbols.variableNames.add(name.text, variableIndex)) {
    const firstOccurrence = symbols.declarations[symbols.variableNames.find(name.text) ?? 0];
    const messagePrefix = `There is an ${firstOccurrence.role} named ${quoteExcerpt(firstOccurrence.name.text)}`;
    return reportDuplicate(symbols, name, messagePrefix, firstOccurrence, 'Rename or remove one of the two.');
  }
  symbols.addReference(name, variableIndex);
  const termNodes = declareTerms(symbols, node, variableIndex);
  const variable =
    scale === 'ordered' || scale === 'nominal'
      ? buildCategoricalVariable(symbols, node, scale, termNodes)
      : buildNumericVariable(symbols, node, termNodes);
  variable.terms.forEach((term, termIndex) => (term.source = problems.toSource(termNodes[termIndex])));
  if (node.unit) variable.unit = node.unit.text;
  if (node.required) variable.required = true;
  if (node.required && node.role === 'output') {
    const fix = createReplacementFix(node.required, '', 'Remove “required”');
    problems.addError(node.required, 'wrong-role', 'Only an input can be required. Remove the word.', fix);
  }
  variable.source = problems.toSource(node);
  ruleBase.variables.push(variable);
  symbols.declarations.push(node);
}

/**
 * Reports terms that are invalid for their variable's range. Must run after the settings are checked, because
 * `cutoff` determines the support of a smooth term.
 */
export function checkTermsInRange({ ruleBase, declarations, problems }: SymbolTable): void {
  for (const { range, terms } of declarations) {
    if (!range || range.min >= range.max) continue;
    for (const { name, shape: node } of terms) {
      if (!node || SHAPES[node.shape.kind].validateParameters(node.shape.parameters)) continue;
      const error = validateTerm(node.shape, range.min, range.max, ruleBase.settings.cutoff);
      if (error) problems.addError(node, 'term-range', `The term ${quoteExcerpt(name.text)} ${error}.`);
    }
  }
}
