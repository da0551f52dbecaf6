// Assesses a conclusion's reliability: rule fit, agreement between rules, and sensitivity to settings.
import type { Conclusion, Trace } from '../inference/conclusion';
import type { Interpolation } from '../inference/interpolation-trace';
import { findNearestLabels } from '../inference/interpolation/labels';
import type { Model } from '../inference/model';
import { getRuleName, type Observation, type RuleBase, type Variable } from '../rule-base';
import { formatNumber, formatPercent, formatValue } from '../text/numbers';
import { formatList } from '../text/words';
import { describeWeakMatch } from './continuous/mixture';
import { describeClosestRuleDistance } from './continuous/term-distance';
import { getRuleShares } from './explain';
import type { FirmnessFact } from './firmness-fact';
import { getActiveFiredRules } from './rule-shares';
import { getSensitivityFacts } from './sensitivity';

/** A margin between two labels below this value sets `caution`. */
const NARROW_MARGIN = 0.1;
/** A rule with a smaller normalized weight is not part of the spread. */
const MIN_SPREAD_SHARE = 0.01;
/** The fraction of the output's range above which the spread of the consequents sets `caution`. */
const WIDE_SPREAD_FRACTION = 0.5;
/**
 * Distances below this value count as 0: at the boundary of a term's support, only the tie-breaking addend
 * remains.
 */
const NEGLIGIBLE_DISTANCE = 1e-5;

export interface Firmness {
  /** As `Conclusion.weak`. The fact with the code `strength` or `unmet` gives the reason. */
  weak: boolean;
  facts: FirmnessFact[];
}

function getStrengthFacts({ firing }: Trace, isWeak: boolean): FirmnessFact[] {
  const maxStrength = firing.reduce(
    (max, { counts, strength }) => (counts ? Math.max(max, strength) : max),
    0,
  );
  const text = `The strongest rule holds to ${formatNumber(maxStrength, 2)} out of 1${isWeak ? ', which hardly counts' : ''}.`;
  return [{ code: 'strength', title: 'Match', text, figure: maxStrength, caution: isWeak }];
}

function getMixtureFacts({ mixture }: Interpolation): FirmnessFact[] {
  if (!mixture) return [];
  const reason =
    mixture.kind === 'weak-match'
      ? `The ${describeWeakMatch(mixture)}, so firing`
      : 'No rule fires, but one nearly does, so its fired value';
  const text = `${reason} has ${formatPercent(mixture.firedShare)} of the say, and interpolation the rest.`;
  return [{ code: 'strength', title: 'Match', text, figure: mixture.degree ?? 0, caution: false }];
}

function getDistanceFact(ruleBase: RuleBase, interpolation: Interpolation): FirmnessFact {
  const { rule, distance } = interpolation.chosen[0];
  let distanceText = `is ${formatNumber(distance, 2)} away, where 1 is a whole range`;
  if (interpolation.method === 'continuous')
    distanceText = describeClosestRuleDistance(ruleBase, interpolation);
  else if (distance < NEGLIGIBLE_DISTANCE) distanceText = 'all but touches the observation';
  const text = `The closest rule, ${getRuleName(ruleBase, rule)}, ${distanceText}.`;
  return { code: 'distance', title: 'Distance', text, figure: distance, caution: false };
}

/** Returns the reason for which an interpolated conclusion is weak. */
function getUnmetFact(ruleBase: RuleBase, { chosen, mixture }: Interpolation): FirmnessFact {
  const unmetRules = chosen.filter(
    ({ share, conditions }) => share > 0 && conditions.every(({ degree }) => !degree),
  );
  const unmetShare = unmetRules.reduce((sum, { share }) => sum + share, 0);
  const ruleNames = [...new Set(unmetRules.map(({ rule }) => getRuleName(ruleBase, rule)))];
  const text =
    `No condition of ${formatList(ruleNames, 'or', 4)} holds, yet ${ruleNames.length === 1 ? 'it has' : 'they have'} ` +
    `${formatPercent(unmetShare)} of ${mixture ? "interpolation's" : 'the'} say.`;
  return { code: 'unmet', title: 'Fit', text, figure: unmetShare, caution: true };
}

/** Returns the facts on how well the rules that were used fit the observation. */
function getFitFacts(ruleBase: RuleBase, { weak, novelty }: Conclusion, trace: Trace): FirmnessFact[] {
  const { interpolation } = trace;
  // A learned model's strengths are products of many degrees, so its outlier score is used instead.
  if (!interpolation) return novelty ? [] : getStrengthFacts(trace, weak === true);
  return [
    ...getMixtureFacts(interpolation),
    getDistanceFact(ruleBase, interpolation),
    ...(weak ? [getUnmetFact(ruleBase, interpolation)] : []),
  ];
}

