import type { ConjunctiveRule } from '../../decision-table/conjunctive-rules';
import type { ConcludeOptions, Note } from '../conclusion';
import type { Interpolation, Mixture } from '../interpolation-trace';
import { createUndecidedValue, type InferredValue } from '../inferred-value';
import type { VariableValue } from '../variable-values';

export interface InterpolationResult extends InferredValue {
  /** The rules from which the value was interpolated. */
  usedRules: ConjunctiveRule[];
  /** Present if `options.trace` is set, and the method selected rules and combined them. */
  trace?: Interpolation;
}

/** Infers one output's value from the rules near an observation. A result never depends on earlier calls. */
export interface InterpolationMethod {
  /** `values` is indexed by variable, and `weights` by decision-table column. Only `continuous` is given a `mixture`. */
  interpolate(
    values: readonly VariableValue[],
    weights: Float64Array,
    options: ConcludeOptions,
    mixture?: Mixture,
  ): InterpolationResult;
}

export function createUndecidedInterpolation(reason: Note): InterpolationResult {
  return { ...createUndecidedValue(reason), usedRules: [] };
}
