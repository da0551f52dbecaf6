// Rounds the rules' numbers where the loss barely increases.
import { findRoundestNumber } from '../../math';
import type { CandidateRule, Edge } from './candidate-rule';
import { removeEdgeOverlaps, getEdgeWidth } from './edges';
import type { CandidateRuleSet } from './candidate-rule-set';
import { getBatchSize } from './search';
import { tuneRules } from './tune';

/** How far a breakpoint may move, as fractions of its edge's width. The last is always accepted. */
const BREAKPOINT_TOLERANCES = [0.25, 0.08, 0.02];
/** The maximum increase in loss from rounding one breakpoint, as a fraction of the complexity penalty. */
const MAX_LOSS_INCREASE = 0.15;
const RETUNING_STEPS = 60;
/** How far a numeric conclusion may move, as a fraction of the RMSE. */
const CONCLUSION_TOLERANCE = 0.05;

/** Rounds the edges, conclusions and weights of `ruleSet` in place. `ranges` has one entry per input. */
export function roundRules(
  ruleSet: CandidateRuleSet,
  ranges: readonly { min: number; max: number }[],
  hasLabelTarget: boolean,
): void {
  ruleSet.getEdgesByInput().forEach((edges, input) => removeEdgeOverlaps(edges, ruleSet.columns[input]));
  ruleSet.updateCoverage();
  ruleSet.setRules(ruleSet.candidates.filter(({ coverage }) => coverage.rows.length > 0));
  ruleSet.getEdgesByInput().forEach((edges, input) => roundEdges(ruleSet, edges, ranges[input]));
  tuneRules(
    ruleSet,
    {
      steps: RETUNING_STEPS,
      batchSize: 2 * getBatchSize(ruleSet),
      learningRateScale: 0.3,
      overlapReduction: 0,
      edgesFixed: true,
    },
    0,
  );

  const tolerance = CONCLUSION_TOLERANCE * ruleSet.objective.getErrorScale();
  const maxWeight = Math.max(...ruleSet.candidates.map(({ weight }) => weight));
  for (const candidate of ruleSet.candidates) {
    const { conclusion } = candidate;
    const [low, high] = [conclusion - tolerance, conclusion + tolerance].map((end) =>
      ruleSet.objective.clampConclusion(end),
    );
    candidate.conclusion = findRoundestNumber(low, high, conclusion);
    candidate.weight = Number((candidate.weight / maxWeight).toPrecision(2));
  }
  if (hasLabelTarget) breakTies(ruleSet.candidates);
}

function roundEdges(ruleSet: CandidateRuleSet, edges: Edge[], range: { min: number; max: number }): void {
  edges.forEach((edge, index) => {
    const [previous, next] = [index > 0 ? edges[index - 1] : undefined, edges.at(index + 1)];
    if (previous?.end !== edge.start) {
      const bounds = { min: previous?.end ?? range.min, max: edge.end };
      roundBreakpoint(ruleSet, [edge], edge.start, bounds, (value) => (edge.start = value));
    }
    // Edges that nearly touch share a breakpoint, so the term between them is a triangle.
    if (
      next &&
      next.start - edge.end < BREAKPOINT_TOLERANCES[1] * Math.min(getEdgeWidth(edge), getEdgeWidth(next))
    ) {
      const bounds = { min: edge.start, max: next.end };
      roundBreakpoint(ruleSet, [edge, next], edge.end, bounds, (value) => (edge.end = next.start = value));
    } else {
      const bounds = { min: edge.start, max: next?.start ?? range.max };
      roundBreakpoint(ruleSet, [edge], edge.end, bounds, (value) => (edge.end = value));
    }
  });
}

/** Calls `setBreakpoint` with the roundest value near `breakpoint` that keeps the loss within the limit. */
function roundBreakpoint(
  ruleSet: CandidateRuleSet,
  edges: Edge[],
  breakpoint: number,
  { min, max }: { min: number; max: number },
  setBreakpoint: (value: number) => void,
): void {
  const width = Math.min(...edges.map(getEdgeWidth));
  const maxLoss = ruleSet.objective.computeLoss() + MAX_LOSS_INCREASE * ruleSet.complexityPenalty;
  const roundedValues = BREAKPOINT_TOLERANCES.map((fraction) =>
    findRoundestNumber(
      Math.max(min, breakpoint - fraction * width),
      Math.min(max, breakpoint + fraction * width),
      breakpoint,
    ),
  );
  for (const value of new Set(roundedValues)) {
    setBreakpoint(value);
    ruleSet.updateCoverage(edges);
    if (ruleSet.objective.computeLoss() <= maxLoss) return;
  }
}

/**
 * Makes the weights of rules for different labels distinct, because a tie leaves a row undecided. The rule
 * with the smaller coverage keeps its weight.
 */
function breakTies(candidates: CandidateRule[]): void {
  const labelByWeight = new Map<number, number>();
  for (const candidate of candidates.toSorted(
    (a, b) => b.weight - a.weight || a.coverage.rows.length - b.coverage.rows.length,
  )) {
    while ((labelByWeight.get(candidate.weight) ?? candidate.conclusion) !== candidate.conclusion) {
      const step = 10 ** (Math.ceil(Math.log10(candidate.weight)) - 2);
      candidate.weight = Number((candidate.weight - step).toPrecision(2));
    }
    labelByWeight.set(candidate.weight, candidate.conclusion);
  }
}
