// Rounds of growing, tuning and pruning. Each round starts from the rules with the lowest penalised loss so
// far.
import { sampleIndex, type Random } from '../../random';
import type { PredicateSearchSpace } from './predicate-search';
import { collectEdgesByInput, type CandidateRule } from './candidate-rule';
import { RuleFinder } from './rule-finder';
import type { CandidateRuleSet } from './candidate-rule-set';
import { mergeEdges, pruneRules } from './simplify';
import { tuneRules, type TuningOptions } from './tune';

const MAX_ROUNDS = 10;
const MAX_ROUNDS_WITHOUT_IMPROVEMENT = 4;
/** A round costs about rules × rows. Large searches stop on this budget, never on elapsed time. */
const WORK_BUDGET = 650_000;
const MIN_FULL_ROUNDS = 4.5;
const GROWTH_STEPS_PER_ROUND = 2;
/** Scales the penalty of a new rule, because its gain increases after tuning. */
const NEW_RULE_PENALTY_SCALE = 0.25;
/** A proposal below this fraction of the best net gain is deferred until the best proposal has been tuned. */
const MIN_RELATIVE_GAIN = 0.25;
const OVERGROWTH_FACTOR = 1.2;
/**
 * With many rows, a statistically significant rule may still have too small an effect to be useful to a
 * reader.
 */
const MIN_PENALTY_PER_ROW = 0.0002;
const TUNING_STEPS = 60;
const FINAL_STEPS = 200;
const MIN_BATCH_SIZE = 128;
const BATCHES_PER_EPOCH = 32;
const EARLY_OVERLAP_REDUCTION = 0.3;
const FINAL_LEARNING_RATE_SCALE = 0.6;

export interface RuleSearchOptions {
  maxRules: number;
  /** Multiplies the complexity penalty. A value below 1 gives more rules. */
  penaltyScale: number;
  random: Random;
  progress?: (fraction: number) => void;
}

export function getBatchSize({ rowCount }: CandidateRuleSet): number {
  return Math.max(MIN_BATCH_SIZE, Math.round(rowCount / BATCHES_PER_EPOCH));
}

/** Replaces the rules of `ruleSet` with the best set found, of at most `maxRules` rules. */
export function searchRules(
  ruleSet: CandidateRuleSet,
  { maxRules, penaltyScale, random, progress }: RuleSearchOptions,
): void {
  const finder = new RuleFinder(ruleSet, random);
  const tuningOptions = {
    steps: TUNING_STEPS,
    batchSize: getBatchSize(ruleSet),
    learningRateScale: 1,
    overlapReduction: EARLY_OVERLAP_REDUCTION,
  };
  const runTuning = (options: TuningOptions): void =>
    tuneRules(ruleSet, options, sampleIndex(random, ruleSet.rowCount));
  const updatePenalty = (): void => {
    ruleSet.complexityPenalty =
      penaltyScale *
      Math.max(ruleSet.objective.getComplexityPenalty(), MIN_PENALTY_PER_ROW * ruleSet.rowCount);
  };

  updatePenalty();
  // With no rules every row is misclassified, which overestimates the noise.
  ruleSet.complexityPenalty /= 2;
  let best = { loss: Infinity, complexity: 0, round: 0, candidates: ruleSet.candidates };
  let budget = Math.max(WORK_BUDGET / ruleSet.rowCount, MIN_FULL_ROUNDS * maxRules);
  for (
    let round = 0;
    round < MAX_ROUNDS && round - best.round <= MAX_ROUNDS_WITHOUT_IMPROVEMENT && budget > 0;
    round++
  ) {
    for (let growthStep = 0; growthStep < GROWTH_STEPS_PER_ROUND; growthStep++) {
      if (growRules(ruleSet, finder, random, Math.max(maxRules * OVERGROWTH_FACTOR, maxRules + 2)))
        runTuning(tuningOptions);
    }
    budget -= ruleSet.candidates.length;
    reviseRules(ruleSet, finder);
    pruneRules(ruleSet, maxRules);
    mergeEdges(ruleSet);
    runTuning(tuningOptions);
    updatePenalty();
    const [loss, complexity] = [ruleSet.objective.computeLoss(), ruleSet.computeComplexity()];
    if (
      loss + ruleSet.complexityPenalty * complexity <
      best.loss + ruleSet.complexityPenalty * best.complexity
    ) {
      best = { loss, complexity, round, candidates: cloneCandidates(ruleSet.candidates) };
    } else ruleSet.setRules(cloneCandidates(best.candidates));
    progress?.((round + 1) / (MAX_ROUNDS + 1));
  }
  runTuning({
    steps: FINAL_STEPS,
    batchSize: 2 * tuningOptions.batchSize,
    learningRateScale: FINAL_LEARNING_RATE_SCALE,
    overlapReduction: 1,
  });
}

/** Adds rules with a positive net gain, up to `maxRules` in total. Returns true if any rule was added. */
function growRules(ruleSet: CandidateRuleSet, finder: RuleFinder, random: Random, maxRules: number): boolean {
  const initialCount = ruleSet.candidates.length;
  if (initialCount >= maxRules) return false;
  const searchSpace: PredicateSearchSpace = {
    edges: ruleSet.getEdgesByInput(),
    complexityPenalty: ruleSet.complexityPenalty * NEW_RULE_PENALTY_SCALE,
  };
  const proposals = ruleSet.objective
    .sampleConsequents(random)
    .map((consequent) => finder.proposeRule(consequent, searchSpace));
  let minNetGain = 0;
  for (const proposal of proposals.sort((a, b) => b.netGain - a.netGain)) {
    if (ruleSet.candidates.length >= maxRules || !(proposal.netGain > minNetGain)) break;
    const reevaluated = finder.evaluateProposal(proposal.predicates, proposal, searchSpace);
    if (!(reevaluated.netGain > minNetGain)) continue;
    minNetGain = Math.max(minNetGain, reevaluated.netGain * MIN_RELATIVE_GAIN);
    ruleSet.setRules([...ruleSet.candidates, ruleSet.createCandidate(reevaluated.predicates, reevaluated)]);
  }
  return ruleSet.candidates.length > initialCount;
}

/** Reoptimises each rule with the others fixed, and removes it if its net gain is not positive. */
function reviseRules(ruleSet: CandidateRuleSet, finder: RuleFinder): void {
  for (const candidate of ruleSet.candidates) {
    const otherRules = ruleSet.candidates.filter((other) => other !== candidate);
    ruleSet.objective.setRules(otherRules);
    const best = finder.reoptimiseRule(candidate, {
      edges: collectEdgesByInput(otherRules, ruleSet.columns.length),
      complexityPenalty: ruleSet.complexityPenalty,
    });
    if (!(best.netGain > 0)) ruleSet.candidates = otherRules;
    else if (best.predicates !== candidate.predicates)
      ruleSet.candidates = [...otherRules, ruleSet.createCandidate(best.predicates, best)];
  }
  ruleSet.setRules(ruleSet.candidates);
}

/**
 * Deep-copies the predicates, because tuning mutates edges. Coverages are never mutated, so they are shared.
 */
function cloneCandidates(candidates: CandidateRule[]): CandidateRule[] {
  const predicates = structuredClone(candidates.map((candidate) => candidate.predicates));
  return candidates.map((candidate, index) => ({ ...candidate, predicates: predicates[index] }));
}
