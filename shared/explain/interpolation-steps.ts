import type { Conclusion, Trace } from '../inference/conclusion';
import type {
  TransformationFactors,
  Interpolation,
  Transformation,
  Vote,
} from '../inference/interpolation-trace';
import type { RuleBase, Variable } from '../rule-base';
import {
  formatCalculationValue,
  formatTrapezoid,
  REPRESENTATIVE_VALUE_TEXT,
  type CalculationTable,
} from './calculation-table';
import { createBlendTables } from './continuous/blend-tables';
import { createResultTables } from './continuous/result-tables';
import { createShiftTables } from './continuous/shift-tables';
import { createNearestRulesShiftTable, createSelectionTables } from './nearest-rules-tables';

/** A slope of at most this magnitude has no direction. */
const NEGLIGIBLE_SLOPE = 1e-9;

function createIntermediateRuleTable(
  { variables }: RuleBase,
  output: Variable,
  interpolation: Interpolation,
): CalculationTable {
  const { inputs, transformation } = interpolation;
  return {
    title: 'Intermediate rule',
    text:
      "The rules' outlines, averaged corner by corner by their shares; where a rule leaves an input out, the observation " +
      `stands in. Each input's is then moved until it has the observation's representative value. ${REPRESENTATIVE_VALUE_TEXT}`,
    header: ['Variable', 'Outline'],
    rows: [
      ...inputs.flatMap(({ variable, intermediate }) =>
        intermediate ? [[variables[variable].name, formatTrapezoid(intermediate)]] : [],
      ),
      ...(transformation ? [[output.name, formatTrapezoid(transformation.intermediate)]] : []),
    ],
  };
}

const FACTOR_FORMULAS =
  'What turns each intermediate condition into the observation is done to the intermediate conclusion too. An outline ' +
  '(a, b, c, d) has a width d − a, a flat top (c − b) ÷ width, and a lean (b − a) ÷ (b − a + d − c), or ½ with no sides. ' +
  'The ratio r from p to q is such that q = p + r × (1 − p) upward, and q = p + r × p downward. From the intermediate condition to the ' +
  'observation: scale = observed width ÷ intermediate width, core = the ratio of the flat tops, and move = −direction × ' +
  'the ratio of the leans, where direction is the sign of the slope of the output along the input. An exact observation ' +
  'has 0 for all three. The conclusion has its width multiplied by the mean scale, its flat top changed by the ratio ' +
  'core and its lean by the ratio −move. It is then moved until its representative value is the value, and cut off at ' +
  "the output's range.";

function createFactorTable(
  { variables }: RuleBase,
  { inputs }: Interpolation,
  transformation: Transformation,
): CalculationTable {
  const formatFactors = ({ scale, move, core }: TransformationFactors): string[] =>
    [scale, move, core].map(formatCalculationValue);
  return {
    title: 'Scale and move',
    text: `${FACTOR_FORMULAS} That gives ${formatTrapezoid(transformation.set)}. This step shapes the conclusion, and leaves its value as it is.`,
    header: ['Input', 'Weight', 'Direction', 'Scale', 'Move', 'Core'],
    rows: [
      ...inputs.flatMap(({ variable, weight, slope, factors }) => {
        if (!factors) return [];
        const direction = Math.abs(slope) > NEGLIGIBLE_SLOPE ? Math.sign(slope) : 0;
        return [
          [
            variables[variable].name,
            ...[weight, direction].map(formatCalculationValue),
            ...formatFactors(factors),
          ],
        ];
      }),
      ['Weighted mean', '', '', ...formatFactors(transformation)],
    ],
  };
}

function createVoteTable(
  { terms }: Variable,
  { method }: Interpolation,
  votes: readonly Vote[],
): CalculationTable {
  const tieText =
    method === 'continuous'
      ? ' A tie goes to the rule whose cores are centred nearest to the observation. Any other label with a tenth of the vote is plausible too.'
      : '';
  return {
    title: 'Vote',
    text: `The shares are added up by label, and the largest wins. They are shares of a vote, not probabilities.${tieText}`,
    header: ['Label', 'Share'],
    rows: votes.map(({ label, share }) => [terms[label].name, formatCalculationValue(share)]),
  };
}

/** Returns the calculation tables of `interpolation`, which is in the `trace` of `conclusion`, in the order of its steps. */
export function createInterpolationTables(
  ruleBase: RuleBase,
  conclusion: Conclusion,
  trace: Trace,
  interpolation: Interpolation,
): CalculationTable[] {
  const output = ruleBase.variables[conclusion.output];
  const { method, votes, shift, transformation } = interpolation;
  const isContinuous = method === 'continuous';
  const tables = isContinuous
    ? createBlendTables(ruleBase, output, trace, interpolation)
    : createSelectionTables(ruleBase, output, interpolation, method);
  tables.push(createIntermediateRuleTable(ruleBase, output, interpolation));
  if (votes) tables.push(createVoteTable(output, interpolation, votes));
  if (shift && isContinuous) {
    tables.push(
      ...createShiftTables(ruleBase, output, interpolation, shift),
      ...createResultTables(output, conclusion, interpolation, shift),
    );
  } else if (shift) tables.push(createNearestRulesShiftTable(ruleBase, output, interpolation, shift));
  if (transformation) tables.push(createFactorTable(ruleBase, interpolation, transformation));
  return tables;
}
