// The interpolation steps that the user can select in the charts.
import { computeBoundedMixedValue, computeMixedValue } from '../../../shared/explain/continuous/mixture';
import { OutputNumberFormat } from '../../../shared/explain/continuous/number-format';
import type {
  Interpolation,
  Mixture,
  Shift,
  Transformation,
} from '../../../shared/inference/interpolation-trace';

import type { Variable } from '../../../shared/rule-base';
import { formatNumber, formatPercent, formatValue } from '../../../shared/text/numbers';

/** Stages in display order. Each adds series to the chart of the previous stage. */
export const STAGES = { nearestRules: 0, intermediate: 1, shift: 2, mixture: 3, result: 4 } as const;

export interface InterpolationStep {
  value: number;
  /** The 1-based step number. */
  label: string;
  title: string;
  caption: string;
}

type UnnumberedStep = Omit<InterpolationStep, 'label'>;

/** Formats a number with its unit, or a position among `ordered` labels, which are numbered from 0. */
function formatPosition(output: Variable, value: number): string {
  return `${output.scale === 'numeric' ? '' : 'position '}${new OutputNumberFormat(output).format(value)}`;
}

function describeSelection({ method, cuts }: Interpolation): string {
  if (cuts) return 'The declared directions select the nearest rules below and above the observation.';
  if (method === 'continuous') return 'A nearer rule has a larger share, and hides the rules behind it.';
  return 'Inputs with more weight count for more of the distance.';
}

function describeShift(output: Variable, { method, trend, cuts }: Interpolation, shift: Shift): string {
  const [from, raw, to] = [shift.blend, shift.raw, shift.value].map((value) => formatPosition(output, value));
  const hasTrend = method !== 'continuous' || trend !== undefined;
  if (raw !== to) {
    const limit = cuts ? 'the declared directions limit it' : 'it is limited';
    return from === raw
      ? `The blend is ${from}, but ${limit} to ${to}.`
      : `The rules’ trend leads from ${from} to ${raw}, but ${limit} to ${to}.`;
  }
  if (from !== to) return `It follows the rules’ trend, from ${from} to ${to}.`;
  return `${hasTrend ? 'The rules’ trend adds nothing' : 'No trend is used'}, so it stays at ${to}.`;
}

function createMixtureStep(output: Variable, mixture: Mixture, shift: Shift): UnnumberedStep {
  const isBorder = mixture.kind === 'border';
  const [fired, interpolated, mixed, bounded] = [
    mixture.firedValue,
    shift.value,
    computeMixedValue(mixture, shift.value),
    computeBoundedMixedValue(mixture, shift.value),
  ].map((value) => formatValue(output, value));
  const firedPart = `${formatPercent(mixture.firedShare)} of ${isBorder ? `the ${fired} at the nearest rule’s border` : `the fired ${fired}`}`;
  const interpolatedPart = `${formatPercent(1 - mixture.firedShare)} of the interpolated ${interpolated}`;
  const suffix = mixed === bounded ? '' : `, which the declared directions limit to ${bounded}`;
  return {
    value: STAGES.mixture,
    title: isBorder ? 'Border' : 'Weak match',
    caption: `${firedPart} and ${interpolatedPart} give ${mixed}${suffix}.`,
  };
}

function describeTransformation({ scale, move, set }: Transformation): string {
  if (scale === 0) return 'It narrows to a single value, as the observation is one.';
  if (set[0] === set[3]) return 'The rules conclude single values, so there is no shape to change.';
  return `It takes the observation’s shape: scale ${formatNumber(scale, 3)}, move ${formatNumber(move, 3)}.`;
}

function createResultStep(
  output: Variable,
  interpolation: Interpolation,
  shift: Shift,
  value: number | null,
): UnnumberedStep {
  const { transformation, mixture, pointRange } = interpolation;
  const mixedValue = mixture ? computeBoundedMixedValue(mixture, shift.value) : shift.value;
  const unlimitedText = formatValue(output, mixedValue);
  const isLimited =
    value !== null && pointRange?.includes(value) && formatValue(output, value) !== unlimitedText;
  const limitSentence = isLimited
    ? ` It is limited to ${formatValue(output, value)}, as no point of the observation gives ${unlimitedText}.`
    : '';
  if (transformation)
    return {
      value: STAGES.result,
      title: 'Scale and move',
      caption: describeTransformation(transformation) + limitSentence,
    };
  const position = formatPosition(output, shift.value);
  const labelSentence =
    value === null
      ? `Two labels are equally near to ${position}.`
      : `The label nearest to ${position} is ${isLimited ? unlimitedText : formatValue(output, value)}.`;
  return { value: STAGES.result, title: 'Nearest label', caption: labelSentence + limitSentence };
}

function createStepsAfterSelection(
  output: Variable,
  interpolation: Interpolation,
  value: number | null,
): UnnumberedStep[] {
  const { shift, mixture } = interpolation;
  const blendStep = {
    value: STAGES.intermediate,
    title: 'Intermediate rule',
    caption: `Their conditions are blended and moved onto the observation.${shift ? ` Their conclusions blend to ${formatPosition(output, shift.blend)}.` : ''}`,
  };
  if (!shift) {
    const outcome = value === null ? 'the votes tie' : `${formatValue(output, value)} wins`;
    const caption = `Each rule votes with its share, and ${outcome}. A share of the votes is not a probability.`;
    return [blendStep, { value: STAGES.result, title: 'Vote', caption }];
  }
  return [
    blendStep,
    { value: STAGES.shift, title: 'Shift', caption: describeShift(output, interpolation, shift) },
    ...(mixture ? [createMixtureStep(output, mixture, shift)] : []),
    createResultStep(output, interpolation, shift, value),
  ];
}

/** `value` is the conclusion's value. */
export function createInterpolationSteps(
  output: Variable,
  interpolation: Interpolation,
  value: number | null,
): InterpolationStep[] {
  const steps = [
    { value: STAGES.nearestRules, title: 'Closest rules', caption: describeSelection(interpolation) },
    ...createStepsAfterSelection(output, interpolation, value),
  ];
  return steps.map((step, index) => ({ ...step, label: String(index + 1) }));
}
