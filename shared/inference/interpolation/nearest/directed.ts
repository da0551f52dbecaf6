import type { ConjunctiveRules } from '../../../decision-table/conjunctive-rules';
import { getAlphaCutEnd, getAlphaCutStart } from '../../../fuzzy/trapezoid';
import { TOLERANCE } from '../../../math';
import type { OutputRules } from '../../output-rules';
import type { VariableValue } from '../../variable-values';
import { NearestRulesMethod } from './nearest-rules-method';
import type { RuleSelection, SelectedRule } from './selection';
import { fitSlopes } from './slopes';

const FAR_SIDE_TOLERANCE = 1e-9;

/** Normalizes the weights of `rules` in inverse proportion to distance. */
function normalizeWeights(rules: readonly SelectedRule[]): void {
  let totalWeight = 0;
  for (const rule of rules) {
    rule.normalizedWeight = rule.effectiveWeight / (rules[0].distance <= TOLERANCE ? 1 : rule.distance);
    totalWeight += rule.normalizedWeight;
  }
  for (const rule of rules) rule.normalizedWeight /= totalWeight;
}

/**
 * Weighted T-FRI that measures distances to the edges of terms, prefers rules on opposite sides of the
 * observation, and shifts along slopes fitted to the rules.
 */
export class DirectedMethod extends NearestRulesMethod {
  /**
   * By condition id: weight² · offset · residual. Negative if the condition is on the opposite side of the
   * observation from the rules selected so far.
   */
  private readonly residualProducts: Float64Array;
  private fittedSlopes: Float64Array | undefined;

  constructor(outputRules: OutputRules, conjunctiveRules: ConjunctiveRules, weights: Float64Array) {
    const { threshold } = outputRules.settings;
    super(outputRules, conjunctiveRules, weights, {
      name: 'directed',
      metric: 'edge',
      enforcesHardConditions: true,
      minConsequentCount: 2,
      defuzzifyConsequent: (trapezoid) =>
        (getAlphaCutStart(trapezoid, threshold) + getAlphaCutEnd(trapezoid, threshold)) / 2,
    });
    this.residualProducts = new Float64Array(conjunctiveRules.conditions.length);
  }

  protected selectRules(selection: RuleSelection, requestedCount: number, weights: Float64Array): void {
    const prefersFarSide = this.outputRules.variable.scale !== 'nominal';
    while (selection.antecedentCount < requestedCount) {
      const hasAddedFarSide =
        prefersFarSide &&
        selection.antecedentCount > 0 &&
        this.updateResidualProducts(selection, weights) &&
        this.addNearestRules(selection, this.isAvailableOnFarSide);
      if (!hasAddedFarSide && !this.addNearestRules(selection)) return;
      normalizeWeights(selection.rules);
      if (selection.rules[0].distance <= TOLERANCE) return;
    }
  }

  protected getSlopes(): Float64Array {
    return (this.fittedSlopes ??= fitSlopes(this.outputRules, this.conjunctiveRules));
  }

  protected getValueBounds(values: readonly VariableValue[]): [low: number, high: number] {
    return this.candidates.getConsequentValueRange(values);
  }

  private readonly isAvailableOnFarSide = (conjunctiveIndex: number, distance: number): boolean =>
    this.ruleSearch.conditions.sumValues(conjunctiveIndex, this.residualProducts) <
      -FAR_SIDE_TOLERANCE * distance && this.isAvailable(conjunctiveIndex);

  /**
   * Updates `residualProducts`, and returns true if any is negative. The caller can then skip a search with
   * no match, which would visit every rule.
   */
  private updateResidualProducts(selection: RuleSelection, weights: Float64Array): boolean {
    const { residualProducts } = this;
    const { offsets, columnByCondition } = this.distances;
    const residuals = selection.computeResiduals(offsets);
    let minProduct = 0;
    for (let id = 0; id < residualProducts.length; id++) {
      const column = columnByCondition[id];
      residualProducts[id] = weights[column] * weights[column] * offsets[id] * residuals[column];
      if (residualProducts[id] < minProduct) minProduct = residualProducts[id];
    }
    return minProduct < 0;
  }
}
