// Parses a spreadsheet cell in an input or output column.
import { foldName } from '../../language/names';
import { printName } from '../../language/print';
import { InputError } from '../../problem';
import type { ComparisonOperator } from '../../fuzzy/interval';
import type { NumberStyle } from '../../data-files/data-table';
import { explainAmbiguousNumber, parseCellNumber } from '../../data-files/numbers';

/**
 * A term name, a numeric range or a comparison. `modifierPrefix` holds the words before a name, such as "not
 * very ".
 */
export type CellAtom =
  | { kind: 'name'; name: string; modifierPrefix: string }
  | { kind: 'range'; from: number; to: number }
  | { kind: 'compare'; comparison: ComparisonOperator; value: number };

/** A disjunction of conjunctions of atoms. It is empty for a blank or wildcard cell. */
export type CellExpression = CellAtom[][];

export interface CellParseOptions {
  numberStyle: NumberStyle;
  /** The folded names of the variable's terms, if the sheet defines them. */
  termNames?: ReadonlySet<string>;
}

const WILDCARD_PATTERN = /^(?:|[-–—*?]|any|n\/?a|don['’]?t care)$/i;
const COMPARISONS: Record<string, ComparisonOperator> = {
  '<': '<',
  '>': '>',
  '<=': '<=',
  '>=': '>=',
  '≤': '<=',
  '≥': '>=',
};
/** Excludes hedges: if the sheet defines no terms, "very low" is a separate label. */
const LABEL_PREFIX_PATTERN = /^(?:not |at least |at most )+/i;
const TERM_PREFIX_PATTERN = /^(?:not|at least|at most|very|somewhat|extremely|seldom) /i;
const MAX_HEDGES = 5;
const MAX_NUMERIC_LENGTH = 80;

/** Parses `cellText`. Throws `InputError` at `line` if it is ambiguous or has a reversed range. */
export function parseRuleCell(cellText: string, options: CellParseOptions, line: number): CellExpression {
  const text = cellText.replace(/\s+/g, ' ');
  const isTerm = (name: string): boolean => options.termNames?.has(foldName(name)) ?? false;

  function parseOperand(numberText: string): number {
    const value = parseCellNumber(numberText.trim(), options.numberStyle);
    const ambiguityMessage =
      Number.isNaN(value) && explainAmbiguousNumber(numberText.trim(), options.numberStyle);
    if (ambiguityMessage) throw new InputError(ambiguityMessage, line);
    return value;
  }

  function parseNumericAtom(fragment: string): CellAtom | undefined {
    if (fragment.length > MAX_NUMERIC_LENGTH || !/\d/.test(fragment)) return undefined;
    const [, operator, boundText] = /^([<>]=?|[≤≥])(.+)$/.exec(fragment) ?? [];
    if (operator)
      return Number.isNaN(parseOperand(boundText))
        ? undefined
        : { kind: 'compare', comparison: COMPARISONS[operator], value: parseOperand(boundText) };
    const [, start = fragment, end = fragment] = /^(.*?\d) ?(?:\.\.|…| to |[-–]) ?(.+)$/.exec(fragment) ?? [];
    const [from, to] = [parseOperand(start), parseOperand(end)];
    if (from > to) throw new InputError(`"${fragment}" runs backwards. Write the lower number first.`, line);
    return from <= to ? { kind: 'range', from, to } : undefined;
  }

  function parseNameAtom(fragment: string): CellAtom {
    let name = fragment;
    if (!options.termNames) name = fragment.replace(LABEL_PREFIX_PATTERN, '');
    else
      for (let remainingHedges = MAX_HEDGES; remainingHedges > 0 && !isTerm(name); remainingHedges--)
        name = name.replace(TERM_PREFIX_PATTERN, '');
    return {
      kind: 'name',
      name,
      modifierPrefix: fragment.slice(0, fragment.length - name.length).toLowerCase(),
    };
  }

  function parseConjunction(fragment: string): CellAtom[] {
    const numericAtoms = isTerm(fragment) ? [undefined] : fragment.split(/ and /i).map(parseNumericAtom);
    return numericAtoms.every((atom) => atom !== undefined) ? numericAtoms : [parseNameAtom(fragment)];
  }

  if (isTerm(text)) return [[{ kind: 'name', name: text, modifierPrefix: '' }]];
  if (WILDCARD_PATTERN.test(text)) return [];
  const fragments = text
    .split(/,? or |, /i)
    .map((fragment) => fragment.trim())
    .filter(Boolean);
  // "not A or B" could mean either "not (A or B)" or "(not A) or B".
  if (fragments.length > 1 && /^not /i.test(fragments[0])) {
    throw new InputError(`"${text}" can be read in two ways. List the labels that do hold.`, line);
  }
  return fragments.map(parseConjunction);
}

/** Returns the name of the term that represents a number or a range. */
export function getRangeTermName({ from, to }: { from: number; to: number }): string {
  return from === to ? String(from) : `${from} to ${to}`;
}

/**
 * Formats `cell` as a condition on `variable` in the rule language. If `hasRangeTerms` is true, a number or a
 * range becomes a term reference, so that Lacuna can interpolate between such terms.
 */
export function formatCellCondition(variable: string, cell: CellExpression, hasRangeTerms: boolean): string {
  const variableName = printName(variable);
  const formatAtom = (atom: CellAtom): string => {
    if (atom.kind === 'name') return `${variableName} is ${atom.modifierPrefix}${printName(atom.name)}`;
    if (atom.kind === 'compare') return `${variableName} ${atom.comparison} ${atom.value}`;
    return hasRangeTerms
      ? `${variableName} is ${printName(getRangeTermName(atom))}`
      : `${variableName} >= ${atom.from} and ${variableName} <= ${atom.to}`;
  };
  const disjuncts = cell.map((atoms) => atoms.map(formatAtom).join(' and '));
  return disjuncts.length > 1 ? `(${disjuncts.join(' or ')})` : disjuncts[0];
}
