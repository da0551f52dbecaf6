import type { Condition, RuleBase } from '../rule-base';
import { printCondition } from './print';

/** Returns a string that is equal for conditions differing only in the operand order of `and` or `or`. */
export function getCanonicalForm(ruleBase: RuleBase, condition: Condition): string {
  if ('variable' in condition) return printCondition(ruleBase, condition);
  if ('operand' in condition) {
    return `${condition.kind === 'hedge' ? condition.hedge : 'not'}(${getCanonicalForm(ruleBase, condition.operand)})`;
  }
  return `${condition.kind}(${condition.operands
    .map((operand) => getCanonicalForm(ruleBase, operand))
    .sort()
    .join()})`;
}
