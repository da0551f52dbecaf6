import { isInterval } from '../../decision-table/columns';
import type {
  AtomicCondition,
  ConjunctiveRule,
  ConjunctiveRules,
} from '../../decision-table/conjunctive-rules';
import { computeIntervalMatchDegree } from '../../fuzzy/interval';
import type { TermGeometry } from '../../fuzzy/term-geometry';
import type { VariableValue } from '../variable-values';

/** Returns the conditions in use on each column. */
export function groupConditionsByColumn({ columns, conditions }: ConjunctiveRules): AtomicCondition[][] {
  const groups = Map.groupBy(conditions, ({ column }) => column);
  return columns.map((_, column) => groups.get(column) ?? []);
}

/** Returns the degree to which a crisp or fuzzy `value` satisfies the condition. */
export function computeConditionDegree(
  { columns }: ConjunctiveRules,
  { column, term }: AtomicCondition,
  value: number | TermGeometry,
): number {
  const { set } = columns[column].terms[term];
  return isInterval(set) ? computeIntervalMatchDegree(set, value) : set.computeMatchDegree(value);
}

/** Returns the sum of `shares` over those of `rules` of which no condition holds at `values`. */
export function computeUnmetShare(
  conjunctiveRules: ConjunctiveRules,
  rules: readonly ConjunctiveRule[],
  shares: readonly number[],
  values: readonly VariableValue[],
): number {
  const isMet = (condition: AtomicCondition): boolean => {
    const value = values[conjunctiveRules.columns[condition.column].variable];
    return value !== null && computeConditionDegree(conjunctiveRules, condition, value) > 0;
  };
  let total = 0;
  for (let index = 0; index < rules.length; index++)
    if (!rules[index].conditions.some(isMet)) total += shares[index];
  return total;
}
