// The calculation tables of `continuous`, from the bounded value to the final value and its interval.
import type { Conclusion } from '../../inference/conclusion';
import type { Interpolation, Mixture, Shift, Uncertainty } from '../../inference/interpolation-trace';
import {
  createInterval,
  HALF_UNCERTAINTY_DISTANCE,
  HALF_WIDTH_FACTOR,
  VARIANCE_FACTORS,
} from '../../inference/interpolation/continuous/uncertainty';

import type { Variable } from '../../rule-base';
import { formatValue } from '../../text/numbers';
import { formatCalculationValue, type CalculationTable } from '../calculation-table';
import { computeBoundedMixedValue, computeMixedValue } from './mixture';

const formatRange = (range: readonly number[]): string => range.map(formatCalculationValue).join(' to ');

function createMixtureTable(mixture: Mixture, shift: Shift, value: number): CalculationTable {
  const { kind, firedValue, firedShare, degree = 0, match, bounds } = mixture;
  const shareText =
    kind === 'weak-match'
      ? `The highest degree of any rule, with min for "and" and before its weight, is ${formatCalculationValue(degree)}. ` +
        `That is below "match", so the fired value's share is ${formatCalculationValue(degree)} ÷ ${match}.`
      : `The observation is ${formatCalculationValue(1 - firedShare)} fade widths outside the nearest rule, and the fired value's share is 1 less that.`;
  const boundsText = bounds
    ? ` The declared directions keep that within ${formatRange(bounds)}, which gives ${formatCalculationValue(value)}.`
    : '';
  return {
    title: kind === 'weak-match' ? 'Weak match' : 'Border',
    text: `${shareText} Σ share × value = ${formatCalculationValue(computeMixedValue(mixture, shift.value))}.${boundsText}`,
    header: ['Part', 'Value', 'Share'],
    rows: [
      ['Fired', ...[firedValue, firedShare].map(formatCalculationValue)],
      ['Interpolated', ...[shift.value, 1 - firedShare].map(formatCalculationValue)],
    ],
  };
}

function createPointRangeTable(
  output: Variable,
  pointRange: readonly number[],
  value: number,
): CalculationTable {
  const formatResult = (result: number): string =>
    output.scale === 'numeric' ? formatCalculationValue(result) : formatValue(output, result);
  return {
    title: 'Fuzzy inputs',
    text: 'The rules are also run on exact values from across each fuzzy input, and the value is kept among their results.',
    header: ['Lowest result', 'Highest result', 'Value'],
    rows: [[...pointRange, value].map(formatResult)],
  };
}

function createVarianceRows({ trend }: Interpolation, uncertainty: Uncertainty): string[][] {
  const { parts, meanDistance, trendVariance, consequentVariance, overhang } = uncertainty;
  const [distanceText, trendText, varianceText, overhangText] = [
    meanDistance,
    trendVariance,
    consequentVariance,
    overhang,
  ].map(formatCalculationValue);
  return [
    [
      'Coarseness of the conclusions',
      `${VARIANCE_FACTORS.resolution} × the mean of width² ÷ 12 over all rules. A term's width is taken at half height; a label's is 1, and a number's 0`,
      formatCalculationValue(parts.resolution),
    ],
    [
      'Disagreement of the rules',
      `${trend ? VARIANCE_FACTORS.spread : VARIANCE_FACTORS.spreadAlone} × Σ share × (conclusion value − blend)²`,
      formatCalculationValue(parts.spread),
    ],
    [
      'Distance from the rules',
      trend
        ? `${VARIANCE_FACTORS.trend} × the trend's variance here (${trendText}) × m ÷ (m + ${HALF_UNCERTAINTY_DISTANCE}), where m = Σ share × distance = ${distanceText}`
        : `${VARIANCE_FACTORS.distance} × the variance of all conclusions (${varianceText}) × h², where h = ${overhangText} is the distance to the intermediate rule, in standard deviations of the rules' positions`,
      formatCalculationValue(parts.distance),
    ],
  ];
}

/** `value` is the mixed value, before it is rounded to a label or clamped to `pointRange`. */
function createIntervalTable(
  output: Variable,
  finalInterval: readonly number[],
  interpolation: Interpolation,
  uncertainty: Uncertainty,
  value: number,
): CalculationTable {
  const { mixture, cuts } = interpolation;
  const factor = mixture?.kind === 'weak-match' ? 1 - mixture.firedShare : 1;
  const halfWidth = factor * uncertainty.halfWidth;
  const interval = createInterval(value, halfWidth, uncertainty.limits);
  const tolerance = output.scale === 'numeric' ? 1e-9 * (output.max - output.min) : 0.501;
  const isWidened = interval.some((end, index) => Math.abs(end - finalInterval[index]) > tolerance);
  const finalText =
    output.scale === 'numeric'
      ? formatRange(finalInterval)
      : [...new Set(finalInterval)].map((label) => formatValue(output, label)).join(' to ');
  const sentences = [
    `The 90% range reaches ${HALF_WIDTH_FACTOR} × √Σ variance${factor < 1 ? ' × the interpolated share' : ''} = ` +
      `${formatCalculationValue(halfWidth)} to each side of ${formatCalculationValue(value)}. It stops at ` +
      `${uncertainty.limits.map(formatCalculationValue).join(' and ')}, the ends of the output's range` +
      `${cuts ? ' or the conclusions of rules that the observation has reached' : ''}, but always holds the value. ` +
      `That gives ${formatRange(interval)}.`,
  ];
  if (isWidened)
    sentences.push(
      `Running the rules again across each fuzzy or unknown input, and each earlier output's range, widens it to ${finalText}.`,
    );
  else if (output.scale === 'ordered') sentences.push(`By the nearest labels, that is ${finalText}.`);
  return {
    title: 'Interval',
    text: sentences.join(' '),
    header: ['Source', 'Worked out as', 'Variance'],
    rows: createVarianceRows(interpolation, uncertainty),
  };
}

export function createResultTables(
  output: Variable,
  conclusion: Conclusion,
  interpolation: Interpolation,
  shift: Shift,
): CalculationTable[] {
  const { mixture, pointRange, uncertainty } = interpolation;
  const tables: CalculationTable[] = [];
  let { value } = shift;
  if (mixture) {
    value = computeBoundedMixedValue(mixture, value);
    tables.push(createMixtureTable(mixture, shift, value));
  }
  if (pointRange && conclusion.value !== null)
    tables.push(createPointRangeTable(output, pointRange, conclusion.value));
  if (uncertainty && conclusion.interval)
    tables.push(createIntervalTable(output, conclusion.interval, interpolation, uncertainty, value));
  return tables;
}
