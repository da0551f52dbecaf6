// Message fragments shared by several audit checks.
import type { Conclusion } from '../inference/conclusion';
import type { Consequent, RuleBase, Variable } from '../rule-base';
import { formatValue } from '../text/numbers';
import { formatRuleReferences } from '../text/rule-references';

/** Returns the term name of `consequent`, or the formatted `value` if it is a formula. */
export function formatConsequentValue(ruleBase: RuleBase, consequent: Consequent, value: number): string {
  const variable = ruleBase.variables[consequent.output];
  if (consequent.kind === 'formula') return formatValue(variable, value);
  return (consequent.negated ? 'not ' : '') + variable.terms[consequent.term].name;
}

export function formatValueOrUndecided(variable: Variable, value: number | null): string {
  return value === null ? 'undecided' : formatValue(variable, value);
}

/** Returns the rules that have a share in the interpolation. Under `continuous`, the largest share comes first. */
export function getInterpolatedRules({ rules, trace }: Conclusion): number[] {
  if (trace?.interpolation?.method !== 'continuous') return rules;
  const chosenRules = trace.interpolation.chosen.filter(({ share }) => share > 0);
  return [...new Set(chosenRules.sort((a, b) => b.share - a.share).map(({ rule }) => rule))];
}

/** Describes which rules produced a decided, traced conclusion, as in "from rule drought". */
export function describeConclusionOrigin(ruleBase: RuleBase, conclusion: Conclusion): string {
  const { rules, trace } = conclusion;
  if (rules.length === 0) return 'from “otherwise”';
  if (!trace?.interpolation) return `from ${formatRuleReferences(ruleBase, rules)}`;
  if (trace.interpolation.mixture?.kind !== 'weak-match')
    return `interpolated from ${formatRuleReferences(ruleBase, getInterpolatedRules(conclusion))}`;
  const activeRules = trace.firing.flatMap(({ rule, counts }) => (counts ? [rule] : []));
  return `partly interpolated and partly from a weak match of ${formatRuleReferences(ruleBase, activeRules)}`;
}
