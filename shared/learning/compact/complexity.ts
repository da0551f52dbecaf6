// The complexity of a rule base. Each unit must reduce the loss by the complexity penalty.
import type { Predicate } from './candidate-rule';

const RULE_COMPLEXITY = 1;
const PREDICATE_COMPLEXITY = 2;
/**
 * A label predicate has no edge to penalise, but selecting the best of many labels overfits just as easily.
 */
const LABEL_COMPLEXITY = 1.5;
export const EDGE_COMPLEXITY = 1.5;

export function computeRuleComplexity(
  rules: readonly { predicates: readonly Predicate[] }[],
  edgeCount: number,
): number {
  const predicates = rules.flatMap((rule) => rule.predicates);
  const labelCount = predicates.filter((predicate) => 'label' in predicate).length;
  const ruleComplexity = RULE_COMPLEXITY * rules.length + PREDICATE_COMPLEXITY * predicates.length;
  return ruleComplexity + LABEL_COMPLEXITY * labelCount + EDGE_COMPLEXITY * edgeCount;
}
