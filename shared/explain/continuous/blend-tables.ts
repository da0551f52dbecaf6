// The calculation tables of `continuous`, from the observation's positions to the rules' shares.
import { countLessOrEqual } from '../../collections/arrays';
import { computeRepresentativeValue } from '../../fuzzy/trapezoid';
import type { Trace } from '../../inference/conclusion';
import type {
  ChosenCondition,
  Cut,
  InterpolatedInput,
  Interpolation,
} from '../../inference/interpolation-trace';
import { LATERAL_OBSCURATION, TIE_FRACTION } from '../../inference/interpolation/continuous/nearby-blend';
import { getRuleName, type RuleBase, type Variable } from '../../rule-base';
import {
  formatCalculationValue,
  formatTrapezoid,
  REPRESENTATIVE_VALUE_TEXT,
  type CalculationTable,
} from '../calculation-table';
import { describeConsequentValue, formatConsequentCells, getConsequentHeader } from '../consequent-columns';

/** Returns the formula for the position of `x`, with the figures of the segment or tail of `scale` that contains it. */
function formatPositionFormula(
  { knots, positions, tails }: NonNullable<InterpolatedInput['scale']>,
  x: number,
): string {
  const formatOperand = (value: number): string =>
    value < 0 ? `(${formatCalculationValue(value)})` : formatCalculationValue(value);
  const index = countLessOrEqual(knots, x) - 1;
  const start = formatCalculationValue(positions[Math.max(0, index)]);
  if (x === knots[index]) return start;
  if (index < 0 || index === knots.length - 1) {
    const { steps, width } = tails[index < 0 ? 0 : 1];
    const distance = formatOperand(Math.abs(x - knots[Math.max(0, index)]));
    if (steps === 0) return start;
    return `${start} ${index < 0 ? '−' : '+'} ${formatOperand(steps)} × ${distance} ÷ (${distance} + ${formatOperand(width)})`;
  }
  const length = positions[index + 1] - positions[index];
  if (length === 0) return start;
  const [value, from, to] = [x, knots[index], knots[index + 1]].map(formatOperand);
  return `${start} + ${formatOperand(length)} × (${value} − ${from}) ÷ (${to} − ${from})`;
}

function formatCore([start, end]: NonNullable<ChosenCondition['core']>): string {
  if (start === null) return end === null ? 'everywhere' : `up to ${formatCalculationValue(end)}`;
  if (end === null) return `from ${formatCalculationValue(start)}`;
  return [...new Set([start, end].map(formatCalculationValue))].join(' to ');
}

function formatDirection({ direction, pivot }: InterpolatedInput): string {
  if (!direction) return '';
  return `${direction > 0 ? 'rises' : 'falls'}${pivot ? ` away from ${formatCore(pivot)}` : ''}`;
}

function createPositionTable(
  { variables }: RuleBase,
  { readings }: Trace,
  { inputs, cuts }: Interpolation,
): CalculationTable {
  const outlineByVariable = new Map(readings.map(({ variable, outline }) => [variable, outline]));
  const hasFuzzyInput = readings.some(({ outline }) => outline && outline[0] < outline[3]);
  return {
    title: 'Positions',
    text:
      'Each input is measured in steps between its terms, from 0 at the first. The position is constant where one term ' +
      'holds fully, runs evenly from there to the next, and levels off beyond the outermost. Steps is the length of ' +
      'that scale. The distance weights are the square roots of the weights, raised so that a light input still counts, ' +
      'and scaled so that their squares add up to 1.' +
      (hasFuzzyInput
        ? ` A fuzzy input is taken at its representative value. ${REPRESENTATIVE_VALUE_TEXT}`
        : ''),
    header: [
      'Input',
      'Worked out as',
      'Position',
      'Steps',
      'Weight',
      'Distance weight',
      ...(cuts ? ['Output'] : []),
    ],
    rows: inputs.map((input) => {
      const { variable, scale, position = null, span, weight, distanceWeight = 0 } = input;
      const outline = outlineByVariable.get(variable);
      const positionCells =
        scale && outline && position !== null
          ? [
              formatPositionFormula(scale, computeRepresentativeValue(outline)),
              formatCalculationValue(position),
            ]
          : [outline ? 'a label, with no order' : 'unknown', ''];
      return [
        variables[variable].name,
        ...positionCells,
        scale ? formatCalculationValue(span) : '',
        ...[weight, distanceWeight].map(formatCalculationValue),
        ...(cuts ? [formatDirection(input)] : []),
      ];
    }),
  };
}

function createOffsetTable(ruleBase: RuleBase, { inputs, chosen }: Interpolation): CalculationTable {
  const conditions = chosen.flatMap((rule) => rule.conditions).filter(({ term }) => term !== null);
  return {
    title: 'Gaps',
    text:
      "A term's core is the positions at which it holds fully. Terms away is from the observation's position to the " +
      'core, and positive where the core lies above. Offset = terms away ÷ steps, and the gap is its size. An input ' +
      'that a rule leaves out has no gap.' +
      (conditions.some(({ degree }) => degree === null)
        ? ' On an unknown input the offset is 0, and the gap is the mean over all of its positions.'
        : '') +
      (conditions.some(({ violated }) => violated)
        ? ' A hard condition that the observation has passed in a declared direction has no gap: its rule only bounds the value from one side.'
        : ''),
    header: ['Rule', 'Input', 'Term', 'Outline', 'Core', 'Terms away', 'Offset', 'Gap'],
    rows: chosen.flatMap(({ rule, conditions: ruleConditions }) =>
      ruleConditions.flatMap(({ term, outline, fitted, core, offset, edgeGap, violated }, inputIndex) => {
        if (term === null || !outline) return [];
        const { variable, span } = inputs[inputIndex];
        return [
          [
            getRuleName(ruleBase, rule),
            ruleBase.variables[variable].name,
            `${term}${violated ? ' (passed)' : ''}`,
            core ? `${formatTrapezoid(outline)}${fitted ? ' fitted' : ''}` : '',
            core ? formatCore(core) : '',
            ...[offset * span, offset, violated ? 0 : edgeGap].map(formatCalculationValue),
          ],
        ];
      }),
    ),
  };
}

