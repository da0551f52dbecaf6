import { addPredicate, type Predicate, type CandidateRule, type Edge } from './candidate-rule';
import { MAX_EDGES, getEdgeWidth } from './edges';
import type { CandidateRuleSet } from './candidate-rule-set';
import { EDGE_COMPLEXITY } from './complexity';

/** Overlapping edges have to move anyway, so merging them may increase the loss by this much more. */
const OVERLAP_ALLOWANCE = 4;

/** Repeatedly removes the rule whose removal increases the loss least, until `maxRules` remain. */
export function pruneRules(ruleSet: CandidateRuleSet, maxRules: number): void {
  while (ruleSet.candidates.length > maxRules) {
    const { candidates } = ruleSet;
    selectBestRules(
      ruleSet,
      candidates.map((_, index) => candidates.toSpliced(index, 1)),
    );
  }
}

/** Sets the rules of `ruleSet` to the entry of `alternatives` with the lowest loss. */
export function selectBestRules(ruleSet: CandidateRuleSet, alternatives: CandidateRule[][]): void {
  const losses = alternatives.map((candidates) => computeLossWithRules(ruleSet, candidates));
  ruleSet.setRules(
    alternatives[
      losses.reduce((bestIndex, loss, index) => (loss < losses[bestIndex] ? index : bestIndex), 0)
    ],
  );
}

function computeLossWithRules({ objective }: CandidateRuleSet, candidates: CandidateRule[]): number {
  objective.setRules(candidates);
  return objective.computeLoss();
}

/**
 * Merges adjacent edges if the loss increases by less than an edge's penalty, or if an input has more than
 * MAX_EDGES.
 */
export function mergeEdges(ruleSet: CandidateRuleSet): void {
  let loss = ruleSet.objective.computeLoss();
  ruleSet.getEdgesByInput().forEach((edges, input) => {
    for (let index = 0; index + 1 < edges.length; index++) {
      const [left, right] = [edges[index], edges[index + 1]];
      const { edge, candidates } = mergeEdgePair(ruleSet, left, right);
      const overlap = Math.max(0, left.end - right.start) / getEdgeWidth(edge);
      const mergedLoss = computeLossWithRules(ruleSet, candidates);
      if (mergedLoss - loss > ruleSet.complexityPenalty * EDGE_COMPLEXITY * (1 + OVERLAP_ALLOWANCE * overlap))
        continue;
      [ruleSet.candidates, loss] = [candidates, mergedLoss];
      edges.splice(index--, 2, edge);
    }
    for (
      let inputEdges = edges;
      inputEdges.length > MAX_EDGES;
      inputEdges = ruleSet.getEdgesByInput()[input]
    ) {
      selectBestRules(
        ruleSet,
        inputEdges
          .slice(1)
          .map((right, index) => mergeEdgePair(ruleSet, inputEdges[index], right).candidates),
      );
      loss = ruleSet.objective.computeLoss();
    }
  });
  ruleSet.setRules(ruleSet.candidates);
}

/**
 * Returns the mean of `left` and `right`, and the rules rewritten to use that edge. `ruleSet` keeps its
 * rules.
 */
function mergeEdgePair(
  ruleSet: CandidateRuleSet,
  left: Edge,
  right: Edge,
): { edge: Edge; candidates: CandidateRule[] } {
  const edge = { start: (left.start + right.start) / 2, end: (left.end + right.end) / 2 };
  const usesMergedEdge = (predicate: Predicate): boolean =>
    'edge' in predicate && (predicate.edge === left || predicate.edge === right);
  const candidates = ruleSet.candidates.map((candidate) => {
    if (!candidate.predicates.some(usesMergedEdge)) return candidate;
    const predicates = candidate.predicates.map((predicate) =>
      usesMergedEdge(predicate) ? { ...predicate, edge } : predicate,
    );
    return ruleSet.createCandidate(predicates.reduce<Predicate[]>(addPredicate, []), candidate);
  });
  return { edge, candidates };
}
