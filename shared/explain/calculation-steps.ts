// Formats a trace as tables that contain every value needed to recompute the conclusion manually.
import type { Conclusion, Trace } from '../inference/conclusion';
import type { FiredRule } from '../inference/fired-rule';
import type { Mixture } from '../inference/interpolation-trace';
import type { Model } from '../inference/model';
import { printCondition, printConsequent, printShape } from '../language/print';
import { getRuleName, getOutputSettings, collectPropositions, type RuleBase } from '../rule-base';
import { formatNumber } from '../text/numbers';
import { describeObservedValue } from './explain';
import { createInterpolationTables } from './interpolation-steps';
import {
  formatCalculationValue,
  formatTrapezoid,
  REPRESENTATIVE_VALUE_TEXT,
  type CalculationTable,
} from './calculation-table';

function createObservationTable({ variables }: RuleBase, { readings }: Trace): CalculationTable {
  return {
    title: 'Observation',
    text: 'Each value, inside its range, and how far it belongs to each term.',
    header: ['Input', 'Value', 'Terms that hold'],
    rows: readings.map(({ variable, outline, clamped, degrees }) => {
      const { name, terms } = variables[variable];
      const isFuzzy = outline && outline[0] < outline[3];
      const valueText = isFuzzy
        ? formatTrapezoid(outline)
        : describeObservedValue(variables[variable], outline);
      const matchingTerms = degrees.flatMap((degree, termIndex) =>
        degree > 0 ? [`${terms[termIndex].name} (${formatNumber(degree, 6)})`] : [],
      );
      return [
        name,
        clamped ? `${valueText} (moved into range)` : valueText,
        matchingTerms.join(', ') || 'none',
      ];
    }),
  };
}

function describeRuleCombination(
  ruleBase: RuleBase,
  { output, novelty }: Conclusion,
  { aggregate, firing }: Pick<Trace, 'aggregate' | 'firing'>,
): string {
  const { conflict, defuzzifier, implication, aggregation } = getOutputSettings(ruleBase, output);
  if (ruleBase.variables[output].scale !== 'numeric') {
    return conflict === 'strongest'
      ? 'The strongest rule gives the label.'
      : `The ${conflict} label that fired wins.`;
  }
  if (aggregate) {
    return `Each conclusion is cut down to its strength by ${implication}, they are joined by ${aggregation}, and the value is the ${defuzzifier} of the result.`;
  }
  const definition = firing.some(({ shape }) => shape)
    ? `A rule's conclusion value is its number, its formula's result, or its term's representative value. ${REPRESENTATIVE_VALUE_TEXT}`
    : "A rule's conclusion value is its number, or its formula's result.";
  if (defuzzifier === 'sum')
    return `${definition} The value is Σ strength${novelty ? ' × dynamic weight' : ''} × conclusion value.`;
  const isMean = ['centroid', 'bisector', 'average'].includes(defuzzifier);
  return `${definition} The value is ${isMean ? 'Σ share × conclusion value' : `the ${defuzzifier} of the conclusion values`}.`;
}

function describeFiredValue(mixture: Mixture | undefined): string {
  return mixture ? ` That gives the fired value, ${formatCalculationValue(mixture.firedValue)}.` : '';
}

