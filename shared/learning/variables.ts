import { createCategoricalVariable, type Variable } from '../rule-base';
import { computeValueRange } from './dataset';
import type { DatasetColumn } from './learner';
import { findRoundestNumber } from '../math';

/**
 * Converts `column` to a variable. A numeric variable has no terms, and its range is widened to round bounds.
 */
export function createColumnVariable(column: DatasetColumn, role: Variable['role']): Variable {
  if (column.scale !== 'numeric')
    return createCategoricalVariable(column.name, role, column.scale, column.labels);
  const { min, max } = computeValueRange(column.values);
  const margin = (max - min || Math.abs(max) || 1) / 10;
  const low = findRoundestNumber(min - margin, min, min);
  const high =
    min === max
      ? findRoundestNumber(max + margin / 2, max + margin)
      : findRoundestNumber(max, max + margin, max);
  return { name: column.name, role, scale: 'numeric', min: low, max: high, terms: [] };
}

/** Returns names for `count` terms, in ascending order. */
export function generateTermNames(count: number): string[] {
  const countPerSide = Math.floor(count / 2);
  const lowNames = [[], ['Low'], ['Lowest', 'Low'], ['Lowest', 'Lower', 'Low']].at(countPerSide);
  const highNames = [[], ['High'], ['High', 'Highest'], ['High', 'Higher', 'Highest']].at(countPerSide);
  if (!lowNames || !highNames) return Array.from({ length: count }, (_, index) => `Level${index + 1}`);
  return [...lowNames, ...(count % 2 === 1 ? ['Medium'] : []), ...highNames];
}
