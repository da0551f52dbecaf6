// The calculation tables of `directed` and `published`.
import type { Interpolation, Shift } from '../inference/interpolation-trace';
import { getRuleName, type RuleBase, type Variable } from '../rule-base';
import {
  formatCalculationValue,
  formatTrapezoid,
  NEAREST_LABEL_TEXT,
  REPRESENTATIVE_VALUE_TEXT,
  type CalculationTable,
} from './calculation-table';
import { describeConsequentValue, formatConsequentCells, getConsequentHeader } from './consequent-columns';

type NearestRulesMethodName = Exclude<Interpolation['method'], 'continuous'>;

function createConditionDistanceTable(
  ruleBase: RuleBase,
  { inputs, chosen }: Interpolation,
): CalculationTable {
  const hasFittedTerms = chosen.some(({ conditions }) => conditions.some(({ fitted }) => fitted));
  return {
    title: 'Gaps',
    text:
      "How far each condition lies from the observation, as a part of the input's range: between representative " +
      'values (centre), and between the nearest edges. The offset is positive where the term lies above. ' +
      `An input that a rule leaves out has no gap. ${REPRESENTATIVE_VALUE_TEXT}` +
      (hasFittedTerms
        ? ' A smooth or many-point term is stood in for by the trapezoid that fits it best.'
        : ''),
    header: ['Rule', 'Input', 'Term', 'Outline', 'Weight', 'Centre gap', 'Edge gap', 'Offset', 'Share'],
    rows: chosen.flatMap(({ rule, conditions }) =>
      conditions.flatMap(({ term, outline, fitted, centreGap, edgeGap, offset, share }, inputIndex) => {
        const { name, scale } = ruleBase.variables[inputs[inputIndex].variable];
        if (term === null || !outline) return [];
        const shapeText = scale === 'nominal' ? '' : `${formatTrapezoid(outline)}${fitted ? ' fitted' : ''}`;
        return [
          [
            getRuleName(ruleBase, rule),
            name,
            term,
            shapeText,
            ...[inputs[inputIndex].weight, centreGap, edgeGap, offset, share].map(formatCalculationValue),
          ],
        ];
      }),
    ),
  };
}

const DISTANCE_AND_SHARE_FORMULAS = {
  directed:
    'Distance = √Σ (weight × edge gap)² + 0.000001 × the same by centres. Shares go with "with" ÷ twins ÷ distance.',
  published:
    'Distance = √Σ (weight × centre gap)². On each input, shares go with "with" ÷ twins ÷ (1 + centre gap); ' +
    "a rule's own share is their weighted mean.",
};

function createClosestRulesTable(
  ruleBase: RuleBase,
  output: Variable,
  { chosen }: Interpolation,
  method: NearestRulesMethodName,
): CalculationTable {
  return {
    title: 'Closest rules',
    text: [
      DISTANCE_AND_SHARE_FORMULAS[method],
      'Twins are chosen rules with the very same conditions.',
      ...describeConsequentValue(output, method),
    ].join(' '),
    header: ['Rule', 'Taken as', 'Distance', 'With', 'Twins', 'Share', ...getConsequentHeader(output)],
    rows: chosen.map((chosenRule) => {
      const { rule, farSide, distance, weight, twins, share } = chosenRule;
      return [
        getRuleName(ruleBase, rule),
        farSide ? 'closest on the far side' : 'closest',
        ...[distance, weight, twins, share].map(formatCalculationValue),
        ...formatConsequentCells(output, chosenRule),
      ];
    }),
  };
}

export function createNearestRulesShiftTable(
  { variables }: RuleBase,
  output: Variable,
  { inputs }: Interpolation,
  shift: Shift,
): CalculationTable {
  const span = output.max - output.min;
  return {
    title: 'Shift',
    text:
      `Σ share × conclusion value = ${formatCalculationValue(shift.blend)}. Each input's residual is Σ share × offset, and it shifts that by ` +
      `−${formatCalculationValue(span)} × slope × residual: ${formatCalculationValue(shift.by)} in all, to ${formatCalculationValue(shift.raw)}. Kept between ` +
      `${formatCalculationValue(shift.low)} and ${formatCalculationValue(shift.high)}, that is ${formatCalculationValue(shift.value)}` +
      (output.scale === 'ordered' ? `. ${NEAREST_LABEL_TEXT}` : '.'),
    header: ['Input', 'Slope', 'Residual', 'Shift'],
    rows: inputs.map(({ variable, slope, residual }) => [
      variables[variable].name,
      ...[slope, residual, -span * slope * residual].map(formatCalculationValue),
    ]),
  };
}

/** Returns the tables from the distances to the selected rules' shares. */
export function createSelectionTables(
  ruleBase: RuleBase,
  output: Variable,
  interpolation: Interpolation,
  method: NearestRulesMethodName,
): CalculationTable[] {
  return [
    createConditionDistanceTable(ruleBase, interpolation),
    createClosestRulesTable(ruleBase, output, interpolation, method),
  ];
}
