import { collectEdgesByInput } from './candidate-rule';
import { reduceEdgeOverlaps, getEdgeWidth } from './edges';
import { GradientPass } from './gradient-pass';
import { clampWeight } from './objective';
import type { CandidateRuleSet } from './candidate-rule-set';

const EDGE_STEP = 0.12;
const WEIGHT_STEP = 0.1;
const CONCLUSION_STEP = 0.1;
const WARM_UP_STEPS = 4;
/** Regularisation: a prior that favours wide edges and weights near PRIOR_WEIGHT. */
const WIDTH_REGULARISATION = 2;
const WEIGHT_REGULARISATION = 0.3;
const PRIOR_WEIGHT = 0.5;

export interface TuningOptions {
  steps: number;
  /** Rows per step. */
  batchSize: number;
  /** Multiplies the default step sizes. The learning rate decays linearly to 0. */
  learningRateScale: number;
  /** The fraction of each overlap between edges that the last step removes. Earlier steps remove less. */
  overlapReduction: number;
  edgesFixed?: boolean;
}

/**
 * Optimises the edges, weights and conclusions of `ruleSet` in place, by mini-batch gradient descent starting
 * at `firstRow`.
 */
export function tuneRules(ruleSet: CandidateRuleSet, options: TuningOptions, firstRow: number): void {
  const { candidates, columns, objective, complexityPenalty } = ruleSet;
  const edgesByInput = collectEdgesByInput(candidates, columns.length);
  const edges = edgesByInput.flat();
  const edgeColumns = edgesByInput.flatMap((inputEdges, input) => inputEdges.map(() => columns[input]));
  const batchSize = Math.min(ruleSet.rowCount, options.batchSize);
  const pass = new GradientPass(candidates, columns, edges, edgeColumns, objective);
  const batchFraction = batchSize / ruleSet.rowCount;
  const conclusionStep = CONCLUSION_STEP * objective.getErrorScale();

  for (let step = 0; step < options.steps; step++) {
    pass.accumulateGradients(firstRow + step * batchSize, batchSize);
    const learningRate =
      options.learningRateScale * Math.min(1, (step + 1) / WARM_UP_STEPS) * (1 - step / options.steps);
    candidates.forEach((candidate, ruleIndex) => {
      pass.weightOptimiser.gradients[ruleIndex] +=
        batchFraction * WEIGHT_REGULARISATION * Math.log(candidate.weight / PRIOR_WEIGHT);
      candidate.weight = clampWeight(
        candidate.weight *
          Math.exp(learningRate * WEIGHT_STEP * pass.weightOptimiser.computeUpdate(ruleIndex, step)),
      );
      candidate.conclusion = objective.clampConclusion(
        candidate.conclusion +
          learningRate * conclusionStep * pass.conclusionOptimiser.computeUpdate(ruleIndex, step),
      );
    });
    if (options.edgesFixed) continue;
    edges.forEach((edge, edgeIndex) => {
      const { min, max, spread } = edgeColumns[edgeIndex];
      const widthGradient =
        (batchFraction * complexityPenalty * WIDTH_REGULARISATION) / (getEdgeWidth(edge) + 0.1 * spread);
      pass.startOptimiser.gradients[edgeIndex] += widthGradient;
      pass.endOptimiser.gradients[edgeIndex] -= widthGradient;
      const stepSize = learningRate * EDGE_STEP * (Math.min(getEdgeWidth(edge), 2 * spread) + 0.1 * spread);
      edge.start = Math.max(min, edge.start + stepSize * pass.startOptimiser.computeUpdate(edgeIndex, step));
      edge.end = Math.min(max, edge.end + stepSize * pass.endOptimiser.computeUpdate(edgeIndex, step));
    });
    edgesByInput.forEach((inputEdges, input) =>
      reduceEdgeOverlaps(inputEdges, columns[input], (options.overlapReduction * (step + 1)) / options.steps),
    );
  }
  ruleSet.updateCoverage();
}
