import { CholeskyDecomposition, Matrix } from 'ml-matrix';
import { computeRepresentativeValue } from '../../../fuzzy/trapezoid';
import { getColumnTermTrapezoid } from '../../../decision-table/columns';
import {
  computeConsequentValues,
  computeMeanRepresentativeValue,
} from '../../../decision-table/consequent-classes';
import type { ConjunctiveRules } from '../../../decision-table/conjunctive-rules';
import type { OutputRules } from '../../output-rules';
import { getVariableSpan } from './distances';

const RIDGE_PENALTY = 0.001;

/** Returns the output's slope for each column, by ridge regression with one sample per conjunctive rule. */
export function fitSlopes(
  { ruleBase, variable, termTable }: OutputRules,
  conjunctiveRules: ConjunctiveRules,
): Float64Array {
  const { columns, conditions, rules } = conjunctiveRules;
  const columnCount = columns.length;
  // Positions are relative to the default for an input that a rule omits, so only the rule's own conditions
  // contribute to the sums.
  const defaultPositions = columns.map(computeMeanRepresentativeValue);
  const positions = conditions.map(({ column, term }) => {
    const input = ruleBase.variables[columns[column].variable];
    const offset =
      computeRepresentativeValue(getColumnTermTrapezoid(columns[column].terms[term])) -
      defaultPositions[column];
    return input.scale === 'nominal' ? 0 : offset / getVariableSpan(input);
  });
  const targets = computeConsequentValues(conjunctiveRules, termTable).map(
    (representativeValue) => (representativeValue - variable.min) / getVariableSpan(variable),
  );
  const meanTarget = targets.reduce((sum, target) => sum + target, 0) / rules.length;

  const means = new Float64Array(columnCount);
  const targetCovariances = new Float64Array(columnCount);
  const meanProducts = new Float64Array(columnCount * columnCount);
  rules.forEach((rule, conjunctiveIndex) => {
    for (const { id, column } of rule.conditions) {
      const position = positions[id] / rules.length;
      means[column] += position;
      targetCovariances[column] += position * (targets[conjunctiveIndex] - meanTarget);
      for (const otherCondition of rule.conditions) {
        if (otherCondition.column > column) break;
        meanProducts[column * columnCount + otherCondition.column] += position * positions[otherCondition.id];
      }
    }
  });

  const covariances = new Matrix(columnCount, columnCount);
  for (let row = 0; row < columnCount; row++) {
    for (let column = 0; column <= row; column++) {
      const covariance =
        meanProducts[row * columnCount + column] -
        means[row] * means[column] +
        (row === column ? RIDGE_PENALTY : 0);
      covariances.set(row, column, covariance).set(column, row, covariance);
    }
  }
  const slopes = new CholeskyDecomposition(covariances).solve(Matrix.columnVector([...targetCovariances]));
  return Float64Array.from(slopes.getColumn(0));
}
