import type { Conclusion } from '../inference/conclusion';
import type { Observation } from '../rule-base';
import { formatNumber, formatValue } from '../text/numbers';
import type { LineSample } from './line-scanner';
import { describeInputValues, describePointValue } from '../regions/describe-region';
import type { OutputAuditContext } from './audit-context';
import { describeConclusionOrigin } from './messages';

/** A change of `input` between two samples, with the other inputs at `fixedInputs`. */
export interface InputTransition {
  input: number;
  fixedInputs: Observation;
  from: LineSample;
  to: LineSample;
}

interface TransitionDescription {
  observations: Observation[];
  conclusions: Conclusion[];
  rules: number[];
  /** Sentence fragment that continues "Water jumps …" or "it falls …". */
  text: string;
}

/** Runs traced inference at both ends of the transition, and describes the change for a finding's message. */
export function describeTransition(
  context: OutputAuditContext,
  { input, fixedInputs, from, to }: InputTransition,
): TransitionDescription {
  const { ruleBase } = context;
  const { [input]: inputVariable, [context.output]: outputVariable } = ruleBase.variables;
  const observations = [from, to].map(({ inputValue }) => fixedInputs.with(input, inputValue));
  const conclusions = observations.map((observation) => context.concludeWithTrace(observation));
  const roundedValues = [from, to].map(({ outputValue }) => formatValue(outputVariable, outputValue));
  const values =
    roundedValues[0] === roundedValues[1]
      ? [from, to].map(({ outputValue }) => formatNumber(outputValue, 7))
      : roundedValues;
  const otherInputs = context.inputs.filter((other) => other !== input);
  const fixedInputsText =
    otherInputs.length > 0
      ? ` (with ${describeInputValues(ruleBase.variables, fixedInputs, otherInputs)})`
      : '';
  const [firstOrigin, secondOrigin] = conclusions.map((conclusion) =>
    describeConclusionOrigin(ruleBase, conclusion),
  );
  return {
    observations,
    conclusions,
    rules: [...new Set(conclusions.flatMap(({ rules }) => rules))],
    text:
      `from ${values[0]} to ${values[1]} as ${inputVariable.name} goes from ${describePointValue(inputVariable, from.inputValue)} to ` +
      `${describePointValue(inputVariable, to.inputValue)}${fixedInputsText}. ` +
      (firstOrigin === secondOrigin
        ? `Both are ${firstOrigin}.`
        : `The first is ${firstOrigin}, the second ${secondOrigin}.`),
  };
}
