import type { ConjunctiveRules } from '../../../decision-table/conjunctive-rules';

import { clamp, TOLERANCE } from '../../../math';
import { getClosestCount, type Variable } from '../../../rule-base';
import type { ConcludeOptions } from '../../conclusion';
import type { Interpolation, Shift } from '../../interpolation-trace';
import { createUndecidedValue, type InferredValue } from '../../inferred-value';
import { NOTES } from '../../notes';
import type { OutputRules } from '../../output-rules';
import type { VariableValue } from '../../variable-values';
import { CandidateRules, type CandidateOptions } from '../candidates';
import { countVotes, findLeadingLabels, findNearestLabels } from '../labels';
import { createUndecidedInterpolation, type InterpolationMethod, type InterpolationResult } from '../method';
import { NearestRuleSearch, type NeighbourPredicate } from '../rule-search';
import { ConditionDistances, getVariableSpan, type DistanceOptions } from './distances';
import { RuleSelection, type SelectedRule } from './selection';
import { createInterpolationTrace } from './trace';
import { computeUnmetShare } from '../conditions';

/** A value is extrapolated if it exceeds a bound by more than this fraction of the output's span. */
const EXTRAPOLATION_TOLERANCE = 1e-4;

/** A conclusion is weak if rules of which no condition holds have at least this share. */
const WEAK_UNMET_SHARE = 0.1;

export interface NearestRulesOptions extends DistanceOptions, CandidateOptions {
  name: Interpolation['method'];
  /** With fewer distinct consequents among the candidates, the result is undecided. */
  minConsequentCount: number;
}

/**
 * Transformation-based fuzzy rule interpolation (T-FRI) from a fixed number of nearest rules. A subclass
 * supplies the selection, the slopes and the bounds.
 */
export abstract class NearestRulesMethod implements InterpolationMethod {
  protected readonly distances: ConditionDistances;
  protected readonly candidates: CandidateRules;
  protected readonly ruleSearch: NearestRuleSearch;
  private readonly isSelected: Uint8Array;
  /** The slopes if no shift applies, which is so for a `one of` output and for formulas. */
  private readonly zeroSlopes: Float64Array | undefined;
  private readonly antecedentVariables: Variable[];

  constructor(
    protected readonly outputRules: OutputRules,
    protected readonly conjunctiveRules: ConjunctiveRules,
    weights: Float64Array,
    private readonly methodOptions: NearestRulesOptions,
  ) {
    const { ruleBase, variable, antecedentVariables } = outputRules;
    this.distances = new ConditionDistances(outputRules, conjunctiveRules, methodOptions);
    const { costs, centreCosts } = this.distances;
    this.candidates = new CandidateRules(outputRules, conjunctiveRules, costs, methodOptions);
    const tieBreakCosts = methodOptions.metric === 'edge' ? centreCosts : undefined;
    this.ruleSearch = new NearestRuleSearch(conjunctiveRules, weights, costs, tieBreakCosts);
    this.isSelected = new Uint8Array(conjunctiveRules.rules.length);
    if (variable.scale === 'nominal' || this.candidates.hasFormulas)
      this.zeroSlopes = new Float64Array(conjunctiveRules.columns.length);
    this.antecedentVariables = antecedentVariables.map((input) => ruleBase.variables[input]);
  }

  /** Adds rules to `selection` until it has `requestedCount` distinct antecedents, and normalizes them. */
  protected abstract selectRules(
    selection: RuleSelection,
    requestedCount: number,
    weights: Float64Array,
  ): void;

  /** Returns the slope of the output with respect to each column, in normalized units. */
  protected abstract getSlopes(weights: Float64Array): Float64Array;

  /** Returns the bounds to which the shifted value is clamped. */
  protected abstract getValueBounds(values: readonly VariableValue[]): [low: number, high: number];

