import { getRuleName, type RuleBase } from '../rule-base';
import { formatList } from './words';

const MAX_LISTED_RULES = 4;

/** Returns a noun phrase for a rule, such as "rule drought" or "the rule on line 12". */
export function formatRuleReference(ruleBase: RuleBase, ruleIndex: number): string {
  const { name, source } = ruleBase.rules[ruleIndex];
  if (name !== undefined) return `rule ${name}`;
  return source ? `the rule on line ${source.line}` : getRuleName(ruleBase, ruleIndex);
}

/** Returns a noun phrase for several rules. `annotations[i]` follows rule i in brackets. */
export function formatRuleReferences(
  ruleBase: RuleBase,
  ruleIndices: readonly number[],
  annotations?: readonly string[],
  maxItems = MAX_LISTED_RULES,
): string {
  const references = ruleIndices.map(
    (ruleIndex, index) =>
      formatRuleReference(ruleBase, ruleIndex) + (annotations ? ` (${annotations[index]})` : ''),
  );
  const plurals = { 'rule ': 'rules', 'the rule on line ': 'the rules on lines' };
  for (const [prefix, plural] of ruleIndices.length > 1 ? Object.entries(plurals) : []) {
    if (!references.every((reference) => reference.startsWith(prefix))) continue;
    return `${plural} ${formatList(
      references.map((reference) => reference.slice(prefix.length)),
      'and',
      maxItems,
    )}`;
  }
  return formatList(references, 'and', maxItems);
}
