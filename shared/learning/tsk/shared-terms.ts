// After refinement, every rule has a separate term for every input. Rules are more readable with a few shared
// terms, and without conditions on irrelevant inputs.
import { computeMeanBy } from '../../collections/arrays';
import { computeLogGaussian } from '../../fuzzy/shapes';
import type { TskRuleSet } from './rule-set';

/** The width that marks a removed condition: large enough that the input doesn't affect the match. */
export const UNCONSTRAINED_WIDTH = 1e6;

const GRID_INTERVALS = 40;

interface TermGroup {
  curve: number[];
  /** Indices into `centres` and `widths`. */
  termIndices: number[];
}

function sampleGaussian(centre: number, width: number, { min, max }: { min: number; max: number }): number[] {
  return Array.from({ length: GRID_INTERVALS + 1 }, (_, index) =>
    Math.exp(computeLogGaussian(centre, width, min + (index * (max - min)) / GRID_INTERVALS)),
  );
}

function computeMaxDifference(a: readonly number[], b: readonly number[]): number {
  return Math.max(...a.map((degree, index) => Math.abs(degree - b[index])));
}

/**
 * Merges the terms of an input whose degrees never differ by more than `tolerance`, and removes those whose
 * degree is always within `tolerance` of 1. `bounds` has one entry per input.
 */
export function mergeSimilarTerms(
  rules: TskRuleSet,
  bounds: readonly { min: number; max: number }[],
  tolerance: number,
): TskRuleSet {
  const [centres, widths] = [rules.centres.slice(), rules.widths.slice()];
  const columnCount = centres.length / rules.ruleCount;
  bounds.forEach((range, column) => {
    const unconstrainedGroup: TermGroup = { curve: sampleGaussian(0, Infinity, range), termIndices: [] };
    const groups = [unconstrainedGroup];
    for (let index = column; index < centres.length; index += columnCount) {
      const curve = sampleGaussian(centres[index], widths[index], range);
      const differences = groups.map((group) => computeMaxDifference(group.curve, curve));
      // A term that is narrower than the grid spacing is sampled too coarsely to compare.
      const minDifference = Math.max(...curve) < 0.8 ? Infinity : Math.min(...differences);
      if (minDifference <= tolerance) groups[differences.indexOf(minDifference)].termIndices.push(index);
      else groups.push({ curve, termIndices: [index] });
    }
    for (const group of groups) {
      const computeGroupMean = (getValue: (index: number) => number): number =>
        computeMeanBy(group.termIndices, getValue);
      const [centre, width] =
        group === unconstrainedGroup
          ? [0, UNCONSTRAINED_WIDTH]
          : [
              computeGroupMean((index) => centres[index]),
              Math.exp(computeGroupMean((index) => Math.log(widths[index]))),
            ];
      for (const index of group.termIndices) [centres[index], widths[index]] = [centre, width];
    }
  });
  return { ...rules, centres, widths };
}

/** Returns, for each term that several rules share, its indices in `centres` and `widths`. */
export function findSharedTerms({ ruleCount, centres, widths }: TskRuleSet): number[][] {
  const columnCount = centres.length / ruleCount;
  return Map.groupBy(centres.keys(), (index) => `${index % columnCount} ${centres[index]} ${widths[index]}`)
    .values()
    .filter((termIndices) => termIndices.length > 1)
    .toArray();
}