  interpolate(
    values: readonly VariableValue[],
    weights: Float64Array,
    options: ConcludeOptions,
  ): InterpolationResult {
    const { outputRules, conjunctiveRules, distances, candidates, antecedentVariables } = this;
    const { settings, variable } = outputRules;
    distances.update(values, weights);
    candidates.reset(options.without);
    const consequentCount = candidates.countDistinctConsequents();
    if (consequentCount === 0) return createUndecidedInterpolation(NOTES.noCandidates(antecedentVariables));
    if (consequentCount < this.methodOptions.minConsequentCount)
      return createUndecidedInterpolation(NOTES.oneConclusion(antecedentVariables));

    const selection = new RuleSelection(outputRules.ruleBase, conjunctiveRules);
    this.ruleSearch.reset();
    this.selectRules(
      selection,
      getClosestCount({
        interpolation: this.methodOptions.name,
        closest: options.closest ?? settings.closest,
      }),
      weights,
    );
    const { rules } = selection;
    for (const { conjunctiveIndex } of rules) this.isSelected[conjunctiveIndex] = 0;
    if (rules[0].distance > settings.reach + TOLERANCE)
      return createUndecidedInterpolation(
        NOTES.outOfReach(antecedentVariables, rules[0].distance, settings.reach),
      );

    const residuals = selection.computeResiduals(distances.offsets);
    const slopes = this.zeroSlopes ?? this.getSlopes(weights);
    const votes =
      variable.scale === 'nominal'
        ? countVotes(
            rules.map(({ conjunctiveIndex, normalizedWeight }) => ({
              label: candidates.getConsequentValue(conjunctiveIndex, values),
              share: normalizedWeight,
            })),
          )
        : undefined;
    const shift = votes ? undefined : this.computeShift(rules, slopes, residuals, values);
    let inferredValue: InferredValue = { value: NaN, notes: [], isExtrapolated: false };
    if (votes) inferredValue = this.selectLabel(findLeadingLabels(votes));
    else if (shift) inferredValue = this.inferShiftedValue(shift, rules, slopes, residuals, values);

    const { value, notes, isExtrapolated } = inferredValue;
    const usedRules = rules.map(({ conjunctiveIndex }) => conjunctiveRules.rules[conjunctiveIndex]);
    const shares = rules.map(({ normalizedWeight }) => normalizedWeight);
    const isWeak = computeUnmetShare(conjunctiveRules, usedRules, shares, values) >= WEAK_UNMET_SHARE;
    const result: InterpolationResult = { value, notes, isExtrapolated, usedRules, isWeak };
    const outlyingInputs = value === null ? [] : this.filterInputs(this.isBeyondAllRules, values);
    if (outlyingInputs.length > 0) {
      result.notes = [NOTES.beyondAllRules(outlyingInputs)];
      result.isExtrapolated = true;
    }
    if (options.trace && (votes || shift)) {
      result.trace = createInterpolationTrace(
        { outputRules, conjunctiveRules, distances, candidates, values },
        { method: this.methodOptions.name, rules, weights, slopes, residuals, votes, shift },
      );
    }
    return result;
  }

  /** True if the rule is a candidate that hasn't been selected yet. */
  protected readonly isAvailable = (conjunctiveIndex: number): boolean =>
    this.isSelected[conjunctiveIndex] === 0 && this.candidates.includes(conjunctiveIndex);

  /**
   * Adds the nearest available rules to `selection`, or those that satisfy `farSidePredicate` if it is given.
   * Returns false if there are none.
   */
  protected addNearestRules(selection: RuleSelection, farSidePredicate?: NeighbourPredicate): boolean {
    const neighbours = this.ruleSearch.findNearestRules(farSidePredicate ?? this.isAvailable);
    for (const { conjunctiveIndex } of neighbours) this.isSelected[conjunctiveIndex] = 1;
    selection.addNeighbours(neighbours, farSidePredicate !== undefined);
    return neighbours.length > 0;
  }

  private readonly isBeyondAllRules = (columnIndex: number, value: NonNullable<VariableValue>): boolean =>
    this.candidates.areAllOnOneSide(columnIndex, value, this.distances.centreDistances);

