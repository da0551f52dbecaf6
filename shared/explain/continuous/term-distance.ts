import type { Interpolation } from '../../inference/interpolation-trace';
import type { RuleBase } from '../../rule-base';
import { formatList } from '../../text/words';

const MAX_LISTED_INPUTS = 4;
/** A smaller number of terms is rounding error. */
const MIN_TERM_COUNT = 1e-6;
const TERM_COUNT_TEXTS = new Map([
  [0, 'under 0.1 of a term'],
  [0.5, 'half a term'],
  [1, 'one term'],
  [2, 'two terms'],
  [3, 'three terms'],
  [4, 'four terms'],
]);

function formatTermCount(termCount: number): string {
  const rounded = Number(termCount.toFixed(1));
  return TERM_COUNT_TEXTS.get(rounded) ?? `${rounded} ${rounded < 1 ? 'of a term' : 'terms'}`;
}

/**
 * Returns a predicate for the closest rule, as in "is two terms away on Pulse and half a term on Temp". It lists the
 * inputs in descending order of distance, and then the unknown ones that the rule tests.
 */
export function describeClosestRuleDistance(
  { variables }: RuleBase,
  { inputs, chosen }: Interpolation,
): string {
  const conditions = chosen[0].conditions.flatMap(({ term, degree, offset }, inputIndex) => {
    const { variable, span } = inputs[inputIndex];
    if (term === null) return [];
    return [
      { name: variables[variable].name, termCount: Math.abs(offset) * span, isUnknown: degree === null },
    ];
  });
  const distantConditions = conditions
    .filter(({ termCount }) => termCount > MIN_TERM_COUNT)
    .sort((a, b) => b.termCount - a.termCount);
  const listedCount =
    distantConditions.length > MAX_LISTED_INPUTS ? MAX_LISTED_INPUTS - 1 : MAX_LISTED_INPUTS;
  const groups = Map.groupBy(distantConditions.slice(0, listedCount), ({ termCount }) =>
    formatTermCount(termCount),
  );
  const distanceTexts = [...groups].map(
    ([countText, group], index) =>
      `${countText}${index === 0 ? ' away' : ''} on ${formatList(group.map(({ name }) => name))}`,
  );
  if (distantConditions.length > listedCount)
    distanceTexts.push(`no further on ${distantConditions.length - listedCount} other inputs`);
  const hasInnerList = groups.values().some((group) => group.length > 1);
  const distanceText = hasInnerList ? distanceTexts.join(', and ') : formatList(distanceTexts);

  const unknownNames = conditions.flatMap(({ name, isUnknown }) => (isUnknown ? [name] : []));
  if (unknownNames.length === 0) return distanceText ? `is ${distanceText}` : 'is no distance away';
  const unknownText = `tests ${formatList(unknownNames, 'and', MAX_LISTED_INPUTS)}, which ${unknownNames.length === 1 ? 'is' : 'are'} unknown`;
  if (distanceText) return `is ${distanceText}, and ${unknownText}`;
  return unknownNames.length < conditions.length ? `fits the known inputs, but ${unknownText}` : unknownText;
}
