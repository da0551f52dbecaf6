import type { BinnedColumn } from './binned-column';
import { CoverageCalculator } from './coverage';
import {
  collectEdgesByInput,
  type Predicate,
  type CandidateRule,
  type Edge,
  type WeightedConsequent,
} from './candidate-rule';
import type { RuleObjective } from './objective';
import { computeRuleComplexity } from './complexity';

/** The current rules of the search, with their training columns and objective. */
export class CandidateRuleSet {
  candidates: CandidateRule[] = [];
  /** The decrease in loss that one unit of complexity must achieve. */
  complexityPenalty = 0;
  readonly rowCount: number;
  readonly coverageCalculator: CoverageCalculator;

  constructor(
    readonly columns: BinnedColumn[],
    readonly objective: RuleObjective,
  ) {
    this.rowCount = columns[0].values.length;
    this.coverageCalculator = new CoverageCalculator(columns, this.rowCount);
    this.setRules([]);
  }

  setRules(candidates: CandidateRule[]): void {
    this.candidates = candidates;
    this.objective.setRules(candidates);
  }

  createCandidate(predicates: Predicate[], { conclusion, weight }: WeightedConsequent): CandidateRule {
    return { predicates, conclusion, weight, coverage: this.coverageCalculator.computeCopy(predicates) };
  }

  /** Recomputes the coverage of the rules that use `movedEdges`, or of all rules if it is omitted. */
  updateCoverage(movedEdges?: readonly Edge[]): void {
    const isStale = ({ predicates }: CandidateRule): boolean =>
      !movedEdges ||
      predicates.some((predicate) => 'edge' in predicate && movedEdges.includes(predicate.edge));
    this.setRules(
      this.candidates.map((candidate) =>
        isStale(candidate) ? this.createCandidate(candidate.predicates, candidate) : candidate,
      ),
    );
  }

  getEdgesByInput(): Edge[][] {
    return collectEdgesByInput(this.candidates, this.columns.length);
  }

  computeComplexity(): number {
    return computeRuleComplexity(this.candidates, this.getEdgesByInput().flat().length);
  }
}
