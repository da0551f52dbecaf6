import type { Outline } from '../../fuzzy/trapezoid';
import { convertTrapezoidToShape, SHAPES, type Shape } from '../../fuzzy/shapes';
import { validateTerm } from '../../fuzzy/term-geometry';
import { InputError, type TextEdit } from '../../problem';
import { collectPropositions, type RuleBase, type Term } from '../../rule-base';
import { roundForSpan } from '../../text/numbers';
import { appendTerms } from '../check/declare-term';
import { findLineStart } from '../lines';
import { NameIndex } from '../names';
import { printTerms } from '../print/rule-base';
import { printShape } from '../print/values';
import { quoteExcerpt } from '../problem-list';
import { parseEditableDocument, generateUniqueName, type EditableDocument } from './editable-document';
import { createReplaceEdit } from './text-edits';

export interface NewTerm {
  variable: number;
  term: Term;
}

/** Creates a term for `variable` named "about 20", or "about 20 (2)" if that name exists. */
export function createApproximateTerm(
  { variables }: RuleBase,
  variable: number,
  value: number,
  trapezoid: Outline,
): NewTerm {
  const baseName = `about ${value}`;
  const name = generateUniqueName(variables[variable].terms, (suffix) =>
    suffix === 1 ? baseName : `${baseName} (${suffix})`,
  );
  return { variable, term: { name, shape: convertTrapezoidToShape(trapezoid) } };
}

/**
 * True if a rule uses `is at least` or `is at most` on `variable`, so that adding a term could change its
 * meaning.
 */
export function isTermOrderUsed({ rules }: RuleBase, variable: number): boolean {
  return rules.some(({ condition }) =>
    collectPropositions(condition).some(
      (proposition) => proposition.variable === variable && proposition.kind.startsWith('at '),
    ),
  );
}

function assertValidShape({ ruleBase }: EditableDocument, variable: number, { name, shape }: Term): void {
  const { min, max, scale } = ruleBase.variables[variable];
  if (scale !== 'numeric') return;
  const parameterError = shape.parameters.every(Number.isFinite)
    ? SHAPES[shape.kind].validateParameters(shape.parameters)
    : 'a number is missing';
  const error = parameterError
    ? `can't be drawn: ${parameterError}`
    : validateTerm(shape, min, max, ruleBase.settings.cutoff);
  if (error) throw new InputError(`The term ${quoteExcerpt(name)} ${error}.`);
}

/**
 * Returns edits that declare `newTerms`. Throws an `InputError` for an empty or duplicate name or an invalid
 * shape.
 */
export function declareTerms(document: EditableDocument, newTerms: readonly NewTerm[]): TextEdit[] {
  return Array.from(
    Map.groupBy(newTerms, ({ variable }) => variable),
    ([variable, group]) => {
      const terms = group.map(({ term }) => term);
      const declaration = document.ruleBase.variables[variable];
      const names = new NameIndex(declaration.terms);
      for (const term of terms) {
        if (term.name.trim() === '') throw new InputError('Give the term a name.');
        if (!names.add(term.name, 0))
          throw new InputError(
            `${declaration.name} has ${quoteExcerpt(term.name)} already. Choose another name.`,
          );
        assertValidShape(document, variable, term);
      }
      return appendTerms(document.text, document.variables[variable], terms);
    },
  );
}

/**
 * Returns edits that change a term's shape. A term in a `terms A, B, C` clause has no explicit shape, so the
 * whole clause is expanded to explicit shapes with rounded parameters.
 */
export function setTermShape(text: string, variable: number, term: number, shape: Shape): TextEdit[] {
  const document = parseEditableDocument(text);
  const { terms, scale, min, max } = document.ruleBase.variables[variable];
  if (scale !== 'numeric') throw new InputError('A label has no shape to change.');
  const changedTerm = { ...terms[term], shape };
  assertValidShape(document, variable, changedTerm);
  const { terms: nodes, evenTerms } = document.variables[variable];
  const shapeNode = nodes[term].shape;
  if (shapeNode || !evenTerms) return [createReplaceEdit(text, shapeNode ?? nodes[term], printShape(shape))];
  const firstIndex = nodes.indexOf(evenTerms.members[0]);
  const step = (max - min) / evenTerms.members.length;
  const roundParameter = (x: number): number => (x === min || x === max ? x : roundForSpan(x, step));
  const roundedTerms = terms.map((original) => ({
    ...original,
    shape: { ...original.shape, parameters: original.shape.parameters.map(roundParameter) },
  }));
  const lines = printTerms(
    roundedTerms.with(term, changedTerm).slice(firstIndex, firstIndex + evenTerms.members.length),
  ).join('\n');
  const linePrefix = text.slice(findLineStart(text, evenTerms.start), evenTerms.start);
  if (linePrefix.trim() === '') return [createReplaceEdit(text, evenTerms, lines.trimStart())];
  return [
    createReplaceEdit(
      text,
      { start: evenTerms.start - (linePrefix.length - linePrefix.trimEnd().length), end: evenTerms.end },
      `\n${lines}`,
    ),
  ];
}
