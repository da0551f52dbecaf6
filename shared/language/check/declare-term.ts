import { SHAPES, type Shape } from '../../fuzzy/shapes';
import type { Fix, TextEdit } from '../../problem';
import type { Term, Variable } from '../../rule-base';
import { roundForSpan } from '../../text/numbers';
import { createInsertLinesEdit } from '../edits/text-edits';
import { printName, printShape } from '../print/values';
import type { VariableNode } from '../syntax/tree';

/** Returns an edit that appends `terms` after a variable's existing terms, or to its label list. */
export function appendTerms(text: string, node: VariableNode, terms: readonly Term[]): TextEdit {
  if (node.scale === 'numeric') {
    const width = node.terms.reduce(
      (maxWidth, { name, shape }) => Math.max(maxWidth, shape ? name.end - name.start : 0),
      0,
    );
    const lines = terms.map(({ name, shape }) => `  ${printName(name).padEnd(width)} = ${printShape(shape)}`);
    return createInsertLinesEdit(text, node, lines.join('\n'));
  }
  const { end } = node.terms.at(-1) ?? node;
  return { start: end, end, text: terms.map(({ name }) => `, ${printName(name)}`).join('') };
}

/**
 * Returns a default shape for a new term: a triangle over the widest interval between existing breakpoints.
 */
function suggestTermShape({ min, max, terms }: Variable): Shape {
  const breakpoints = terms.flatMap(({ shape }) => SHAPES[shape.kind].getBreakpoints(shape.parameters));
  const boundaries = [min, ...breakpoints.filter((x) => x > min && x < max), max].sort((a, b) => a - b);
  let widestIndex = 1;
  for (let index = 2; index < boundaries.length; index++) {
    if (boundaries[index] - boundaries[index - 1] > boundaries[widestIndex] - boundaries[widestIndex - 1])
      widestIndex = index;
  }
  const [start, end] = [boundaries[widestIndex - 1], boundaries[widestIndex]];
  const parameters = [start, (start + end) / 2, end].map((x) => roundForSpan(x, end - start));
  return { kind: 'triangle', parameters };
}

export function createDeclareTermFix(
  text: string,
  node: VariableNode,
  variable: Variable,
  name: string,
): Fix {
  const edit = appendTerms(text, node, [{ name, shape: suggestTermShape(variable) }]);
  return { title: `Add ${printName(name)} to ${printName(variable.name)}`, edits: [edit] };
}
