import type { ConclusionDetails } from '../../engine/evaluate-observation';

/**
 * Returns at most `maxCount` of `items`, in their original order. Variables in the antecedents of the leading
 * rules take precedence, then those with the highest interpolation weight.
 */
export function selectImportantInputs<Item extends { variable: number }>(
  { conclusion, topRules }: ConclusionDetails,
  items: readonly Item[],
  maxCount: number,
): readonly Item[] {
  if (items.length <= maxCount) return items;
  const antecedentVariables = new Set(topRules.flatMap(({ terms }) => terms.map(({ variable }) => variable)));
  const weights = new Map(
    conclusion.trace?.interpolation?.inputs.map(({ variable, weight }) => [variable, weight]),
  );
  const getImportance = ({ variable }: Item): number =>
    Number(antecedentVariables.has(variable)) + (weights.get(variable) ?? 0);
  const selectedItems = new Set(
    items.toSorted((a, b) => getImportance(b) - getImportance(a)).slice(0, maxCount),
  );
  return items.filter((item) => selectedItems.has(item));
}
