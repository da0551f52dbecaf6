import type { Random } from '../../random';
import { PredicateFinder, type GainCurves, type PredicateSearchSpace } from './predicate-search';
import {
  MAX_PREDICATES,
  arePredicatesEqual,
  addPredicate,
  type Predicate,
  type CoveredRows,
  type CandidateRule,
  type WeightedConsequent,
} from './candidate-rule';
import { clampWeight } from './objective';
import type { CandidateRuleSet } from './candidate-rule-set';
import { computeRuleComplexity } from './complexity';

/** The probability that a rule is grown around one high-loss seed row, which diversifies the proposals. */
const SEED_ROW_PROBABILITY = 0.6;

export interface RuleProposal extends WeightedConsequent {
  predicates: Predicate[];
  /** The decrease in loss, minus the complexity penalty. */
  netGain: number;
}

/** Finds a rule to add to the objective's current rules. */
export class RuleFinder {
  private readonly predicateFinder: PredicateFinder;
  private readonly curves: GainCurves;

  constructor(
    private readonly ruleSet: CandidateRuleSet,
    private readonly random: Random,
  ) {
    this.predicateFinder = new PredicateFinder(ruleSet.columns, random);
    this.curves = { linear: new Float64Array(ruleSet.rowCount), square: new Float64Array(ruleSet.rowCount) };
  }

  /** Grows a rule with `consequent`, one predicate at a time, then improves it by local search. */
  proposeRule(consequent: WeightedConsequent, searchSpace: PredicateSearchSpace): RuleProposal {
    this.fitGainCurves(consequent);
    const seededSpace: PredicateSearchSpace = {
      ...searchSpace,
      seedRow: this.random() < SEED_ROW_PROBABILITY ? this.sampleSeedRow() : undefined,
    };
    let predicates: Predicate[] = [];
    let coverage = this.ruleSet.coverageCalculator.computeView(predicates);
    for (let step = 0; step <= MAX_PREDICATES && predicates.length < MAX_PREDICATES; step++) {
      const predicate = this.predicateFinder.findBestPredicate(coverage, this.curves, seededSpace, true);
      if (!predicate) break;
      predicates = addPredicate(predicates, predicate);
      coverage = this.ruleSet.coverageCalculator.filterCoverage(coverage, predicate);
    }
    return this.improveProposal(this.evaluateProposal(predicates, consequent, searchSpace), searchSpace);
  }

  /** Returns the best local variant of `candidate`, which must not be among the objective's current rules. */
  reoptimiseRule(candidate: CandidateRule, searchSpace: PredicateSearchSpace): RuleProposal {
    this.fitGainCurves(candidate);
    return this.improveProposal(
      this.evaluateProposal(candidate.predicates, candidate, searchSpace),
      searchSpace,
    );
  }

  /** Returns the rule as a proposal, with its net gain. That is -Infinity if `predicates` is empty. */
  evaluateProposal(
    predicates: Predicate[],
    consequent: WeightedConsequent,
    searchSpace: PredicateSearchSpace,
    coverage = this.ruleSet.coverageCalculator.computeView(predicates),
  ): RuleProposal {
    if (predicates.length === 0)
      return { predicates, conclusion: consequent.conclusion, weight: consequent.weight, netGain: -Infinity };
    const { conclusion, gain } = this.ruleSet.objective.evaluateAddedRule(coverage, consequent);
    const newEdgePredicates = predicates.filter(
      (predicate) => 'edge' in predicate && !searchSpace.edges[predicate.input].includes(predicate.edge),
    );
    return {
      predicates,
      conclusion,
      weight: consequent.weight,
      netGain:
        gain -
        searchSpace.complexityPenalty * computeRuleComplexity([{ predicates }], newEdgePredicates.length),
    };
  }

  /** Fits each row's gain with a parabola through the degrees 0, ½ and 1. */
  private fitGainCurves(consequent: WeightedConsequent): void {
    const { linear, square } = this.curves;
    this.ruleSet.objective.computeRowGains(consequent, 0.5, linear);
    this.ruleSet.objective.computeRowGains(consequent, 1, square);
    for (let row = 0; row < linear.length; row++) {
      const fullMatchGain = square[row];
      linear[row] = 4 * linear[row] - fullMatchGain;
      square[row] = fullMatchGain - linear[row];
    }
  }

  /** Samples a row with probability proportional to its positive gain. Returns undefined if no row gains. */
  private sampleSeedRow(): number | undefined {
    const { linear, square } = this.curves;
    let total = 0;
    for (let row = 0; row < linear.length; row++) total += Math.max(0, linear[row] + square[row]);
    let remainder = total * this.random();
    for (let row = 0; row < linear.length; row++) {
      remainder -= Math.max(0, linear[row] + square[row]);
      if (remainder < 0) return row;
    }
    return undefined;
  }

  /**
   * Local search: tries removing and replacing each predicate, then adding one, then a lower and a higher
   * weight.
   */
  private improveProposal(proposal: RuleProposal, searchSpace: PredicateSearchSpace): RuleProposal {
    const { coverageCalculator } = this.ruleSet;
    let best = proposal;
    const considerVariant = (predicates: Predicate[], coverage?: CoveredRows, weight = best.weight): void => {
      const variant = this.evaluateProposal(
        predicates,
        { conclusion: best.conclusion, weight },
        searchSpace,
        coverage,
      );
      if (variant.netGain > best.netGain) best = variant;
    };
    const tryAddingPredicate = (
      predicates: Predicate[],
      coverage: CoveredRows,
      removed?: Predicate,
    ): void => {
      const predicate = this.predicateFinder.findBestPredicate(coverage, this.curves, searchSpace, false);
      if (!predicate || (removed && arePredicatesEqual(removed, predicate))) return;
      const extended = addPredicate(predicates, predicate);
      considerVariant(
        extended,
        extended.length > predicates.length
          ? coverageCalculator.filterCoverage(coverage, predicate)
          : undefined,
      );
    };
    for (const predicate of proposal.predicates) {
      if (!best.predicates.includes(predicate)) continue;
      const remaining = best.predicates.filter((other) => other !== predicate);
      const coverage = coverageCalculator.computeView(remaining);
      considerVariant(remaining, coverage);
      tryAddingPredicate(remaining, coverage, predicate);
    }
    if (best.predicates.length < MAX_PREDICATES)
      tryAddingPredicate(best.predicates, coverageCalculator.computeView(best.predicates));
    const { predicates, weight } = best;
    const coverage = coverageCalculator.computeView(predicates);
    const stepFactor = this.ruleSet.objective.weightStepFactor;
    for (const trialWeight of [weight / stepFactor, weight * stepFactor])
      considerVariant(predicates, coverage, clampWeight(trialWeight));
    return best;
  }
}
