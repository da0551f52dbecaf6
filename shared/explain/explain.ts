// Generates the sentences that explain a conclusion. The renderer, the CLI and reports all use them.
import { TOLERANCE } from '../math';
import type { Conclusion, FuzzifiedInput, Trace } from '../inference/conclusion';
import type { FiredRule } from '../inference/fired-rule';
import type { Interpolation } from '../inference/interpolation-trace';
import type { Model } from '../inference/model';
import { getRuleName, type RuleBase, type Variable } from '../rule-base';
import { formatNumber, formatPercent, formatValue, roundForSpan } from '../text/numbers';
import { formatRuleReferences } from '../text/rule-references';
import { capitaliseFirstLetter, formatList } from '../text/words';
import { describeWeakMatch } from './continuous/mixture';
import { explainContinuous } from './continuous/sentences';
import { describeConclusionInterval } from './interval';
import { getActiveFiredRules, sumSharesByRule, type RuleShare } from './rule-shares';

const MINOR_SHARE = 0.05;
const MAX_LISTED_ITEMS = 5;

/**
 * Returns each rule's normalized weight in the conclusion, in descending order. In a mixture, the fired rules divide
 * `firedShare` and the interpolation's rules the rest. The closest rule is included even with a weight of 0.
 */
export function getRuleShares(trace: Trace): RuleShare[] {
  const { interpolation } = trace;
  const firedShare = interpolation ? (interpolation.mixture?.firedShare ?? 0) : 1;
  const scaleShares = (shares: readonly RuleShare[], factor: number): RuleShare[] =>
    shares.map(({ rule, share }) => ({ rule, share: factor * share }));
  return sumSharesByRule([
    ...scaleShares(interpolation?.chosen ?? [], 1 - firedShare),
    ...scaleShares(getActiveFiredRules(trace), firedShare),
  ]);
}

/**
 * Formats an observed value, as in "20 %", "Loam", "20 to 25 %" or "about 22 %". Returns "unknown" if
 * `trapezoid` is `null`.
 */
export function describeObservedValue(variable: Variable, trapezoid: FuzzifiedInput['outline']): string {
  if (!trapezoid) return 'unknown';
  const [a, b, c, d] = trapezoid;
  const formatWithUnit = (value: number): string =>
    `${formatNumber(value, 6)}${variable.unit ? ` ${variable.unit}` : ''}`;
  const formatVertex =
    variable.scale === 'numeric' ? formatWithUnit : (value: number): string => formatValue(variable, value);
  const coreText =
    b === c
      ? formatVertex(b)
      : `${variable.scale === 'numeric' ? formatNumber(b, 6) : formatVertex(b)} to ${formatVertex(c)}`;
  return a === b && c === d ? coreText : `about ${coreText}`;
}

/** Formats a conclusion's value, as in "27.4 mm", "Irrigate" or "undecided". */
export function describeConclusionValue(
  ruleBase: Pick<RuleBase, 'variables'>,
  { output, value }: Conclusion,
): string {
  return value === null ? 'undecided' : formatValue(ruleBase.variables[output], value);
}

function formatRuleShares(ruleBase: RuleBase, shares: readonly RuleShare[]): string {
  return formatList(
    shares.map(({ rule, share }) => `${getRuleName(ruleBase, rule)} (${formatPercent(share)})`),
    'and',
    MAX_LISTED_ITEMS,
  );
}

