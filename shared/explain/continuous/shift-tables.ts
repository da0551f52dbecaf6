// The calculation tables of `continuous`, from the blend to the bounded value.
import type { Interpolation, Shift, TrendTerm, TrendTrace } from '../../inference/interpolation-trace';
import { HALF_PULL_DISTANCE } from '../../inference/interpolation/continuous/shift';
import { computeFeature } from '../../inference/interpolation/continuous/trend/features';
import type { RuleBase, Variable } from '../../rule-base';
import { formatCalculationValue, NEAREST_LABEL_TEXT, type CalculationTable } from '../calculation-table';

/** Below this curvature, the trend is stated as linear in its polynomial. */
const NEGLIGIBLE_CURVATURE = 1e-6;

const formatCoordinateName = (index: number): string => `z${index + 1}`;

function createCoordinateTable({ variables }: RuleBase, { coordinates }: TrendTrace): CalculationTable {
  return {
    title: 'Trend inputs',
    text:
      'The trend is a smooth curve, fitted once to all the rules. It reads each position as z = 2 × (position − from) ÷ ' +
      '(to − from) − 1, kept between −1 and 1. The intermediate rule lies Σ share × terms away from the observation.' +
      (coordinates.some(({ labelCount }) => labelCount > 0)
        ? ' For a label, z is 1 if it is the observed one and otherwise 0, less 1 ÷ the number of labels.'
        : ''),
    header: ['Name', 'Input', 'From', 'To', 'At the observation', 'At the intermediate rule'],
    rows: coordinates.map(({ variable, from, to, labelCount, observed, intermediate }, index) => {
      const { name, terms } = variables[variable];
      return [
        formatCoordinateName(index),
        ...(labelCount > 0
          ? [`${name} is ${terms[from].name} (of ${labelCount})`, '', '']
          : [name, ...[from, to].map(formatCalculationValue)]),
        ...[observed, intermediate].map((z) => (z === null ? 'unknown' : formatCalculationValue(z))),
      ];
    }),
  };
}

function formatTrendTerm({ kind, coordinates }: TrendTerm): string {
  const [first, second] = coordinates.map(formatCoordinateName);
  return {
    linear: first,
    square: `${first}² − ⅓`,
    cube: `${first}³ − 0.6 × ${first}`,
    product: `${first} × ${second}`,
  }[kind];
}

function createTrendTable(trend: TrendTrace): CalculationTable {
  const { coordinates, intercept, terms, curvature, range } = trend;
  const points = (['observed', 'intermediate'] as const).map((key) =>
    coordinates.map((coordinate) => coordinate[key] ?? NaN),
  );
  const addends = terms.map((term) => points.map((point) => term.coefficient * computeFeature(term, point)));
  const sums = points.map((_, index) => addends.reduce((sum, addend) => sum + addend[index], intercept));
  const curvatureText = formatCalculationValue(curvature);
  const linkText =
    Math.abs(curvature) < NEGLIGIBLE_CURVATURE
      ? 'sum'
      : `(exp(${curvatureText} × sum) − 1) ÷ (exp(${curvatureText}) − 1)`;
  return {
    title: 'Trend',
    text:
      'Each row is its coefficient × its part, or 0 for an unknown input. ' +
      `Trend = ${formatCalculationValue(range[0])} + ${formatCalculationValue(range[1] - range[0])} × ${linkText}: ` +
      `${formatCalculationValue(trend.observedValue)} at the observation, and ${formatCalculationValue(trend.intermediateValue)} at the intermediate rule.`,
    header: ['Part', 'Coefficient', 'At the observation', 'At the intermediate rule'],
    rows: [
      ['Sum', '', ...sums.map(formatCalculationValue)],
      ['Constant', ...[intercept, intercept, intercept].map(formatCalculationValue)],
      ...terms.map((term, index) => [
        formatTrendTerm(term),
        ...[term.coefficient, ...addends[index]].map(formatCalculationValue),
      ]),
    ],
  };
}

function describeTrendShift(
  { trust, pull, misfit }: TrendTrace,
  { cuts }: Interpolation,
  shift: Shift,
): string {
  return (
    'The inputs add trust × (trend at the observation − trend at the intermediate rule), divided in proportion to how ' +
    "each changes the trend's sum: the mean of moving it first and moving it last. The correction adds trust × pull × " +
    `(trend at the intermediate rule − blend). Trust is ${formatCalculationValue(trust)}, as the trend leaves ` +
    `${formatCalculationValue(misfit)} of the conclusions' variance unexplained. ` +
    (cuts
      ? `Pull is ${formatCalculationValue(pull)} under declared directions.`
      : `Pull = r ÷ (r + ${HALF_PULL_DISTANCE}) = ${formatCalculationValue(pull)}, where r = √Σ (distance weight × residual)².`) +
    ` That is ${formatCalculationValue(shift.by)} in all, to ${formatCalculationValue(shift.raw)}.`
  );
}

function createShiftTable(
  { variables }: RuleBase,
  output: Variable,
  interpolation: Interpolation,
  shift: Shift,
): CalculationTable {
  const { inputs, trend, cuts, boundSlope } = interpolation;
  const boundsText = cuts
    ? `The bounds are the lowest conclusion plus, over the cuts, Σ (to − from) × max(0, passed − ${boundSlope} × shortfall) ` +
      `and Σ (to − from) × min(1, passed + ${boundSlope} × excess), with 0 and 1 where a cut has no such rule.`
    : 'The bounds are the lowest and highest conclusion of any rule that could be used.';
  return {
    title: 'Shift',
    text: [
      `The blend is Σ share × conclusion value = ${formatCalculationValue(shift.blend)}. Each input's residual is Σ share × offset.`,
      trend
        ? describeTrendShift(trend, interpolation, shift)
        : 'No trend is added where at most one input has an order, or the conclusions are formulas or all equal.',
      boundsText,
      `Kept between ${formatCalculationValue(shift.low)} and ${formatCalculationValue(shift.high)}, the interpolated value is ${formatCalculationValue(shift.value)}.`,
      ...(output.scale === 'ordered' ? [NEAREST_LABEL_TEXT] : []),
    ].join(' '),
    header: ['Input', 'Residual', 'Adds'],
    rows: [
      ...inputs.map(({ variable, residual, contribution = 0 }) => [
        variables[variable].name,
        ...[residual, contribution].map(formatCalculationValue),
      ]),
      ...(trend ? [['Correction', '', formatCalculationValue(trend.correction)]] : []),
    ],
  };
}

export function createShiftTables(
  ruleBase: RuleBase,
  output: Variable,
  interpolation: Interpolation,
  shift: Shift,
): CalculationTable[] {
  const { trend } = interpolation;
  return [
    ...(trend ? [createCoordinateTable(ruleBase, trend), createTrendTable(trend)] : []),
    createShiftTable(ruleBase, output, interpolation, shift),
  ];
}
