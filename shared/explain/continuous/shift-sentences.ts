// The sentences on what the trend adds to the blend, and on the bounds of the result.
import { computeSum } from '../../collections/arrays';
import type { Interpolation, Shift } from '../../inference/interpolation-trace';
import type { RuleBase, Variable } from '../../rule-base';
import { formatValue } from '../../text/numbers';
import { formatRuleReferences } from '../../text/rule-references';
import { formatList } from '../../text/words';
import { roundToTotal } from '../rounding';
import type { OutputNumberFormat } from './number-format';

const MAX_LISTED_INPUTS = 5;

/** Returns a sentence whose rounded addends sum to the difference between the rounded blend and its result. */
export function explainTrend(
  { variables }: RuleBase,
  { inputs, trend }: Interpolation,
  { blend, raw }: Shift,
  numberFormat: OutputNumberFormat,
): string[] {
  if (!trend) return [];
  const { precision } = numberFormat;
  const addends = inputs
    .map(({ variable, contribution = 0 }) => ({
      reason: `for ${variables[variable].name}`,
      amount: contribution,
    }))
    .sort((a, b) => Math.abs(b.amount) - Math.abs(a.amount));
  const others = addends.splice(MAX_LISTED_INPUTS);
  addends.push(
    { reason: 'for the other inputs', amount: computeSum(others.map(({ amount }) => amount)) },
    {
      reason: `because it runs ${trend.correction > 0 ? 'above' : 'below'} this blend`,
      amount: trend.correction,
    },
  );
  const nonzeroAddends = addends.filter(({ amount }) => Math.abs(amount) > 1e-9 * precision);
  const unitCounts = roundToTotal(
    nonzeroAddends.map(({ amount }) => amount / precision),
    Math.round((numberFormat.round(raw) - numberFormat.round(blend)) / precision),
  );
  const texts = nonzeroAddends.flatMap(({ reason }, index) =>
    unitCounts[index] === 0 ? [] : [`${numberFormat.formatChange(unitCounts[index] * precision)} ${reason}`],
  );
  if (texts.length === 0) return [];
  const verb = numberFormat.areEqual(raw, blend)
    ? 'leaves it at'
    : `${raw > blend ? 'raises' : 'lowers'} it to`;
  return [
    `From there to this observation, the trend of all the rules ${verb} ${numberFormat.format(raw)}: ${formatList(texts)}.`,
  ];
}

/**
 * Returns the rules of the cut that sets the outermost part of the lower or upper bound. Empty if the bound is only
 * the lowest or highest consequent value.
 */
function findBoundingRules({ cuts = [], boundSlope = 0 }: Interpolation, isUpper: boolean): number[] {
  const rules = isUpper
    ? cuts.find(({ passed, excess }) => excess !== null && passed + boundSlope * excess < 1)?.lowerRules
    : cuts.findLast(({ passed, shortfall }) => shortfall !== null && passed > boundSlope * shortfall)
        ?.upperRules;
  return rules ?? [];
}

/** Returns sentences on a bound that clamps `shift.raw`, and on the rules that the observation has reached or passed. */
export function explainBounds(
  ruleBase: RuleBase,
  output: Variable,
  interpolation: Interpolation,
  shift: Shift,
  numberFormat: OutputNumberFormat,
): string[] {
  const { cuts = [], uncertainty } = interpolation;
  const [floor, ceiling] = uncertainty?.limits ?? [output.min, output.max];
  const sides = [
    {
      isUpper: false,
      limit: floor,
      reachedRules: cuts.find(({ to, shortfall }) => to === floor && shortfall === 0)?.upperRules,
    },
    {
      isUpper: true,
      limit: ceiling,
      reachedRules: cuts.find(({ from, excess }) => from === ceiling && excess === 0)?.lowerRules,
    },
  ];
  return sides.flatMap(({ isUpper, limit, reachedRules }) => {
    const extreme = isUpper ? 'most' : 'least';
    const isClamped = !numberFormat.areEqual(shift.value, shift.raw) && shift.raw > shift.value === isUpper;
    const clampText = `is held at ${numberFormat.format(shift.value)}`;
    if (reachedRules && (!isClamped || numberFormat.areEqual(shift.value, limit))) {
      const consequence = isClamped
        ? `it ${clampText}`
        : `interpolation gives at ${extreme} ${formatValue(output, limit)}`;
      return [
        `By the declared directions, this observation is at or ${isUpper ? 'below' : 'above'} ${formatRuleReferences(ruleBase, reachedRules)}, so ${consequence}.`,
      ];
    }
    if (!isClamped) return [];
    const boundingRules = findBoundingRules(interpolation, isUpper);
    let reason = 'the rules allow';
    if (shift.value === (isUpper ? output.max : output.min)) reason = `the range of ${output.name} allows`;
    else if (boundingRules.length > 0)
      reason = `the declared directions allow, given ${formatRuleReferences(ruleBase, boundingRules)}`;
    return [`It ${clampText}, the ${extreme} that ${reason}.`];
  });
}
