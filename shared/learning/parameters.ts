import { InputError } from '../problem';
import type { LearningMethod, MethodParameter } from './learner';

export const MAX_RULES_PARAMETER: MethodParameter = {
  name: 'rules',
  description: 'the most rules to learn',
  min: 1,
  max: 100,
  whole: true,
};

/** Returns an error message if `value` is invalid for the parameter, or else undefined. */
export function getParameterError(
  { name, min, max, whole }: MethodParameter,
  value: number,
): string | undefined {
  if (value >= min && value <= max && (!whole || Number.isInteger(value))) return undefined;
  return `${name} must be a ${whole ? 'whole ' : ''}number from ${min} to ${max}.`;
}

/** Throws an `InputError` if any of `values` is invalid for `method`. */
export function validateParameters(method: LearningMethod, values: Record<string, number>): void {
  for (const parameter of method.parameters) {
    const error = parameter.name in values && getParameterError(parameter, values[parameter.name]);
    if (error) throw new InputError(`For ${method.name}, ${error}`);
  }
}