function createFiringTable(ruleBase: RuleBase, conclusion: Conclusion, trace: Trace): CalculationTable {
  const { and, or } = getOutputSettings(ruleBase, conclusion.output);
  const usesConsequentValues = ruleBase.variables[conclusion.output].scale === 'numeric' && !trace.aggregate;
  const formatDegrees = ({ rule, degrees }: FiredRule): string =>
    collectPropositions(ruleBase.rules[rule].condition)
      .map(
        (proposition, propositionIndex) =>
          `${printCondition(ruleBase, proposition)}: ${degrees[propositionIndex] === null ? 'unknown' : formatNumber(degrees[propositionIndex], 6)}`,
      )
      .join('; ');
  const formatConsequent = ({ rule, shape }: FiredRule): string => {
    const consequent = ruleBase.rules[rule].consequents.find(({ output }) => output === conclusion.output);
    return `${consequent ? printConsequent(ruleBase, consequent) : ''}${shape && trace.aggregate ? `: ${printShape(shape)}` : ''}`;
  };
  const hasActiveRules = trace.firing.some(({ counts }) => counts);
  return {
    title: 'Firing',
    text:
      `"And" is ${and} and "or" is ${or}. A rule's strength is its condition's degree times its weight. It counts ` +
      `if that exceeds ${trace.threshold} and no rule of higher priority fires. ` +
      (hasActiveRules
        ? describeRuleCombination(ruleBase, conclusion, trace) +
          describeFiredValue(trace.interpolation?.mixture)
        : 'None does.'),
    header: [
      'Rule',
      'Degrees',
      'Weight',
      'Strength',
      'Counts',
      'Concludes',
      ...(usesConsequentValues ? ['Conclusion value', 'Share'] : []),
    ],
    rows: trace.firing.map((firedRule) => [
      getRuleName(ruleBase, firedRule.rule),
      formatDegrees(firedRule),
      formatCalculationValue(firedRule.weight),
      firedRule.strength > 1e-250
        ? formatNumber(firedRule.strength, 6)
        : `exp(${formatCalculationValue(firedRule.logStrength)})`,
      firedRule.counts ? 'yes' : 'no',
      formatConsequent(firedRule),
      ...(usesConsequentValues
        ? [
            Number.isNaN(firedRule.place) ? 'unknown' : formatCalculationValue(firedRule.place),
            formatCalculationValue(firedRule.share),
          ]
        : []),
    ]),
  };
}

/** Returns the table of the firing with widened terms.  */
function createBorderFiringTable(
  ruleBase: RuleBase,
  conclusion: Conclusion,
  trace: Trace,
  mixture: Mixture,
): CalculationTable {
  const { firing = [], aggregate, firedShare } = mixture;
  const { text, header, rows } = createFiringTable(ruleBase, conclusion, { ...trace, firing, aggregate });
  return {
    title: 'Firing at the border',
    text:
      'Just outside a rule, the fired value fades out. Each sloping term takes its highest degree within ' +
      `${formatCalculationValue(2 * (1 - firedShare))} fade widths of the observation, which is twice the way to the ` +
      "nearest rule. A fade width is a fifth of the median width of the sloping sides of an input's terms. With one input, only " +
      `the neighbour on each side takes part. ${text}`,
    header,
    rows,
  };
}

function createDynamicWeightTable(
  ruleBase: RuleBase,
  { novelty }: Conclusion,
  { firing, predictions = [] }: Trace,
): CalculationTable {
  const scoreText = novelty
    ? ` The isolation level is ${formatCalculationValue(novelty.isolation)}, and the outlier score ${formatCalculationValue(novelty.score)}.`
    : '';
  return {
    title: 'Dynamic weights',
    text:
      `The networks predict ${predictions.map(formatCalculationValue).join(', ')}. A rule's dynamic weight is the product of its ` +
      `confidence curves at those values, and its share goes with match × dynamic weight.${scoreText}`,
    header: ['Rule', 'log match', 'log dynamic weight', 'Share'],
    rows: firing.map(({ rule, logStrength, logConfidence = 0, share }) => [
      getRuleName(ruleBase, rule),
      ...[logStrength, logConfidence, share].map(formatCalculationValue),
    ]),
  };
}

/** Returns the non-empty calculation tables of `conclusion`, or an empty array if it has no trace. */
export function createCalculationTables(
  { base: ruleBase }: Pick<Model, 'base'>,
  conclusion: Conclusion,
): CalculationTable[] {
  const { trace } = conclusion;
  if (!trace) return [];
  const tables = [createObservationTable(ruleBase, trace), createFiringTable(ruleBase, conclusion, trace)];
  if (trace.predictions) tables.push(createDynamicWeightTable(ruleBase, conclusion, trace));
  const { interpolation } = trace;
  if (interpolation?.mixture?.kind === 'border')
    tables.push(createBorderFiringTable(ruleBase, conclusion, trace, interpolation.mixture));
  if (interpolation) tables.push(...createInterpolationTables(ruleBase, conclusion, trace, interpolation));
  return tables.filter(({ rows }) => rows.length > 0);
}
