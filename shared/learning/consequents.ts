import type { Consequent, Variable } from '../rule-base';
import { roundForSpan } from '../text/numbers';
import { computeMeanOrMode } from './dataset';
import type { DatasetColumn } from './learner';

/** Returns a consequent that assigns `value` to `output`. For a label output, `value` is a term index. */
export function createConstantConsequent(
  variables: readonly Variable[],
  output: number,
  value: number,
): Consequent {
  return variables[output].scale === 'numeric'
    ? { kind: 'formula', output, formula: { constant: value, parts: [] } }
    : { kind: 'term', output, term: value };
}

/** Returns a consequent that assigns the mean or the most frequent label of `targets` to `output`. */
export function createDefaultConsequent(
  variables: readonly Variable[],
  output: number,
  targets: DatasetColumn,
): Consequent {
  const { min, max } = variables[output];
  return createConstantConsequent(variables, output, roundForSpan(computeMeanOrMode(targets), max - min));
}
