import type { Formula } from '../rule-base';
import { toCrispValue, type VariableValue } from './variable-values';

/**
 * Evaluates a linear formula, using the representative value of a fuzzy input. Returns NaN if it reads an
 * unknown input.
 */
export function evaluateFormula({ constant, parts }: Formula, values: readonly VariableValue[]): number {
  let sum = constant;
  for (const { variable, factor } of parts) {
    const value = values[variable];
    if (factor !== 0) sum += value === null ? NaN : factor * toCrispValue(value);
  }
  return sum;
}
