// Merges rules that were lowered one consequent at a time.
import { InputError } from '../../problem';
import { createJunction } from '../conditions';
import type { PortableRuleBase, PortableRule } from './portable';

/**
 * Merges the rules that conclude the same value into one `or` rule, and changes the output's defuzzifier from
 * `singletons` to `average`. Only jFuzzyLogic aggregates such rules itself, so its rules are returned
 * unchanged.
 */
export function mergeSingletonRules(
  { target, outputs }: PortableRuleBase,
  output: number,
  rules: PortableRule[],
): PortableRule[] {
  const { operators, variable } = outputs[output];
  if (operators.defuzzifier !== 'singletons' || target === 'fcl-jfuzzylogic') return rules;
  operators.defuzzifier = 'average';
  if (operators.aggregation === 'sum') return rules;
  const rulesByValue = Map.groupBy(rules, ({ consequents }) =>
    JSON.stringify(variable.terms[consequents[0].term].definition),
  );
  return [...rulesByValue.values()].map(([first, ...others]) => {
    if (others.length === 0) return first;
    const canJoin = operators.aggregation === operators.or && (first.weight === 1 || operators.or === 'max');
    const unmergeableRule = others.find(({ weight }) => !canJoin || weight !== first.weight);
    if (!unmergeableRule)
      return {
        ...first,
        condition: createJunction(
          'or',
          [first, ...others].map(({ condition }) => condition),
        ),
      };
    const cause =
      'This rule concludes the same value as an earlier one, and only jFuzzyLogic pools such rules as "singletons" does.';
    throw new InputError(`${cause} Export for that, or set defuzzifier = average.`, unmergeableRule.line);
  });
}

/** Returns a key of the operators of `output`. Outputs with equal keys can share a rule block. */
export function getRuleBlockKey({ outputs }: PortableRuleBase, output: number): string {
  const { and, or, implication, aggregation, defuzzifier } = outputs[output].operators;
  return [and, or, implication, aggregation, outputs[output].isSugeno && defuzzifier].join();
}

/**
 * Restores source order, and recombines the consequents of a source rule if their condition, weight and rule
 * block are equal.
 */
export function mergeRulesBySourceLine(portable: PortableRuleBase, rules: PortableRule[]): PortableRule[] {
  if (portable.outputs.length === 1) return rules;
  const mergedRules: PortableRule[] = [];
  const rulesByKey = new Map<string, PortableRule>();
  for (const rule of rules.toSorted((a, b) => (a.line ?? 0) - (b.line ?? 0))) {
    const [consequent] = rule.consequents;
    const key = JSON.stringify([
      rule.line,
      rule.weight,
      getRuleBlockKey(portable, consequent.output),
      rule.condition,
    ]);
    const matchingRule = rulesByKey.get(key);
    if (matchingRule?.consequents.every(({ output }) => output !== consequent.output))
      matchingRule.consequents.push(consequent);
    else {
      rulesByKey.set(key, rule);
      mergedRules.push(rule);
    }
  }
  return mergedRules;
}
