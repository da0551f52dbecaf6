// The cautions that accompany a conclusion wherever it is shown. They need no trace.
import type { Conclusion } from '../inference/conclusion';
import type { Model } from '../inference/model';
import { measureChange } from '../inference/sampling/plausible-values';
import type { Observation, Variable } from '../rule-base';

/** `weak`: see `Conclusion.weak`. `equal-weights`: with equal input weights the value differs significantly. */
export type Caution = 'weak' | 'equal-weights';

export const CAUTION_TEXTS: Record<Caution, string> = {
  weak: 'Weak',
  'equal-weights': 'Equal weights disagree',
};

/** True if `alternative` is undecided, another label than `value`, or a number that differs significantly. */
export function differsSignificantly(output: Variable, value: number, alternative: number | null): boolean {
  return measureChange(output, value, alternative) > 1;
}

/** Evaluates the output again with equal input weights. Returns `undefined` if weights can't affect `conclusion`. */
export function concludeWithEqualWeights(
  model: Model,
  observation: Observation,
  { output, status }: Conclusion,
): Conclusion | undefined {
  if (status === 'undecided' || status === 'matched' || status === 'otherwise') return undefined;
  return model.concludeOutput(output, observation, { weights: 'equal', valuesOnly: true });
}

/** Returns the cautions on `conclusion`, the conclusion for `observation`. An interpolated one is evaluated again. */
export function findCautions(model: Model, observation: Observation, conclusion: Conclusion): Caution[] {
  const { output, value, weak } = conclusion;
  const cautions: Caution[] = weak ? ['weak'] : [];
  const unweighted = concludeWithEqualWeights(model, observation, conclusion);
  if (
    unweighted &&
    value !== null &&
    differsSignificantly(model.base.variables[output], value, unweighted.value)
  )
    cautions.push('equal-weights');
  return cautions;
}
