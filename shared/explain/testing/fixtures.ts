import { compileModelFromText } from '../../inference/testing/models';
import type { Observation } from '../../rule-base';

/** One input with a gap from 2 to 8. The representative values are 1 and 9. */
export const SPARSE_INPUT = 'input X from 0 to 10 Low = triangle(0, 1, 2) High = triangle(8, 9, 10)';

/** Two rules on `SPARSE_INPUT`, with consequent values 20 and 80. Tests add the `interpolation` setting. */
export const SPARSE_NUMERIC = `${SPARSE_INPUT}
  output Y from 0 to 100 unit "mm" Few = triangle(10, 20, 30) Many = triangle(70, 80, 90)
  rule low: if X is Low then Y is Few
  rule high: if X is High then Y is Many`;

/** Two rules on `SPARSE_INPUT`, for the first and last of three labels on `scale`. */
export const createSparseCategorical = (scale: 'one of' | 'ordered') => `set interpolation = directed
  ${SPARSE_INPUT} output Y ${scale} A, B, C
  rule low: if X is Low then Y is A
  rule high: if X is High then Y is C`;

/** Compiles `text`, and evaluates its last variable with a trace. */
export function evaluateWithTrace(text: string, observation: Observation) {
  const model = compileModelFromText(text);
  const outputIndex = model.base.variables.length - 1;
  return { model, conclusion: model.concludeOutput(outputIndex, observation, { trace: true }) };
}