/** For a label output: returns the margin by which the label with index `value` exceeds the runner-up. */
function getMarginFacts(output: Variable, value: number, { interpolation, firing }: Trace): FirmnessFact[] {
  const getLabelName = (labelIndex: number): string => output.terms[labelIndex].name;
  const createMarginFacts = (margin: number, text: string): FirmnessFact[] => [
    {
      code: 'margin',
      title: 'Margin',
      text,
      figure: margin,
      caution: margin >= 0 && margin < NARROW_MARGIN,
    },
  ];
  if (interpolation?.shift) {
    const offset = interpolation.shift.value - value;
    const adjacentLabel = value + (offset > 0 || value === 0 ? 1 : -1);
    // With a fuzzy input, `value` may have been clamped to another label than the nearest.
    if (!output.terms[adjacentLabel] || !findNearestLabels(interpolation.shift.value).includes(value))
      return [];
    const margin = Math.max(0, 1 - 2 * Math.abs(offset));
    return createMarginFacts(
      margin,
      `It lies ${formatPercent(Math.abs(offset))} of the way from ${getLabelName(value)} to ${getLabelName(adjacentLabel)}, and the label changes at halfway.`,
    );
  }
  const labelScores =
    interpolation?.votes ??
    firing.filter(({ counts }) => counts).map((rule) => ({ label: rule.place, share: rule.strength }));
  const [winner, runnerUp] = [true, false].map(
    (isWinner) =>
      labelScores.filter(({ label }) => (label === value) === isWinner).sort((a, b) => b.share - a.share)[0],
  );
  if (!runnerUp) return createMarginFacts(1, 'No rule that was used points to another label.');
  const margin = Math.max(interpolation ? 0 : -Infinity, winner.share - runnerUp.share);
  if (margin < 0)
    return createMarginFacts(
      margin,
      `${getLabelName(runnerUp.label)} fired more strongly, but the conflict setting prefers ${getLabelName(value)}.`,
    );
  const marginText = interpolation
    ? `${formatPercent(margin)} of the vote`
    : `${formatNumber(margin, 2)} in strength`;
  return createMarginFacts(
    margin,
    `${getLabelName(value)} leads ${getLabelName(runnerUp.label)} by ${marginText}.`,
  );
}

/**
 * For a numeric output: returns the range of the consequent values of the rules with a normalized weight of
 * at least 1%.
 */
function getSpreadFacts(output: Variable, trace: Trace): FirmnessFact[] {
  const significantRules = new Set(
    getRuleShares(trace).flatMap(({ rule, share }) => (share >= MIN_SPREAD_SHARE ? [rule] : [])),
  );
  const chosen = trace.interpolation?.chosen ?? [];
  const firedRules = getActiveFiredRules(trace).filter(({ rule }) =>
    chosen.every((other) => other.rule !== rule),
  );
  const consequentValues = [...chosen, ...firedRules]
    .filter(({ rule }) => significantRules.has(rule))
    .map(({ place }) => place);
  if (consequentValues.length < 2) return [];
  const [low, high] = [Math.min, Math.max].map((selectExtreme) =>
    consequentValues.reduce((a, b) => selectExtreme(a, b)),
  );
  const text =
    low === high
      ? 'The rules that were used all conclude the same.'
      : `The rules that were used run from ${formatValue(output, low)} to ${formatValue(output, high)}.`;
  return [
    {
      code: 'spread',
      title: 'Spread',
      text,
      figure: high - low,
      caution: high - low > WIDE_SPREAD_FRACTION * (output.max - output.min),
    },
  ];
}

/**
 * Assesses the reliability of `conclusion`, the traced conclusion for `observation`. `facts` is empty if neither a
 * rule nor interpolation had a part in the value.
 */
export function firmnessOf(model: Model, observation: Observation, conclusion: Conclusion): Firmness {
  const { trace, value, rules } = conclusion;
  const weak = conclusion.weak === true;
  if (!trace || value === null) return { weak, facts: [] };
  const output = model.base.variables[conclusion.output];
  const facts: FirmnessFact[] = [];
  if (rules.length > 0) {
    facts.push(
      ...getFitFacts(model.base, conclusion, trace),
      ...(output.scale === 'numeric' ? getSpreadFacts(output, trace) : getMarginFacts(output, value, trace)),
    );
  }
  return { weak, facts: [...facts, ...getSensitivityFacts(model, observation, conclusion, value)] };
}