function describeNearbyShares({
  radii: [shareRadius, obscuringRadius] = [null, null],
  univariate,
}: Interpolation): string {
  const [fadeText, powerText] = [
    shareRadius === null ? '' : ` × (1 − (D ÷ ${formatCalculationValue(shareRadius)})⁴)`,
    obscuringRadius === null
      ? ''
      : ` × min(1, (1 − d ÷ ${formatCalculationValue(obscuringRadius)}) ÷ ${TIE_FRACTION})`,
  ];
  return (
    `Shares go with "with" × visibility${fadeText} ÷ twins ÷ D, and add up to 1. Twins are rules with the very same ` +
    `conditions; another rule at a separation s counts as 1 − s² ÷ (${TIE_FRACTION} × D × its distance) of one, if that is ` +
    'positive, times the factors below on its cover. A nearer rule hides one that lies behind it: visibility starts at 1, and each nearer rule, at ' +
    `distance d and with twins taken once, multiplies it by 1 − cover × its own visibility${powerText}. ` +
    `Cover = (p ÷ d² − p ÷ D²) ÷ ${univariate ? '(1 − p ÷ D²)' : `max(1 − p ÷ D², ${TIE_FRACTION})`}, kept between 0 and 1, ` +
    `where p = (Σ distance weight² × the two rules' offsets + ${LATERAL_OBSCURATION} × d × D) ÷ ${1 + LATERAL_OBSCURATION}. ` +
    'Rules that are fully hidden are not listed.'
  );
}

const CUT_SHARES_TEXT =
  "A conclusion's share is what is passed of the cut below it, less what is passed of the cut above. That goes to its " +
  'rules with the least excess, if no lower rule has as little, and to those with the least shortfall, if no higher ' +
  'rule has as little: half each where both apply. The closest rule is listed even without a share.';

function createShareTable(
  ruleBase: RuleBase,
  output: Variable,
  interpolation: Interpolation,
): CalculationTable {
  const { chosen, cuts } = interpolation;
  return {
    title: 'Closest rules',
    text: [
      "A rule's distance is D = √Σ (distance weight × gap)².",
      cuts ? CUT_SHARES_TEXT : describeNearbyShares(interpolation),
      ...describeConsequentValue(output, 'continuous'),
    ].join(' '),
    header: [
      'Rule',
      'Distance',
      ...(cuts ? [] : ['With', 'Twins', 'Visibility']),
      'Share',
      ...getConsequentHeader(output),
    ],
    rows: chosen.map((chosenRule) => {
      const { rule, distance, weight, twins, visibility = 1, share } = chosenRule;
      return [
        getRuleName(ruleBase, rule),
        ...[distance, ...(cuts ? [] : [weight, twins, visibility]), share].map(formatCalculationValue),
        ...formatConsequentCells(output, chosenRule),
      ];
    }),
  };
}

function createCutTable(ruleBase: RuleBase, cuts: readonly Cut[], minSeparation: number): CalculationTable {
  const formatSide = (rules: number[], distance: number | null): string[] =>
    distance === null
      ? ['none', '']
      : [rules.map((rule) => getRuleName(ruleBase, rule)).join(', '), formatCalculationValue(distance)];
  return {
    title: 'Cuts',
    text:
      'With declared directions, the blend climbs from the lowest conclusion through a cut between each two. Excess is ' +
      'the least distance to a rule below the cut, leaving out the gaps by which the observation points lower than the ' +
      'rule. Shortfall is the least distance to a rule above, leaving out those by which it points higher. Passed = ' +
      `½ + (excess − shortfall) ÷ (2 × max(excess + shortfall, ${formatCalculationValue(minSeparation)})); it is 1 with ` +
      'no rule below, and otherwise 0 with none above.',
    header: ['From', 'To', 'Rule below', 'Excess', 'Rule above', 'Shortfall', 'Passed'],
    rows: cuts.map(({ from, to, lowerRules, excess, upperRules, shortfall, passed }) => [
      ...[from, to].map(formatCalculationValue),
      ...formatSide(lowerRules, excess),
      ...formatSide(upperRules, shortfall),
      formatCalculationValue(passed),
    ]),
  };
}

export function createBlendTables(
  ruleBase: RuleBase,
  output: Variable,
  trace: Trace,
  interpolation: Interpolation,
): CalculationTable[] {
  const { cuts, minSeparation = 0 } = interpolation;
  return [
    createPositionTable(ruleBase, trace, interpolation),
    createOffsetTable(ruleBase, interpolation),
    ...(cuts ? [createCutTable(ruleBase, cuts, minSeparation)] : []),
    createShareTable(ruleBase, output, interpolation),
  ];
}
