// Converts a condition to disjunctive normal form (DNF). Each clause is a conjunction of constraints on
// variables.
import {
  createClosedInterval,
  containsPoint,
  intersectIntervals,
  createComparisonInterval,
  isEmptyInterval,
  type Interval,
} from '../fuzzy/interval';
import { TOLERANCE } from '../math';
import type { TermGeometry } from '../fuzzy/term-geometry';
import type { Condition, Proposition, Variable } from '../rule-base';

/** A rule base's variables, with the geometry of their terms. */
export interface TermTable {
  variables: readonly Variable[];
  /** Indexed by variable, then by term. */
  geometries: readonly TermGeometry[][];
}

/**
 * The terms that a clause allows for one variable: `includedTerms`, or `interval`, or all but
 * `excludedTerms`.
 */
export interface VariableConstraint {
  variable: number;
  includedTerms?: number[];
  interval?: Interval;
  excludedTerms?: number[];
  /** True if a rule that violates this constraint is not a candidate for interpolation. */
  isHard: boolean;
}

/** A conjunction of constraints, sorted by variable. */
export type DnfClause = VariableConstraint[];

type TermProposition = Extract<Proposition, { term: number }>;

/** Why part of a condition has no conjunctive rule, and so is used only in firing. */
export type FiringOnlyReason = 'unknown' | 'multimodal' | 'incompatible terms';

/**
 * Returns the indices of the declared terms that `is`, `is at least` or `is at most` refers to. Terms are
 * ordered by representative value.
 */
export function getReferencedTerms(proposition: TermProposition, terms: readonly TermGeometry[]): number[] {
  if (proposition.kind === 'is') return [proposition.term];
  const direction = proposition.kind === 'at least' ? 1 : -1;
  return terms.flatMap((term, index) =>
    direction * (term.representativeValue - terms[proposition.term].representativeValue) >= -TOLERANCE
      ? [index]
      : [],
  );
}

function createConstraint(
  proposition: Exclude<Proposition, { kind: 'unknown' }>,
  negated: boolean,
  termTable: TermTable,
): VariableConstraint {
  const { variable } = proposition;
  const { scale, min, max, terms } = termTable.variables[variable];
  if (proposition.kind === 'compare') {
    const interval = intersectIntervals(
      createComparisonInterval(proposition.comparison, proposition.value, negated),
      createClosedInterval(min, max),
    );
    if (scale === 'numeric') return { variable, interval, isHard: true };
    return {
      variable,
      includedTerms: [...terms.keys()].filter((label) => containsPoint(interval, label)),
      isHard: true,
    };
  }
  const referencedTerms = getReferencedTerms(proposition, termTable.geometries[variable]);
  const isHard = scale === 'nominal' || (scale === 'ordered' && (negated || proposition.kind !== 'is'));
  return negated
    ? { variable, excludedTerms: referencedTerms, isHard }
    : { variable, includedTerms: referencedTerms, isHard };
}

/**
 * Returns the conjunction of two constraints on one variable, or `undefined` if no single term satisfies
 * both.
 */
function intersectConstraints(a: VariableConstraint, b: VariableConstraint): VariableConstraint | undefined {
  const { variable } = a;
  const isHard = a.isHard || b.isHard;
  const interval =
    a.interval && b.interval ? intersectIntervals(a.interval, b.interval) : (a.interval ?? b.interval);
  const commonTerms =
    a.includedTerms && b.includedTerms
      ? a.includedTerms.filter((term) => b.includedTerms?.includes(term))
      : (a.includedTerms ?? b.includedTerms);
  if (interval) return commonTerms ? undefined : { variable, interval, isHard };
  const excludedTerms = [...new Set([...(a.excludedTerms ?? []), ...(b.excludedTerms ?? [])])];
  if (!commonTerms) return { variable, excludedTerms, isHard };
  const includedTerms = commonTerms.filter((term) => !excludedTerms.includes(term));
  return includedTerms.length > 0 ? { variable, includedTerms, isHard } : undefined;
}

