import type { ConjunctiveRules } from '../../../decision-table/conjunctive-rules';
import { computeRepresentativeValue } from '../../../fuzzy/trapezoid';
import type { OutputRules } from '../../output-rules';
import { NearestRulesMethod } from './nearest-rules-method';
import type { RuleSelection, SelectedRule } from './selection';

/** Weighted T-FRI as in Li, Li, Shang and Shen, Soft Computing 22 (2018). */
export class PublishedMethod extends NearestRulesMethod {
  constructor(outputRules: OutputRules, conjunctiveRules: ConjunctiveRules, weights: Float64Array) {
    super(outputRules, conjunctiveRules, weights, {
      name: 'published',
      metric: 'centre',
      enforcesHardConditions: false,
      minConsequentCount: 1,
      defuzzifyConsequent: computeRepresentativeValue,
    });
  }

  protected selectRules(selection: RuleSelection, requestedCount: number, weights: Float64Array): void {
    while (selection.antecedentCount < requestedCount && this.addNearestRules(selection));
    this.normalizeWeights(selection.rules, weights);
  }

  /** The paper assumes that the output rises with every input, in proportion to the input's weight. */
  protected getSlopes(weights: Float64Array): Float64Array {
    return weights;
  }

  protected getValueBounds(): [low: number, high: number] {
    return [this.outputRules.variable.min, this.outputRules.variable.max];
  }

  /** Normalizes the weights on each column in proportion to 1 / (1 + centre distance). */
  private normalizeWeights(rules: readonly SelectedRule[], weights: Float64Array): void {
    const columnTotals = this.conjunctiveRules.columns.map(() => 0);
    const similarities = rules.map((rule) => {
      const ruleSimilarities = columnTotals.map(() => rule.effectiveWeight);
      for (const { id, column } of this.conjunctiveRules.rules[rule.conjunctiveIndex].conditions)
        ruleSimilarities[column] /= 1 + Math.abs(this.distances.centreDistances[id]);
      ruleSimilarities.forEach((similarity, column) => (columnTotals[column] += similarity));
      return ruleSimilarities;
    });
    rules.forEach((rule, selectionIndex) => {
      rule.normalizedColumnWeights = similarities[selectionIndex].map(
        (similarity, column) => similarity / columnTotals[column],
      );
      rule.normalizedWeight = rule.normalizedColumnWeights.reduce(
        (sum, normalizedWeight, column) => sum + weights[column] * normalizedWeight,
        0,
      );
    });
  }
}
