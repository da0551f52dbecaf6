import { computeConsequentValues } from '../../../decision-table/consequent-classes';
import type { ConjunctiveRules } from '../../../decision-table/conjunctive-rules';
import { clamp, TOLERANCE } from '../../../math';
import { getClosestCount, type Variable } from '../../../rule-base';
import type { ConcludeOptions } from '../../conclusion';
import type { Mixture, Vote } from '../../interpolation-trace';
import { createLoneConsequentDefuzzifier } from '../../firing/output-sets';
import { NOTES } from '../../notes';
import type { OutputRules } from '../../output-rules';
import type { VariableValue } from '../../variable-values';
import { CandidateRules } from '../candidates';
import { computeUnmetShare } from '../conditions';
import { countVotes, findLeadingLabels, findNearestLabels } from '../labels';
import { createUndecidedInterpolation, type InterpolationMethod, type InterpolationResult } from '../method';
import { NearestRuleSearch } from '../rule-search';
import { createRuleGeometry } from './axes';
import type { Blend } from './blend';
import { MonotoneBlender } from './monotone-blend';
import { NearbyBlender } from './nearby-blend';
import { ConditionOffsets } from './offsets';
import { computeResiduals } from './shift';
import { createContinuousTrace } from './trace';
import { ValueCalculator, type NumericCalculation } from './value';
import {
  computeConsequentStatistics,
  WeightedModel,
  type ConsequentStatistics,
  type ModelInputs,
} from './weighted-model';

/** A label with at least this share is plausible. */
const MIN_PLAUSIBLE_SHARE = 0.1;
/** A conclusion is weak if rules of which no condition holds have at least this share. */
const WEAK_UNMET_SHARE = 0.5;

/** Weighted T-FRI whose value is continuous in every numeric input. docs/method.md describes it. */
export class ContinuousMethod implements InterpolationMethod {
  private readonly inputs: ModelInputs;
  private readonly conditionOffsets: ConditionOffsets;
  private readonly nearbyBlender: NearbyBlender;
  private readonly monotoneBlender: MonotoneBlender | undefined;
  private readonly statistics: ConsequentStatistics;
  private readonly weightedModels = new Map<Float64Array, WeightedModel>();
  private readonly isUnivariate: boolean;
  private readonly valueCalculator: ValueCalculator;
  private readonly antecedentVariables: Variable[];

  constructor(
    private readonly outputRules: OutputRules,
    private readonly conjunctiveRules: ConjunctiveRules,
    weights: Float64Array,
  ) {
    const { ruleBase, variable, termTable } = outputRules;
    const geometry = createRuleGeometry(outputRules, conjunctiveRules);
    const offsets = (this.conditionOffsets = new ConditionOffsets(conjunctiveRules, geometry));
    const candidates = new CandidateRules(outputRules, conjunctiveRules, offsets.costs, {
      enforcesHardConditions: true,
      defuzzifyConsequent: createLoneConsequentDefuzzifier(outputRules),
    });
    this.inputs = { outputRules, conjunctiveRules, geometry, candidates };
    this.statistics = computeConsequentStatistics(
      this.inputs,
      candidates.hasFormulas
        ? computeConsequentValues(conjunctiveRules, termTable)
        : conjunctiveRules.rules.map((_, index) => candidates.getConsequentValue(index, [])),
    );
    this.isUnivariate = geometry.axes.filter(({ scale }) => scale).length <= 1;
    this.valueCalculator = new ValueCalculator(this.inputs, this.statistics, offsets, this.isUnivariate);
    const ruleSearch = new NearestRuleSearch(conjunctiveRules, weights, offsets.costs);
    this.nearbyBlender = new NearbyBlender(
      ruleBase,
      conjunctiveRules,
      offsets,
      ruleSearch,
      this.isUnivariate,
    );
    if (variable.scale !== 'nominal' && geometry.axes.some(({ direction }) => direction !== 0))
      this.monotoneBlender = new MonotoneBlender(
        conjunctiveRules,
        offsets,
        ruleSearch.conditions,
        candidates,
      );
    this.antecedentVariables = outputRules.antecedentVariables.map((input) => ruleBase.variables[input]);
  }

  interpolate(
    values: readonly VariableValue[],
    weights: Float64Array,
    options: ConcludeOptions,
    mixture?: Mixture,
  ): InterpolationResult {
    const { outputRules, conjunctiveRules, conditionOffsets, antecedentVariables } = this;
    const { settings, variable } = outputRules;
    const { candidates } = this.inputs;
    let model = this.weightedModels.get(weights);
    if (!model) {
      model = new WeightedModel(this.inputs, this.statistics, weights, options.weights === undefined);
      this.weightedModels.set(weights, model);
    }
    conditionOffsets.update(values, model.distanceWeights);
    candidates.reset(options.without);
    const consequentCount = candidates.countDistinctConsequents();
    if (consequentCount === 0) return createUndecidedInterpolation(NOTES.noCandidates(antecedentVariables));
    if (consequentCount === 1) return createUndecidedInterpolation(NOTES.oneConclusion(antecedentVariables));

    const blend = this.blendRules(values, model, options);
    const { distance } = blend.rules[0];
    if (mixture?.kind !== 'weak-match' && distance > settings.reach + TOLERANCE)
      return createUndecidedInterpolation(NOTES.outOfReach(antecedentVariables, distance, settings.reach));

    const usedRules = blend.rules.map(({ conjunctiveIndex }) => conjunctiveRules.rules[conjunctiveIndex]);
    const result: InterpolationResult = { value: NaN, notes: [], isExtrapolated: false, usedRules };
    const residuals = computeResiduals(conjunctiveRules, conditionOffsets, blend);
    let votes: Vote[] | undefined;
    let calculation: NumericCalculation | undefined;
    if (variable.scale === 'nominal') votes = this.inferLabel(result, blend, model);
    else {
      calculation = this.valueCalculator.calculateValue(values, model, blend, residuals, options, mixture);
      if (!calculation) return result;
      this.inferNumber(result, calculation);
    }
    if (result.value !== null && mixture?.kind !== 'weak-match') {
      this.noteExtrapolation(result, values, residuals, calculation);
      const shares = blend.rules.map(({ share }) => share);
      result.isWeak = computeUnmetShare(conjunctiveRules, usedRules, shares, values) >= WEAK_UNMET_SHARE;
    }
    if (options.trace) {
      result.trace = createContinuousTrace(
        { ...this.inputs, conditionOffsets, values },
        { weights, model, blend, residuals, votes, calculation, mixture, isUnivariate: this.isUnivariate },
      );
    }
    return result;
  }

