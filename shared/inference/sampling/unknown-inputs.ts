// Decides whether an unknown input matters, by concluding again with values in its place.
import type { Observation, RuleBase } from '../../rule-base';
import type { Conclusion } from '../conclusion';
import { countCombinations, generateCombinations, getProbeValues } from './sample-points';
import { measureChange } from './plausible-values';

const MAX_COMBINATIONS = 256;
/** If a number moves by over half the limit, the input is also tried at this many evenly spaced values. */
const FINE_SAMPLE_COUNT = 100;

export interface UnknownInputEffect {
  /** The unknown inputs that can change the conclusion; empty if none can. */
  inputs: number[];
  /** The conclusions with values in their place. */
  samples: Conclusion[];
}

export interface UnknownInputSearch {
  ruleBase: RuleBase;
  observation: Observation;
  /** The conclusions for `observation`. One is `incomplete` if an unknown input could affect a rule. */
  conclusions: readonly Conclusion[];
  /** For each of `conclusions`: the unknown inputs on which it depends. */
  unknownInputs: readonly number[][];
  /** Returns conclusions for the same outputs. */
  conclude(observation: Observation): Conclusion[];
}

/**
 * Returns one effect for each conclusion. Each unknown input is tried alone, and then all together. If there are
 * too many combinations to try, a conclusion that was `incomplete` stays so.
 */
export function findUnknownInputEffects({
  ruleBase,
  observation,
  conclusions,
  unknownInputs,
  conclude,
}: UnknownInputSearch): UnknownInputEffect[] {
  const effects = conclusions.map((): UnknownInputEffect => ({ inputs: [], samples: [] }));
  const inputs = [...new Set(unknownInputs.flat())];
  const valueLists = inputs.map((input) =>
    getProbeValues(ruleBase, input, ruleBase.variables[input].min, ruleBase.variables[input].max),
  );

  /** Concludes with `values` for `triedInputs`, and returns each conclusion's change as a multiple of the limit. */
  const measureChanges = (triedInputs: readonly number[], values: readonly number[]): number[] => {
    const completed = [...observation];
    triedInputs.forEach((input, index) => (completed[input] = values[index]));
    return conclude(completed).map((sample, index) => {
      const { value } = conclusions[index];
      effects[index].samples.push(sample);
      return value === null ? 0 : measureChange(ruleBase.variables[sample.output], value, sample.value);
    });
  };
  const isSettled = (): boolean =>
    conclusions.every(
      ({ value }, index) =>
        value === null || unknownInputs[index].length === 0 || effects[index].inputs.length > 0,
    );

  inputs.forEach((input, inputIndex) => {
    const { scale, min, max } = ruleBase.variables[input];
    let maxChanges = conclusions.map(() => 0);
    const tryValue = (value: number): void => {
      maxChanges = measureChanges([input], [value]).map((change, index) =>
        Math.max(change, maxChanges[index]),
      );
    };
    valueLists[inputIndex].forEach(tryValue);
    if (scale === 'numeric' && maxChanges.some((change) => change > 0.5 && change <= 1))
      for (let step = 1; step < FINE_SAMPLE_COUNT; step++)
        tryValue(min + ((max - min) * step) / FINE_SAMPLE_COUNT);
    maxChanges.forEach((change, index) => {
      if (change > 1) effects[index].inputs.push(input);
    });
  });
  if (inputs.length === 1) return effects;
  for (const values of generateCombinations(valueLists, MAX_COMBINATIONS)) {
    if (isSettled()) return effects;
    measureChanges(inputs, values).forEach((change, index) => {
      if (change > 1 && effects[index].inputs.length === 0) effects[index].inputs = unknownInputs[index];
    });
  }
  if (countCombinations(valueLists) > MAX_COMBINATIONS) {
    conclusions.forEach(({ status }, index) => {
      if (status === 'incomplete' && effects[index].inputs.length === 0)
        effects[index].inputs = unknownInputs[index];
    });
  }
  return effects;
}
