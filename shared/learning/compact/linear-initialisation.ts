import { computeMeanBy } from '../../collections/arrays';
import type { BinnedColumn } from './binned-column';
import type { CandidateRule } from './candidate-rule';
import type { CandidateRuleSet } from './candidate-rule-set';

const INITIAL_WEIGHT = 0.3;

/** Returns the values at `min` and `max` of the least-squares line of `targets` on the column. */
function fitLineEndpoints({ values, min, max }: BinnedColumn, targets: Float64Array): [number, number] {
  const knownRows = [...targets.keys()].filter((row) => !Number.isNaN(values[row]));
  const meanX = computeMeanBy(knownRows, (row) => values[row]);
  const meanY = computeMeanBy(knownRows, (row) => targets[row]);
  const slope =
    computeMeanBy(knownRows, (row) => (values[row] - meanX) * (targets[row] - meanY)) /
    computeMeanBy(knownRows, (row) => (values[row] - meanX) ** 2);
  return [meanY + slope * (min - meanX), meanY + slope * (max - meanX)];
}

/**
 * Returns, for each numeric input, a pair of rules that represents its least-squares line. Greedy growth
 * would start from a step function, and need many rules to correct it.
 */
export function createLinearRulePairs(ruleSet: CandidateRuleSet, targets: Float64Array): CandidateRule[][] {
  return ruleSet.columns.flatMap((column, input) => {
    if (column.scale !== 'numeric') return [];
    const edge = { start: column.min, end: column.max };
    const pair = fitLineEndpoints(column, targets).map((value, endpointIndex) =>
      ruleSet.createCandidate([{ kind: endpointIndex === 0 ? 'below' : 'above', input, edge }], {
        conclusion: ruleSet.objective.clampConclusion(value),
        weight: INITIAL_WEIGHT,
      }),
    );
    return [pair];
  });
}