  private readonly isCandidate = (conjunctiveIndex: number): boolean =>
    this.inputs.candidates.includes(conjunctiveIndex);

  private blendRules(
    values: readonly VariableValue[],
    model: WeightedModel,
    options: ConcludeOptions,
  ): Blend {
    const { settings } = this.outputRules;
    const monotoneBlend = this.monotoneBlender?.blendRules(values, model.minSeparation);
    if (monotoneBlend) return monotoneBlend;
    // With one input, the neighbour on each side obscures all others, however far away it is.
    const defaultCount = this.isUnivariate ? Infinity : getClosestCount({ interpolation: 'continuous' });
    return this.nearbyBlender.blendRules(
      options.closest ?? settings.closest ?? defaultCount,
      this.isCandidate,
    );
  }

  /**
   * Sets the label of a `one of` output in `result`, and returns the votes. A tie goes to the label of the rule in
   * whose cores the observation lies most centrally.
   */
  private inferLabel(result: InterpolationResult, { rules }: Blend, model: WeightedModel): Vote[] {
    const labelShares = rules.map(({ conjunctiveIndex, share }) => ({
      label: this.inputs.candidates.getConsequentValue(conjunctiveIndex, []),
      share,
    }));
    const votes = countVotes(labelShares);
    let labels = findLeadingLabels(votes);
    if (labels.length > 1) {
      const centreDistances = labels.map((label) =>
        Math.min(
          ...result.usedRules.flatMap((rule, index) =>
            labelShares[index].label === label
              ? [this.conditionOffsets.computeCentreDistance(rule, model.distanceWeights)]
              : [],
          ),
        ),
      );
      labels = labels.filter((_, index) => centreDistances[index] <= Math.min(...centreDistances) + 1e-9);
    }
    this.setLabelOrRecordTie(result, labels);
    result.alternatives = votes.flatMap(({ label, share }) =>
      label !== result.value && share >= MIN_PLAUSIBLE_SHARE ? [label] : [],
    );
    return votes;
  }

  /** Sets the value and interval of a numeric or `ordered` output in `result`. */
  private inferNumber(result: InterpolationResult, { value, interval }: NumericCalculation): void {
    const { variable, settings } = this.outputRules;
    result.value = value;
    result.interval = interval;
    if (variable.scale === 'numeric') return;
    const labels = findNearestLabels(value);
    this.setLabelOrRecordTie(
      result,
      { strongest: labels, highest: labels.slice(-1), lowest: labels.slice(0, 1) }[settings.conflict],
    );
    result.interval = [findNearestLabels(interval[0])[0], Math.max(...findNearestLabels(interval[1]))];
  }

  private setLabelOrRecordTie(result: InterpolationResult, labels: readonly number[]): void {
    result.value = labels.length === 1 ? labels[0] : null;
    if (labels.length === 1) return;
    const names = labels.map((label) => this.outputRules.variable.terms[label].name);
    result.notes.push(NOTES.interpolatedTie(this.antecedentVariables, names));
  }

  /** Marks `result` as extrapolated if an input lies beyond every rule, or the value beyond the blended rules or the output range. */
  private noteExtrapolation(
    result: InterpolationResult,
    values: readonly VariableValue[],
    residuals: readonly number[],
    calculation: NumericCalculation | undefined,
  ): void {
    const { ruleBase, variable: output } = this.outputRules;
    const { candidates, geometry } = this.inputs;
    const outlyingInputs: Variable[] = [];
    for (const { column, variable, scale } of geometry.axes) {
      const value = values[variable];
      if (scale && value !== null && candidates.areAllOnOneSide(column, value, this.conditionOffsets.offsets))
        outlyingInputs.push(ruleBase.variables[variable]);
    }
    const raw = calculation?.shift.raw ?? NaN;
    if (outlyingInputs.length > 0) result.notes.push(NOTES.beyondAllRules(outlyingInputs));
    else if (calculation?.exceedsBlendedRules) {
      const displacedAxes = geometry.axes.filter(({ column }) => Math.abs(residuals[column]) > 1e-9);
      const axes = displacedAxes.length > 0 ? displacedAxes : geometry.axes;
      result.notes.push(NOTES.beyondSelectedRules(axes.map(({ variable }) => ruleBase.variables[variable])));
    } else if (
      !calculation?.trendShift &&
      Math.abs(raw - clamp(raw, output.min, output.max)) > 1e-9 * (output.max - output.min)
    )
      result.notes.push(NOTES.outputClamped(output, raw));
    result.isExtrapolated = result.notes.length > 0;
  }
}
