// Finds where the output's value moves against a declared direction, and says which part of inference moves it.
import type { Conclusion } from '../../inference/conclusion';
import { containsValue } from '../../regions/value-set';
import type { Direction } from '../../rule-base';
import { StepBudget } from '../../step-budget';
import { formatList } from '../../text/words';
import type { OutputAuditContext } from '../audit-context';
import { describeTransition, type InputTransition } from '../describe-transition';
import { USE_CONTINUOUS_QUICK_FIX, type Finding } from '../finding';
import { LineScanner } from '../line-scanner';
import { getMonotoneSegments } from './input-order';
import { describeExpectation } from './messages';

const RULE_EVALUATION_BUDGET = 1.5e6;
const MIN_INFERENCE_COUNT = 2000;
/** A reversal smaller than this fraction of the output's range may be rounding error in a centroid. */
const MIN_REVERSAL_FRACTION = 1e-4;

/** A transition towards higher values of the input. `sign` is that of the change that the direction expects. */
interface Reversal extends InputTransition {
  sign: number;
}

type Explanation = Pick<Finding, 'severity' | 'message' | 'remedies'>;

/** Returns the largest change of the output against `direction` on any scanned line along its input. */
function findLargestReversal(context: OutputAuditContext, direction: Direction): Reversal | undefined {
  const { input } = direction;
  const { min, max } = context.ruleBase.variables[context.output];
  const segments = getMonotoneSegments(context, direction);
  const budget = new StepBudget(context.computeInferenceLimit(RULE_EVALUATION_BUDGET, MIN_INFERENCE_COUNT));
  let largestReversal: Reversal | undefined;
  let largestSize = MIN_REVERSAL_FRACTION * (max - min);
  for (const { fixedInputs, samples } of new LineScanner(context).scanLines(input, budget)) {
    for (const [segmentIndex, { values, sign }] of segments.entries()) {
      const segmentSamples = samples.filter(({ inputValue }) => containsValue(values, inputValue));
      const otherValues = segments.find((_, index) => index !== segmentIndex)?.values ?? [];
      let from = segmentSamples[0];
      for (const to of segmentSamples) {
        const size = sign * (from.outputValue - to.outputValue);
        // Two values in the core of the `away from` term are equally far from it.
        const isInCore = [from, to].every(({ inputValue }) => containsValue(otherValues, inputValue));
        if (size <= 0) from = to;
        else if (size > largestSize && !isInCore)
          [largestReversal, largestSize] = [{ input, fixedInputs, from, to, sign }, size];
      }
    }
  }
  return largestReversal;
}

/** Returns the value that the active rules alone give, or `undefined` if none is active. */
function getFiredValue({ value, rules, trace }: Conclusion): number | undefined {
  const interpolation = trace?.interpolation;
  if (!interpolation) return rules.length > 0 ? (value ?? undefined) : undefined;
  return interpolation.mixture?.kind === 'weak-match' ? interpolation.mixture.firedValue : undefined;
}

/** Names the part of inference that causes the reversal, given the traced `conclusions` at its ends. */
function explainReversal(
  context: OutputAuditContext,
  { input, fixedInputs, from, to, sign }: Reversal,
  conclusions: readonly Conclusion[],
): Explanation {
  const { model, output, ruleBase } = context;
  const observations = [from, to].map(({ inputValue }) => fixedInputs.with(input, inputValue));
  const isReversed = ([first, second]: (number | null | undefined)[]): boolean =>
    sign * ((first ?? NaN) - (second ?? NaN)) > 0;
  const createWarning = (message: string): Explanation => ({ severity: 'warning', message, remedies: [] });

  const changedOutputs = context.findChangedUpstreamOutputs(observations, 0);
  if (changedOutputs.length > 0) {
    const names = formatList(changedOutputs.map((variable) => ruleBase.variables[variable].name));
    return createWarning(`The change comes through ${names}, which these rules test.`);
  }
  if (conclusions.some(({ rules }) => rules.length === 0))
    return createWarning('This comes from “otherwise”, which takes over where no rule fires.');
  if (isReversed(conclusions.map(getFiredValue)))
    return createWarning('This comes from how the rules fire, which a declared direction does not change.');

  const { interpolation: method } = ruleBase.settings;
  if (method === 'continuous') {
    // It is only a note, since neither the rules nor the choice of method is at fault.
    const message = conclusions.some((conclusion) => getFiredValue(conclusion) !== undefined)
      ? 'This comes from the method, where it passes between fired and interpolated values.'
      : 'This comes from the method of interpolation, not from a rule that fires.';
    return { severity: 'info', message, remedies: [] };
  }
  const message = `This comes from the “${method}” method, which ignores declared directions.`;
  const continuousValues = observations.map(
    (observation) =>
      model.concludeOutput(output, observation, { interpolation: 'continuous', valuesOnly: true }).value,
  );
  return isReversed(continuousValues)
    ? createWarning(message)
    : {
        severity: 'warning',
        message: `${message} With “set interpolation = continuous” it doesn't happen here.`,
        remedies: [USE_CONTINUOUS_QUICK_FIX],
      };
}

/** Returns a finding for the largest sampled violation of `direction`, or `undefined` if none is found. */
export function findReversal(context: OutputAuditContext, direction: Direction): Finding | undefined {
  const reversal = findLargestReversal(context, direction);
  if (!reversal) return undefined;
  const { observations, conclusions, rules, text } = describeTransition(context, reversal);
  const { severity, message, remedies } = explainReversal(context, reversal, conclusions);
  const isApproaching =
    direction.awayFrom !== undefined && reversal.sign > 0 !== (direction.trend === 'rises');
  const approachText = isApproaching ? 'on the way towards that term ' : '';
  return {
    code: 'direction',
    severity,
    message: `${describeExpectation(context.ruleBase, [direction])}, but ${approachText}it ${reversal.sign > 0 ? 'falls' : 'rises'} ${text} ${message}`,
    source: direction.source,
    rules,
    output: context.output,
    observations,
    remedies,
  };
}