function explainFiring(ruleBase: RuleBase, conclusion: Conclusion, trace: Trace): string[] {
  const activeRules = trace.firing.filter(({ counts }) => counts).sort((a, b) => b.strength - a.strength);
  const formatStrengths = (rules: FiredRule[]): string =>
    capitaliseFirstLetter(
      formatRuleReferences(
        ruleBase,
        rules.map(({ rule }) => rule),
        rules.map(({ strength }) => `strength ${formatNumber(strength, 2)}`),
        MAX_LISTED_ITEMS,
      ),
    );
  const isNumeric = ruleBase.variables[conclusion.output].scale === 'numeric';
  const { threshold } = ruleBase.settings;
  const lowerPriorityRules = trace.firing.filter(
    ({ counts, strength }) => !counts && strength > threshold + TOLERANCE,
  );
  const sentences: string[] = [];
  if (activeRules.length === 1) sentences.push(`${formatStrengths(activeRules)} fired.`);
  else if (conclusion.novelty && !trace.interpolation)
    sentences.push(`This blends the rules ${formatRuleShares(ruleBase, getRuleShares(trace))}.`);
  else {
    const blendClause =
      isNumeric && conclusion.value !== null && !trace.interpolation
        ? ', and their conclusions were blended'
        : '';
    sentences.push(`${formatStrengths(activeRules)} fired${blendClause}.`);
  }
  if (lowerPriorityRules.length > 0) {
    const verb = lowerPriorityRules.length === 1 ? 'has' : 'have';
    sentences.push(`${formatStrengths(lowerPriorityRules)} fired too, but ${verb} a lower priority.`);
  }
  return sentences;
}

/**
 * Returns a sentence naming the inputs that prevented firing: those with degree 0 in every term, if the
 * closest rule fails on them and every rule with more than a minor share tests them; otherwise all known inputs.
 */
function explainGap(
  ruleBase: RuleBase,
  { readings }: Trace,
  { method, inputs, chosen }: Interpolation,
): string {
  const knownInputs = inputs.flatMap(({ variable }, inputIndex) => {
    const input = readings.find((candidate) => candidate.variable === variable);
    return input?.outline ? [{ ...input, inputIndex }] : [];
  });
  const isConditionUnmet = (inputIndex: number): boolean =>
    (chosen[0].conditions[inputIndex].degree ?? 1) <= ruleBase.settings.threshold;
  const uncoveredInputs = knownInputs.filter(
    ({ inputIndex, degrees }) => isConditionUnmet(inputIndex) && degrees.every((degree) => degree === 0),
  );
  const formatInputs = (listedInputs: typeof knownInputs, conjunction: 'and' | 'or'): string =>
    formatList(
      listedInputs.map(({ variable, outline }) => {
        return `${ruleBase.variables[variable].name} = ${describeObservedValue(ruleBase.variables[variable], outline)}`;
      }),
      conjunction,
      MAX_LISTED_ITEMS,
    );
  if (
    uncoveredInputs.length > 0 &&
    chosen.every(
      ({ conditions, share }) =>
        share < MINOR_SHARE || uncoveredInputs.every(({ inputIndex }) => conditions[inputIndex].term),
    )
  ) {
    return `No rule covers ${formatInputs(uncoveredInputs, 'or')}.`;
  }
  if (knownInputs.length === 0 || (method === 'continuous' && knownInputs.length > MAX_LISTED_ITEMS))
    return 'No rule fires for this observation.';
  return `No rule fires for ${formatInputs(knownInputs, 'and')}.`;
}

/**
 * Returns sentences describing the weighted mean of the consequents, its shift along the trend, and any
 * clamping.
 */
function explainShift(output: Variable, { shift, chosen }: Interpolation): string[] {
  if (!shift) return [];
  const span = output.max - output.min;
  const consequentNames = [
    ...new Set(chosen.map(({ conclusionName, place }) => conclusionName ?? formatValue(output, place))),
  ];
  if (output.scale === 'ordered') {
    const [lowerLabel, upperLabel] = [Math.floor(shift.value), Math.ceil(shift.value)].map(
      (labelIndex) => output.terms[labelIndex].name,
    );
    const percentage = formatPercent(shift.value % 1);
    return [
      lowerLabel === upperLabel
        ? `That points to ${lowerLabel}.`
        : `That points ${percentage} of the way from ${lowerLabel} to ${upperLabel}.`,
    ];
  }
  const sentenceStart =
    consequentNames.length === 1
      ? `${consequentNames[0]} stands for`
      : `Blending ${formatList(consequentNames, 'and', MAX_LISTED_ITEMS)} gives`;
  const sentences = [`${sentenceStart} ${formatValue(output, shift.blend)}.`];
  const differsAfterRounding = (a: number, b: number): boolean =>
    roundForSpan(a, span) !== roundForSpan(b, span);
  if (differsAfterRounding(shift.raw, shift.blend)) {
    const direction = shift.by > 0 ? 'raises' : 'lowers';
    sentences.push(
      `Following the trend from those rules to this observation ${direction} it to ${formatValue(output, shift.raw)}.`,
    );
  }
  if (differsAfterRounding(shift.value, shift.raw)) {
    const limitText = `${shift.value < shift.raw ? 'most' : 'least'} that the rules allow`;
    sentences.push(`It is held at ${formatValue(output, shift.value)}, the ${limitText}.`);
  }
  return sentences;
}

