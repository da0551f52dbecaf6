// The sentences for `continuous`, in the order of its arithmetic.
import { computeSum } from '../../collections/arrays';
import { isNonConstantFormula } from '../../decision-table/conjunctive-rules';
import { computeRepresentativeValue } from '../../fuzzy/trapezoid';
import type { Conclusion, Trace } from '../../inference/conclusion';
import type { Interpolation, Mixture, Shift, Vote } from '../../inference/interpolation-trace';
import { findLeadingLabels, findNearestLabels } from '../../inference/interpolation/labels';
import { clamp } from '../../math';
import { getRuleName, type RuleBase, type Variable } from '../../rule-base';
import { formatPercent, formatValue } from '../../text/numbers';
import { formatRuleReference, formatRuleReferences } from '../../text/rule-references';
import { capitaliseFirstLetter, formatList } from '../../text/words';
import { formatPercentages } from '../rounding';
import { getActiveFiredRules, sumSharesByRule, type RuleShare } from '../rule-shares';
import { computeBoundedMixedValue, computeMixedValue } from './mixture';
import { OutputNumberFormat } from './number-format';
import { explainBounds, explainTrend } from './shift-sentences';
import { describeClosestRuleDistance } from './term-distance';

const MAX_LISTED_ITEMS = 5;
const MAX_LISTED_VOTERS = 3;

function getFuzzyInputs({ variables }: RuleBase, { readings }: Trace): { input: Variable; centre: number }[] {
  return readings.flatMap(({ variable, outline }) =>
    outline && outline[0] < outline[3]
      ? [{ input: variables[variable], centre: computeRepresentativeValue(outline) }]
      : [],
  );
}

function explainFuzzyInputs(ruleBase: RuleBase, trace: Trace): string[] {
  const texts = getFuzzyInputs(ruleBase, trace).map(
    ({ input, centre }) =>
      `${input.name}${input.scale === 'numeric' ? ` (${formatValue(input, centre)})` : ''}`,
  );
  return texts.length > 0
    ? [`Distances are measured from the centre of ${formatList(texts, 'and', MAX_LISTED_ITEMS)}.`]
    : [];
}

function explainClosestRule(ruleBase: RuleBase, interpolation: Interpolation, shares: RuleShare[]): string {
  const { rule } = interpolation.chosen[0];
  const hasShare = shares.some((ruleShare) => ruleShare.rule === rule);
  return (
    `The closest rule, ${getRuleName(ruleBase, rule)}, ${describeClosestRuleDistance(ruleBase, interpolation)}.` +
    (hasShare ? '' : ' The declared directions leave it out of the blend.')
  );
}

function explainVotes(
  ruleBase: RuleBase,
  conclusion: Conclusion,
  { chosen }: Interpolation,
  votes: Vote[],
): string[] {
  const { terms } = ruleBase.variables[conclusion.output];
  const percentages = formatPercentages(votes.map(({ share }) => share));
  const formatVoters = (label: number): string =>
    formatRuleReferences(
      ruleBase,
      sumSharesByRule(chosen.filter(({ place }) => place === label)).map(({ rule }) => rule),
      undefined,
      MAX_LISTED_VOTERS,
    );
  if (votes.length === 1)
    return [`The whole vote goes to ${terms[votes[0].label].name}, from ${formatVoters(votes[0].label)}.`];
  const voteTexts = votes.map(
    ({ label }, index) =>
      `${percentages[index]}${index === 0 ? ' of the vote goes' : ''} to ${terms[label].name} (${formatVoters(label)})`,
  );
  const sentences = [
    `By closeness, ${formatList(voteTexts, 'and', MAX_LISTED_ITEMS)}. These shares are not probabilities.`,
  ];
  if (conclusion.value !== null && findLeadingLabels(votes).length > 1)
    sentences.push(
      `The tie goes to ${terms[conclusion.value].name}, whose rule is centred nearest to this observation.`,
    );
  return sentences;
}

/** Lists `shares` with percentages that sum to 100. Those beyond `MAX_LISTED_ITEMS` are summed. */
function formatBlendShares(ruleBase: RuleBase, shares: readonly RuleShare[]): string {
  const items = shares.map(({ rule, share }) => ({ name: getRuleName(ruleBase, rule), share }));
  if (items.length > MAX_LISTED_ITEMS) {
    const others = items.splice(MAX_LISTED_ITEMS - 1);
    items.push({ name: `${others.length} more rules`, share: computeSum(others.map(({ share }) => share)) });
  }
  const percentages = formatPercentages(items.map(({ share }) => share));
  return formatList(items.map(({ name }, index) => `${name} (${percentages[index]})`));
}