  /** Returns the known numeric or ordered inputs that satisfy `predicate`. */
  private filterInputs(
    predicate: (columnIndex: number, value: NonNullable<VariableValue>) => boolean,
    values: readonly VariableValue[],
  ): Variable[] {
    const inputs: Variable[] = [];
    for (let columnIndex = 0; columnIndex < this.conjunctiveRules.columns.length; columnIndex++) {
      const { variable } = this.conjunctiveRules.columns[columnIndex];
      const value = values[variable];
      if (value !== null && this.distances.hasPosition[columnIndex] && predicate(columnIndex, value))
        inputs.push(this.outputRules.ruleBase.variables[variable]);
    }
    return inputs;
  }

  /** Returns the only element of `labels`, or an undecided value if several tie. */
  private selectLabel(labels: readonly number[]): InferredValue {
    if (labels.length === 1) return { value: labels[0], notes: [], isExtrapolated: false };
    const names = labels.map((label) => this.outputRules.variable.terms[label].name);
    return createUndecidedValue(NOTES.interpolatedTie(this.antecedentVariables, names));
  }

  /**
   * Shifts the weighted mean of the consequent values by −span · Σ slope · residual, and clamps it. Returns
   * `undefined` if a formula reads an unknown input.
   */
  private computeShift(
    rules: readonly SelectedRule[],
    slopes: Float64Array,
    residuals: readonly number[],
    values: readonly VariableValue[],
  ): Shift | undefined {
    const { variable } = this.outputRules;
    const span = getVariableSpan(variable);
    let blend = 0;
    for (const { conjunctiveIndex, normalizedWeight } of rules)
      blend += normalizedWeight * this.candidates.getConsequentValue(conjunctiveIndex, values);
    if (Number.isNaN(blend)) return undefined;
    let shiftAmount = 0;
    for (let columnIndex = 0; columnIndex < slopes.length; columnIndex++)
      shiftAmount -= span * slopes[columnIndex] * residuals[columnIndex];
    const raw = blend + shiftAmount;
    const bounds = this.getValueBounds(values);
    const low = clamp(bounds[0], variable.min, variable.max);
    const high = clamp(bounds[1], variable.min, variable.max);
    return { blend, by: shiftAmount, raw, low, high, value: clamp(raw, low, high) };
  }

  /** Rounds the value of an `ordered` output, and notes a shift past the selected rules or the range. */
  private inferShiftedValue(
    shift: Shift,
    rules: readonly SelectedRule[],
    slopes: Float64Array,
    residuals: readonly number[],
    values: readonly VariableValue[],
  ): InferredValue {
    const { variable } = this.outputRules;
    let { value } = shift;
    if (variable.scale === 'ordered') {
      const labels = findNearestLabels(value);
      if (labels.length > 1) return this.selectLabel(labels);
      value = labels[0];
    }
    let minConsequent = Infinity;
    let maxConsequent = -Infinity;
    for (const { conjunctiveIndex } of rules) {
      const consequentValue = this.candidates.getConsequentValue(conjunctiveIndex, values);
      minConsequent = Math.min(minConsequent, consequentValue);
      maxConsequent = Math.max(maxConsequent, consequentValue);
    }
    const tolerance = EXTRAPOLATION_TOLERANCE * getVariableSpan(variable);
    if (shift.raw < minConsequent - tolerance || shift.raw > maxConsequent + tolerance) {
      const contributingInputs = this.filterInputs(
        (columnIndex) => slopes[columnIndex] * residuals[columnIndex] * shift.by < 0,
        values,
      );
      return { value, notes: [NOTES.beyondSelectedRules(contributingInputs)], isExtrapolated: true };
    }
    const isOutOfRange = shift.raw < variable.min - tolerance || shift.raw > variable.max + tolerance;
    return {
      value,
      notes: isOutOfRange ? [NOTES.outputClamped(variable, shift.raw)] : [],
      isExtrapolated: isOutOfRange,
    };
  }
}
