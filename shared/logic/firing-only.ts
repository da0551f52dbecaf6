// Identifies the rules and conditions that are used in firing but excluded from the decision table and
// interpolation.
import { computeSum } from '../collections/arrays';
import { createTermGeometries } from '../fuzzy/term-geometry';
import type { Condition, Consequent, Rule, RuleBase } from '../rule-base';
import { groupDigits } from '../text/words';
import {
  convertToDnf,
  estimateCombinationCount,
  getConjunctivePropositions,
  type FiringOnlyReason,
  type TermTable,
} from './dnf';

const MAX_COMBINATIONS_PER_RULE = 20_000;
const MAX_TOTAL_COMBINATIONS = 500_000;
/**
 * Limit on the total number of conditions in the expansions of rules with several combinations. These
 * dominate memory use.
 */
const MAX_TOTAL_CONDITIONS = 10_000_000;

export function createTermTable({ variables, settings }: RuleBase): TermTable {
  return {
    variables,
    geometries: variables.map((variable) => createTermGeometries(variable, settings.cutoff)),
  };
}

/** Returns an upper bound on the number of conditions in one DNF clause of `condition`. */
function computeMaxClauseLength(condition: Condition, negated = false): number {
  if ('operand' in condition)
    return computeMaxClauseLength(condition.operand, negated !== (condition.kind === 'not'));
  if (!('operands' in condition)) return 1;
  const clauseLengths = condition.operands.map((operand) => computeMaxClauseLength(operand, negated));
  return (condition.kind === 'or') !== negated
    ? clauseLengths.reduce((a, b) => Math.max(a, b))
    : computeSum(clauseLengths);
}

/**
 * Returns the indices of the rules with too many combinations to expand. The largest are excluded first,
 * regardless of file order.
 */
export function findOversizedRules(rules: readonly Rule[], termTable: TermTable): Set<number> {
  const combinationCounts = rules.map((rule) =>
    rule.weight > 0 ? estimateCombinationCount(rule.condition, termTable) : 0,
  );
  const conditionCounts = rules.map(({ condition, consequents }, ruleIndex) =>
    combinationCounts[ruleIndex] > 1
      ? combinationCounts[ruleIndex] * computeMaxClauseLength(condition) * consequents.length
      : 0,
  );
  const sumWithinLimit = (maxCombinations: number, counts: number[]): number =>
    computeSum(counts.filter((_, ruleIndex) => combinationCounts[ruleIndex] <= maxCombinations));
  const fitsTotalLimits = (maxCombinations: number): boolean =>
    sumWithinLimit(maxCombinations, combinationCounts) <= MAX_TOTAL_COMBINATIONS &&
    sumWithinLimit(maxCombinations, conditionCounts) <= MAX_TOTAL_CONDITIONS;
  let maxCombinations = MAX_COMBINATIONS_PER_RULE;
  while (maxCombinations > 1 && !fitsTotalLimits(maxCombinations))
    maxCombinations = Math.floor(maxCombinations / 2);
  return new Set(
    combinationCounts.flatMap((combinationCount, ruleIndex) =>
      combinationCount > maxCombinations ? [ruleIndex] : [],
    ),
  );
}

/** True if `consequent` is a formula, or a term that is neither negated nor multimodal. */
export function isInterpolableConsequent(consequent: Consequent, { geometries }: TermTable): boolean {
  if (consequent.kind === 'formula') return true;
  return !consequent.negated && !geometries[consequent.output][consequent.term].isMultimodal;
}

const REASON_MESSAGES: Record<FiringOnlyReason | 'conclusion' | 'oversized', string> = {
  unknown: '"is unknown" counts only when the rule fires. Interpolation doesn\'t use that part.',
  multimodal:
    "A term with several humps counts only when the rule fires. Interpolation doesn't use that part.",
  'incompatible terms':
    'Two terms of one input joined by "and" count only when the rule fires. Interpolation doesn\'t use that part.',
  conclusion:
    "A conclusion that is negated or has several humps counts only when the rule fires. Interpolation doesn't use it.",
  oversized:
    'This rule stands for too many combinations of terms to take part in interpolation. It still fires. ' +
    `The limit is ${groupDigits(MAX_COMBINATIONS_PER_RULE)} for a rule and ` +
    `${groupDigits(MAX_TOTAL_COMBINATIONS)} in all, or fewer for long rules; use fewer "or"s and "not"s to bring it back.`,
};

/**
 * Returns the rules that interpolation uses only partially or not at all, each with a message for the editor.
 */
export function findFiringOnlyRules(
  ruleBase: RuleBase,
): { rule: number; oversized: boolean; message: string }[] {
  const termTable = createTermTable(ruleBase);
  const oversizedRules = findOversizedRules(ruleBase.rules, termTable);
  return ruleBase.rules.flatMap(({ condition, consequents, weight }, ruleIndex) => {
    let reason: keyof typeof REASON_MESSAGES | undefined;
    if (weight === 0) return [];
    if (oversizedRules.has(ruleIndex)) reason = 'oversized';
    else if (!consequents.every((consequent) => isInterpolableConsequent(consequent, termTable)))
      reason = 'conclusion';
    else if (!getConjunctivePropositions(condition, termTable))
      convertToDnf(condition, termTable, (clauseReason) => (reason ??= clauseReason));
    return reason
      ? [{ rule: ruleIndex, oversized: reason === 'oversized', message: REASON_MESSAGES[reason] }]
      : [];
  });
}
