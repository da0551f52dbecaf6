import { computeSum } from '../collections/arrays';
import { TOLERANCE } from '../math';
import type { RowCoverage, RowSpace } from './counting/row-space';

export interface TermStatistics {
  /** The fraction of the table's rows that have this term, and the entropy of their conclusions. */
  part: number;
  entropy: number;
  /** `part`, broken down by conclusion. */
  parts: number[];
}

export interface ColumnGain {
  terms: TermStatistics[];
  /** The conditional entropy given this input: Σ part · entropy over the terms. */
  remainder: number;
  gain: number;
  weight: number;
}

export interface InformationGains {
  /** The entropy of the conclusions, in bits. */
  entropy: number;
  /** Each conclusion's fraction of the rows. */
  classFractions: number[];
  columns: ColumnGain[];
}

function computeEntropy(frequencies: readonly number[]): number {
  const total = computeSum(frequencies);
  return computeSum(
    frequencies.map((frequency) => (frequency > 0 ? (frequency / total) * Math.log2(total / frequency) : 0)),
  );
}

/** Computes each column's information gain and weight. `coverages` has one element per consequent class. */
export function computeInformationGains(
  space: RowSpace,
  coverages: readonly RowCoverage[],
): InformationGains {
  const total = computeSum(coverages.map(({ fraction }) => fraction)) || 1;
  const classFractions = coverages.map(({ fraction }) => fraction / total);
  const entropy = computeEntropy(classFractions);
  const columns = space.termCounts.map((termCount, column) => {
    const terms = Array.from({ length: termCount }, (_, term): TermStatistics => {
      const cell = space.firstCellByColumn[column] + term;
      const termFractions = coverages.map(({ fraction, excess }) => {
        const coveredFraction = fraction + excess[cell];
        return coveredFraction > 1e-14 * fraction ? coveredFraction / termCount / total : 0;
      });
      return {
        part: computeSum(termFractions),
        entropy: computeEntropy(termFractions),
        parts: termFractions,
      };
    });
    const remainder = computeSum(terms.map((term) => term.part * term.entropy));
    return { terms, remainder, gain: entropy - remainder < TOLERANCE ? 0 : entropy - remainder };
  });
  const totalGain = computeSum(columns.map(({ gain }) => gain));
  const normalizeGain = (gain: number): number => (totalGain > 0 ? gain / totalGain : 1 / columns.length);
  return {
    entropy,
    classFractions,
    columns: columns.map((column) => ({ ...column, weight: normalizeGain(column.gain) })),
  };
}

/**
 * Returns a column's gain for the question "is the conclusion above this cut?", averaged over the cuts between
 * consecutive `classValues` in proportion to their lengths. Nearly equal conclusions then count as nearly equal.
 */
export function computeCutGain(terms: readonly TermStatistics[], classValues: readonly number[]): number {
  const fractionsBelow = terms.map(() => 0);
  const total = computeSum(terms.map(({ part }) => part));
  let gain = 0;
  for (let cut = 1; cut < classValues.length; cut++) {
    let remainder = 0;
    terms.forEach(({ part, parts }, term) => {
      fractionsBelow[term] += parts[cut - 1];
      remainder += part * computeEntropy([fractionsBelow[term], Math.max(0, part - fractionsBelow[term])]);
    });
    const below = computeSum(fractionsBelow);
    const cutGain = computeEntropy([below, Math.max(0, total - below)]) - remainder;
    if (cutGain > TOLERANCE) gain += (classValues[cut] - classValues[cut - 1]) * cutGain;
  }
  return gain && gain / (classValues[classValues.length - 1] - classValues[0]);
}
