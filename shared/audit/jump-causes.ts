// Tells a discontinuity from a steep ramp, and finds what causes it.
import type { Conclusion } from '../inference/conclusion';
import { getOutputSettings } from '../rule-base';
import type { OutputAuditContext } from './audit-context';
import type { InputTransition } from './describe-transition';
import { MIN_JUMP_FRACTION } from './line-scanner';

/** A change that survives this many bisections of an interval between adjacent values is a discontinuity. */
const BISECTION_COUNT = 24;
/** Below this strength, the dominant rule can change within one small step, however gentle the terms' slopes are. */
const WEAK_STRENGTH_THRESHOLD = 0.1;
/** A term is crisp at a discontinuity if its degree changes by more than this across it. */
const MIN_CRISP_DEGREE_CHANGE = 0.01;
/** An upstream output that changes by more than this fraction of its range at a discontinuity has one too. */
const MIN_UPSTREAM_FRACTION = 1e-6;
const MAXIMUM_DEFUZZIFIERS = ['mom', 'som', 'lom'];

export type JumpCause =
  | 'crisp-term'
  | 'comparison'
  | 'priority'
  | 'threshold'
  | 'otherwise'
  | 'low-strength'
  | 'defuzzifier'
  | 'upstream'
  | 'fired-label'
  /** `directed` or `published` causes it, and `continuous` has no discontinuity there. */
  | 'method'
  /** `continuous` has it too, and none of the other causes applies. */
  | 'interpolation';

export interface Jump extends InputTransition {
  size: number;
  isAtComparison: boolean;
}

/** Returns the smallest change of the output that counts as a jump. For labels, that is one which skips a label. */
export function getMinJumpSize({ ruleBase, output }: OutputAuditContext): number {
  const { scale, min, max } = ruleBase.variables[output];
  return scale === 'ordered' ? 2 : MIN_JUMP_FRACTION * (max - min);
}

/**
 * Returns the input values on either side of a discontinuity that `continuous` has within the transition, or
 * `undefined` if the change is a ramp.
 */
export function locateDiscontinuity(
  context: OutputAuditContext,
  { input, fixedInputs, from, to }: InputTransition,
): number[] | undefined {
  const minSize = getMinJumpSize(context);
  const options = { interpolation: 'continuous', valuesOnly: true } as const;
  const evaluate = (x: number): number =>
    context.model.concludeOutput(context.output, fixedInputs.with(input, x), options).value ?? NaN;
  let [low, high] = [from.inputValue, to.inputValue];
  let [lowValue, highValue] = [evaluate(low), evaluate(high)];
  for (let count = 0; Math.abs(highValue - lowValue) >= minSize; count++) {
    if (count === BISECTION_COUNT) return [low, high];
    const middle = (low + high) / 2;
    const middleValue = evaluate(middle);
    if (Math.abs(middleValue - lowValue) > Math.abs(highValue - middleValue))
      [high, highValue] = [middle, middleValue];
    else [low, lowValue] = [middle, middleValue];
  }
  return undefined;
}

function getActiveRules({ trace }: Conclusion): { rule: number; strength: number }[] {
  return trace?.firing.filter(({ counts }) => counts) ?? [];
}

/** Returns the cause among the settings that decide how rules fire, if one applies. */
function findFiringCause(
  { ruleBase, output }: OutputAuditContext,
  conclusions: readonly Conclusion[],
): JumpCause | undefined {
  if (conclusions.some(({ rules }) => rules.length === 0)) return 'otherwise';
  const [before, after] = conclusions.map(getActiveRules);
  const bothFire = before.length > 0 && after.length > 0;
  if (bothFire && ruleBase.rules[before[0].rule].priority !== ruleBase.rules[after[0].rule].priority)
    return 'priority';
  if (ruleBase.settings.threshold > 0) return 'threshold';
  const activeRules = [...before, ...after];
  if (activeRules.length > 0 && activeRules.every(({ strength }) => strength < WEAK_STRENGTH_THRESHOLD))
    return 'low-strength';
  return bothFire && MAXIMUM_DEFUZZIFIERS.includes(getOutputSettings(ruleBase, output).defuzzifier)
    ? 'defuzzifier'
    : undefined;
}

/** Classifies the discontinuity that `continuous` has between the two `inputValues`. */
function classifyDiscontinuity(
  context: OutputAuditContext,
  { input, fixedInputs }: InputTransition,
  inputValues: readonly number[],
): JumpCause {
  const { model, output, ruleBase } = context;
  const observations = inputValues.map((x) => fixedInputs.with(input, x));
  if (context.findChangedUpstreamOutputs(observations, MIN_UPSTREAM_FRACTION, 'continuous').length > 0)
    return 'upstream';
  const conclusions = observations.map((observation) =>
    model.concludeOutput(output, observation, { interpolation: 'continuous', valuesOnly: true, trace: true }),
  );
  const [before, after] = conclusions.map(
    ({ trace }) => trace?.readings.flatMap(({ degrees }) => degrees) ?? [],
  );
  const isCrisp = before.some((degree, index) => Math.abs(degree - after[index]) > MIN_CRISP_DEGREE_CHANGE);
  const firingCount = conclusions.filter((conclusion) => getActiveRules(conclusion).length > 0).length;
  if (ruleBase.variables[output].scale === 'ordered' && firingCount === 1) return 'fired-label';
  const firingCause = findFiringCause(context, conclusions);
  return isCrisp && (!firingCause || firingCause === 'low-strength')
    ? 'crisp-term'
    : (firingCause ?? 'interpolation');
}

/** `conclusions` are the traced conclusions at the ends of `jump`. */
export function classifyJump(
  context: OutputAuditContext,
  jump: Jump,
  conclusions: readonly Conclusion[],
): JumpCause {
  if (jump.isAtComparison) return 'comparison';
  const inputValues = locateDiscontinuity(context, jump);
  if (inputValues) return classifyDiscontinuity(context, jump, inputValues);
  // Under `continuous` only discontinuities are reported, so the method is `directed` or `published` here.
  const firingCause = findFiringCause(context, conclusions);
  const isInterpolated = conclusions.some(
    ({ status, trace }) => trace?.interpolation || status === 'interpolated' || status === 'extrapolated',
  );
  return isInterpolated || firingCause === 'low-strength' ? 'method' : (firingCause ?? 'crisp-term');
}