function explainNearestRules(
  ruleBase: RuleBase,
  conclusion: Conclusion,
  trace: Trace,
  interpolation: Interpolation,
): string[] {
  const output = ruleBase.variables[conclusion.output];
  const shares = getRuleShares(trace);
  const closestRulesSentence =
    shares.length === 1
      ? `The closest rule is ${getRuleName(ruleBase, shares[0].rule)}.`
      : `The closest rules are ${formatRuleShares(ruleBase, shares)}.`;
  const voteTexts = (interpolation.votes ?? []).map(
    ({ label, share }) => `${formatPercent(share)} for ${output.terms[label].name}`,
  );
  return [
    closestRulesSentence,
    ...(voteTexts.length > 1 ? [`That makes ${formatList(voteTexts, 'and', MAX_LISTED_ITEMS)}.`] : []),
    ...explainShift(output, interpolation),
  ];
}

function explainInterpolation(
  ruleBase: RuleBase,
  conclusion: Conclusion,
  trace: Trace,
  interpolation: Interpolation,
): string[] {
  const { method, mixture } = interpolation;
  const reasons =
    mixture?.kind === 'weak-match'
      ? [
          ...explainFiring(ruleBase, conclusion, trace),
          `The ${describeWeakMatch(mixture)}, so interpolation has a say too.`,
        ]
      : [explainGap(ruleBase, trace, interpolation)];
  const explainMethod = method === 'continuous' ? explainContinuous : explainNearestRules;
  return [...reasons, ...explainMethod(ruleBase, conclusion, trace, interpolation)];
}

/** Returns a sentence on the interval or the other plausible labels, if there are any. */
function explainInterval({ variables }: RuleBase, conclusion: Conclusion, trace: Trace): string[] {
  const output = variables[conclusion.output];
  const description = describeConclusionInterval(output, conclusion);
  if (description === undefined) {
    const hasSingleLabel = output.scale === 'ordered' && conclusion.interval && trace.interpolation;
    return hasSingleLabel ? ['The 90% range holds no other label.'] : [];
  }
  const clause = output.scale === 'numeric' ? `${output.name} is ${description}` : description;
  if (trace.interpolation) return [`${clause}${output.scale === 'numeric' ? ' (a 90% range)' : ''}.`];
  const uncertainNames = trace.readings.flatMap(({ variable, outline }) =>
    variables[variable].role === 'output' || (outline && outline[0] < outline[3])
      ? [variables[variable].name]
      : [],
  );
  const source = uncertainNames.length === 1 ? uncertainNames[0] : 'the values that it rests on';
  return [`Allowing for the uncertainty in ${source}, ${clause}.`];
}

/**
 * Returns sentences describing how `conclusion` was derived, followed by its notes. Without a trace, returns
 * only the notes.
 */
export function explain({ base: ruleBase }: Pick<Model, 'base'>, conclusion: Conclusion): string[] {
  const { trace, notes, rules } = conclusion;
  let sentences: string[] = [];
  if (trace?.interpolation)
    sentences = explainInterpolation(ruleBase, conclusion, trace, trace.interpolation);
  else if (trace && rules.length > 0 && trace.firing.some(({ counts }) => counts)) {
    sentences = explainFiring(ruleBase, conclusion, trace);
  }
  if (trace) sentences.push(...explainInterval(ruleBase, conclusion, trace));
  return [...sentences, ...notes.map(({ text }) => text)];
}