function explainBlend(
  ruleBase: RuleBase,
  outputIndex: number,
  shares: RuleShare[],
  blendText: string,
): string {
  const { scale, terms } = ruleBase.variables[outputIndex];
  const hasFormulas = shares.some(({ rule }) =>
    ruleBase.rules[rule].consequents.some(
      (consequent) => consequent.output === outputIndex && isNonConstantFormula(consequent),
    ),
  );
  const subject =
    shares.length === 1
      ? `${formatRuleReference(ruleBase, shares[0].rule)} alone`
      : `blending ${formatBlendShares(ruleBase, shares)}`;
  let introduction = '';
  if (scale === 'ordered')
    introduction = `Counting ${terms[0].name} as 0 and ${terms[terms.length - 1].name} as ${terms.length - 1}, `;
  else if (hasFormulas) introduction = 'With each formula worked out for this observation, ';
  return capitaliseFirstLetter(`${introduction}${subject} gives ${blendText}.`);
}

/** Returns the sentences on mixing in the fired value, and the resulting value. */
function explainMixture(
  ruleBase: RuleBase,
  trace: Trace,
  mixture: Mixture,
  interpolatedValue: number,
  numberFormat: OutputNumberFormat,
): { sentences: string[]; value: number } {
  const mixedValue = computeMixedValue(mixture, interpolatedValue);
  const value = computeBoundedMixedValue(mixture, interpolatedValue);
  const firedRules = sumSharesByRule(getActiveFiredRules(trace)).map(({ rule }) => rule);
  const subject =
    mixture.kind === 'weak-match'
      ? 'Firing gives'
      : `${capitaliseFirstLetter(formatRuleReferences(ruleBase, firedRules))} nearly ${firedRules.length === 1 ? 'fires, and if stretched this far gives' : 'fire, and if stretched this far give'}`;
  const sentences = [
    `${subject} ${numberFormat.format(mixture.firedValue)}. That counts for ${formatPercent(mixture.firedShare)} and ` +
      `the interpolated ${numberFormat.format(interpolatedValue)} for the rest, which makes ${numberFormat.format(mixedValue)}.`,
  ];
  if (!numberFormat.areEqual(value, mixedValue))
    sentences.push(`The declared directions hold it at ${numberFormat.format(value)}.`);
  return { sentences, value };
}

/** Returns the sentences on rounding `position` to a label, and that label's index. `null` is an unresolved tie. */
function explainNearestLabel(
  { terms }: Variable,
  position: number,
  finalLabel: number | null,
): { sentences: string[]; value: number | null } {
  const labels = findNearestLabels(position);
  if (labels.length === 1)
    return { sentences: [`The nearest label is ${terms[labels[0]].name} (${labels[0]}).`], value: labels[0] };
  if (finalLabel === null) return { sentences: [], value: null };
  const label = clamp(finalLabel, labels[0], labels[1]);
  const names = formatList(labels.map((index) => terms[index].name));
  return {
    sentences: [`That is halfway between ${names}, and ${terms[label].name} is preferred.`],
    value: label,
  };
}

/** Returns the sentences from the bounded `shift.value` to `conclusion.value`. */
function explainFinalValue(
  ruleBase: RuleBase,
  conclusion: Conclusion,
  trace: Trace,
  shift: Shift,
  numberFormat: OutputNumberFormat,
): string[] {
  const output = ruleBase.variables[conclusion.output];
  const { mixture, pointRange } = trace.interpolation ?? {};
  let result: { sentences: string[]; value: number | null } = { sentences: [], value: shift.value };
  if (output.scale === 'ordered') result = explainNearestLabel(output, shift.value, conclusion.value);
  else if (mixture) result = explainMixture(ruleBase, trace, mixture, shift.value, numberFormat);
  const { sentences, value } = result;
  if (
    !pointRange ||
    value === null ||
    conclusion.value === null ||
    numberFormat.areEqual(value, conclusion.value)
  )
    return sentences;
  const names = formatList(
    getFuzzyInputs(ruleBase, trace).map(({ input }) => input.name),
    'and',
    MAX_LISTED_ITEMS,
  );
  return [
    ...sentences,
    `It is held at ${formatValue(output, conclusion.value)}, the ${conclusion.value < value ? 'most' : 'least'} that exact values of ${names} give.`,
  ];
}

/** Returns the sentences from the closest rule to the value of `conclusion`, whose trace has `interpolation`. */
export function explainContinuous(
  ruleBase: RuleBase,
  conclusion: Conclusion,
  trace: Trace,
  interpolation: Interpolation,
): string[] {
  const { chosen, votes, shift } = interpolation;
  const shares = sumSharesByRule(chosen).filter(({ share }) => share > 0);
  const sentences = [
    ...explainFuzzyInputs(ruleBase, trace),
    explainClosestRule(ruleBase, interpolation, shares),
  ];
  if (votes) sentences.push(...explainVotes(ruleBase, conclusion, interpolation, votes));
  if (!shift) return sentences;
  const output = ruleBase.variables[conclusion.output];
  const numberFormat = new OutputNumberFormat(output);
  return [
    ...sentences,
    explainBlend(ruleBase, conclusion.output, shares, numberFormat.format(shift.blend)),
    ...explainTrend(ruleBase, interpolation, shift, numberFormat),
    ...explainBounds(ruleBase, output, interpolation, shift, numberFormat),
    ...explainFinalValue(ruleBase, conclusion, trace, shift, numberFormat),
  ];
}