/**
 * Fast path for a condition that is already a conjunction of unimodal terms on distinct variables, as most
 * are. Returns its propositions sorted by variable, or `undefined` for any other condition.
 */
export function getConjunctivePropositions(
  condition: Condition,
  { geometries }: TermTable,
): readonly TermProposition[] | undefined {
  const operands = condition.kind === 'and' ? condition.operands : [condition];
  if (
    !operands.every(
      (operand): operand is TermProposition =>
        operand.kind === 'is' && !geometries[operand.variable][operand.term].isMultimodal,
    )
  ) {
    return undefined;
  }
  const hasAscendingVariables = (propositions: readonly TermProposition[]): boolean =>
    propositions.every(
      (proposition, index) => index === 0 || proposition.variable > propositions[index - 1].variable,
    );
  if (hasAscendingVariables(operands)) return operands;
  const sortedOperands = operands.toSorted((a, b) => a.variable - b.variable);
  return hasAscendingVariables(sortedOperands) ? sortedOperands : undefined;
}

/**
 * Returns the DNF clauses of `condition`. `onExcluded` is called with the reason for each part that can't be
 * in a conjunctive rule.
 */
export function convertToDnf(
  condition: Condition,
  termTable: TermTable,
  onExcluded?: (reason: FiringOnlyReason) => void,
): DnfClause[] {
  const expandCondition = (node: Condition, negated: boolean): VariableConstraint[][] => {
    if (node.kind === 'unknown') {
      onExcluded?.('unknown');
      return [];
    }
    if ('variable' in node) return [[createConstraint(node, negated, termTable)]];
    if ('operand' in node) return expandCondition(node.operand, negated !== (node.kind === 'not'));
    const operands = node.operands.map((operand) => expandCondition(operand, negated));
    if ((node.kind === 'or') !== negated) return operands.flat();
    let products: VariableConstraint[][] = [[]];
    for (const alternatives of operands) {
      if (alternatives.length === 1) for (const product of products) product.push(...alternatives[0]);
      else
        products = products.flatMap((product) =>
          alternatives.map((alternative) => [...product, ...alternative]),
        );
    }
    return products;
  };

  const simplifyClause = (constraints: VariableConstraint[]): DnfClause | undefined => {
    const clause: DnfClause = [];
    for (const constraint of constraints.sort((a, b) => a.variable - b.variable)) {
      const previousConstraint = clause.at(-1)?.variable === constraint.variable ? clause.pop() : undefined;
      const mergedConstraint = previousConstraint
        ? intersectConstraints(previousConstraint, constraint)
        : constraint;
      if (!mergedConstraint) return void onExcluded?.('incompatible terms');
      if (mergedConstraint.interval && isEmptyInterval(mergedConstraint.interval)) return undefined;
      if (
        onExcluded &&
        mergedConstraint.includedTerms?.some(
          (term) => termTable.geometries[constraint.variable][term].isMultimodal,
        )
      ) {
        onExcluded('multimodal');
      }
      clause.push(mergedConstraint);
    }
    return clause;
  };

  return expandCondition(condition, false)
    .map(simplifyClause)
    .filter((clause) => clause !== undefined);
}

/** Estimates the number of conjunctive rules that `condition` expands to, without expanding it. */
export function estimateCombinationCount(
  condition: Condition,
  termTable: TermTable,
  negated = false,
): number {
  if ('operand' in condition) {
    return estimateCombinationCount(condition.operand, termTable, negated !== (condition.kind === 'not'));
  }
  if ('operands' in condition) {
    const isDisjunction = (condition.kind === 'or') !== negated;
    let total = isDisjunction ? 0 : 1;
    for (const operand of condition.operands) {
      const count = estimateCombinationCount(operand, termTable, negated);
      total = isDisjunction ? total + count : total * count;
    }
    return total;
  }
  if (!('term' in condition) || (condition.kind === 'is' && !negated)) return 1;
  const terms = termTable.geometries[condition.variable];
  const referencedCount = getReferencedTerms(condition, terms).length;
  return Math.max(1, negated ? terms.length - referencedCount : referencedCount);
}
