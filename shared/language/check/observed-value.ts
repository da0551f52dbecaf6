import type { Observed, Term, Variable } from '../../rule-base';
import { foldName } from '../names';
import type { ValueNode } from '../syntax/tree';

const UNKNOWN_WORDS = new Set(['', '?', 'na', 'n/a', 'unknown']);

export function isUnknownMarker(text: string): boolean {
  return UNKNOWN_WORDS.has(foldName(text));
}

/** Converts a term to an observed value. A label's shape is a single number, its index. */
export function termToObserved({ shape }: Term): Observed {
  return shape.kind === 'number' ? shape.parameters[0] : shape;
}

/**
 * Resolves a value node, using `findTerm` to look up its name. Returns undefined if it is invalid for
 * `variable`.
 */
export function resolveObservedValue(
  variable: Variable,
  { number, name, shape }: ValueNode,
  findTerm: (name: NonNullable<ValueNode['name']>) => number | undefined,
): Observed | undefined {
  const isNumeric = variable.scale === 'numeric';
  if (isNumeric && (number ?? shape) !== undefined) return number ?? shape;
  const term = name && findTerm(name);
  if (term !== undefined) return termToObserved(variable.terms[term]);
  if (number !== undefined) {
    // A spreadsheet may turn the label 2 into 2.0.
    const labelIndex = variable.terms.findIndex((candidate) => Number(candidate.name) === number);
    return labelIndex < 0 ? undefined : labelIndex;
  }
  return !shape && isUnknownMarker(name?.text ?? '') ? null : undefined;
}
