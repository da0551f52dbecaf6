// The only code path that produces a conclusion: firing, then `otherwise`, then interpolation. The trace
// records its state.
import { clamp, TOLERANCE } from '../math';
import { getMatchThreshold, type Consequent, type Variable } from '../rule-base';
import type { OutputRule } from '../decision-table/conjunctive-rules';
import { createUndecidedValue, type InferredValue } from './inferred-value';
import type { ConcludeOptions, Conclusion, Trace } from './conclusion';
import type { Mixture } from './interpolation-trace';
import { Defuzzification } from './firing/defuzzification';
import { DynamicWeights } from './firing/dynamic-weights';
import { FiringEvaluator } from './firing/firing-evaluator';
import { computeSetCentroid, getConsequentSet } from './firing/output-sets';
import { createFiringTrace } from './firing/trace';
import { selectFiredLabel } from './firing/select-label';
import { evaluateFormula } from './formula';
import { Interpolator } from './interpolation/interpolator';
import { NOTES } from './notes';
import type { OutputModel } from './output-model';
import type { OutputRules } from './output-rules';
import type { VariableValues, VariableValue } from './variable-values';
import { createConclusion, type InferenceResult } from './status';
import { BorderFiring, canFadeFromBorder } from './firing/border';
import { includeFuzzyInputs, includeUpstreamIntervals } from './sampling/ranges';
import { hasEstimate } from './sampling/plausible-values';

/**
 * Rounding error can put a defuzzified value outside the output's range by up to this fraction of the range.
 */
const RANGE_TOLERANCE_FRACTION = 1e-9;

/** A fired conclusion is weak if no active rule has this strength. */
const WEAK_STRENGTH = 0.1;

function createUndecidedResult(inferredValue: InferredValue): InferenceResult {
  return { source: 'undecided', inferredValue, usedRules: [] };
}

function countUnknownValues(variables: readonly number[], values: readonly VariableValue[]): number {
  let count = 0;
  for (const variable of variables) if (values[variable] === null) count++;
  return count;
}

/** Evaluates one output. Its buffers and caches are reused across observations. */
export class OutputEvaluator {
  private readonly outputRules: OutputRules;
  private readonly firing: FiringEvaluator;
  private readonly dynamicWeights: DynamicWeights;
  private readonly defuzzification: Defuzzification;
  private readonly antecedentVariables: Variable[];
  private readonly requiredVariables: number[];
  private readonly matchThreshold: number;
  private readonly fadesFromBorder: boolean;
  private readonly interpolator: Interpolator;
  private borderFiring: BorderFiring | undefined;
  private otherwiseValue: number | undefined;

  constructor(private readonly outputModel: OutputModel) {
    const outputRules = (this.outputRules = outputModel.outputRules);
    this.interpolator = new Interpolator(outputModel);
    this.firing = new FiringEvaluator(outputRules);
    this.dynamicWeights = new DynamicWeights(outputRules);
    this.defuzzification = new Defuzzification(outputRules, this.firing, this.dynamicWeights);
    this.matchThreshold =
      outputRules.variable.scale === 'numeric' && !outputRules.otherwise
        ? getMatchThreshold(outputRules.ruleBase, outputRules.output)
        : 0;
    this.fadesFromBorder = this.matchThreshold === 0 && canFadeFromBorder(outputRules, this.dynamicWeights);
    this.antecedentVariables = outputRules.antecedentVariables.map(
      (variable) => outputRules.ruleBase.variables[variable],
    );
    this.requiredVariables = outputRules.referencedVariables.filter(
      (variable) => outputRules.ruleBase.variables[variable].required,
    );
  }

  /** With `ignoresUnknownInputs`, an unknown input doesn't make the conclusion `incomplete`. */
  evaluate(
    variableValues: VariableValues,
    options: ConcludeOptions,
    ignoresUnknownInputs: boolean,
  ): Conclusion {
    const { firing, dynamicWeights, outputRules } = this;
    const result = this.inferValue(variableValues.values, options);
    const novelty = dynamicWeights.measuresNovelty
      ? dynamicWeights.computeNovelty(firing, variableValues)
      : undefined;
    if (novelty?.flagged) {
      result.inferredValue.notes.push(NOTES.outlier(this.antecedentVariables));
      result.inferredValue.isExtrapolated = true;
    }
    const conclusion = createConclusion(
      outputRules,
      result,
      variableValues,
      firing,
      dynamicWeights.networkInputs,
      ignoresUnknownInputs,
    );
    if (novelty) conclusion.novelty = novelty;
    if (options.trace) conclusion.trace = this.createTrace(result, variableValues);
    if (conclusion.value !== null && !options.firingOnly && this.isContinuous(options))
      this.includeRanges(conclusion, variableValues, options);
    return conclusion;
  }

  /** Accounts for fuzzy inputs and the intervals of earlier outputs. It fires again, so it must come last. */
  private includeRanges(
    conclusion: Conclusion,
    variableValues: VariableValues,
    options: ConcludeOptions,
  ): void {
    let hasFuzzyInput = false;
    let hasUpstreamInterval = false;
    for (const variable of this.outputRules.referencedVariables) {
      const value = variableValues.values[variable];
      hasFuzzyInput ||= value !== null && typeof value !== 'number';
      hasUpstreamInterval ||= variableValues.estimates[variable] !== undefined;
    }
    if (!hasFuzzyInput && !hasUpstreamInterval) return;
    const untracedOptions = { ...options, trace: false };
    const estimate = (values: readonly VariableValue[]): InferredValue =>
      this.inferValue(values, untracedOptions).inferredValue;
    if (hasFuzzyInput && (hasEstimate(conclusion) || !options.valuesOnly))
      includeFuzzyInputs(conclusion, this.outputRules, variableValues, estimate);
    if (hasUpstreamInterval && !options.valuesOnly)
      includeUpstreamIntervals(conclusion, this.outputRules, variableValues, estimate);
  }

  /**
   * Infers the output's value from the rules that fired, or else from `otherwise`, or else by interpolation.
   */
  private inferValue(values: readonly VariableValue[], options: ConcludeOptions): InferenceResult {
    const { outputRules, firing } = this;
    firing.fireRules(values, options.without);
    this.dynamicWeights.updatePredictions(values);
    if (countUnknownValues(this.requiredVariables, values) > 0) {
      const missingVariables = this.requiredVariables
        .filter((variable) => values[variable] === null)
        .map((variable) => outputRules.ruleBase.variables[variable]);
      return createUndecidedResult(createUndecidedValue(NOTES.required(missingVariables)));
    }
    if (firing.activeEntries.length > 0) return this.inferFiredValue(values, options);
    if (
      outputRules.antecedentVariables.length > 0 &&
      countUnknownValues(outputRules.antecedentVariables, values) === outputRules.antecedentVariables.length
    )
      return createUndecidedResult(createUndecidedValue(NOTES.nothingKnown(this.antecedentVariables)));
    if (outputRules.otherwise) {
      const inferredValue = {
        value: this.evaluateOtherwise(outputRules.otherwise, values),
        notes: [NOTES.otherwise(this.antecedentVariables)],
        isExtrapolated: false,
      };
      return { source: 'otherwise', inferredValue: this.clampToRange(inferredValue), usedRules: [] };
    }
    if (outputRules.entries.length === 0)
      return createUndecidedResult(createUndecidedValue(NOTES.noRules(outputRules.variable)));
    if (options.firingOnly)
      return createUndecidedResult(createUndecidedValue(NOTES.notInterpolated(this.antecedentVariables)));

    if (!this.fadesFromBorder || !this.isContinuous(options)) return this.interpolate(values, options);
    this.borderFiring ??= new BorderFiring(outputRules, this.dynamicWeights);
    return this.interpolate(values, options, this.borderFiring.computeMixture(values, options));
  }

  /** Returns the fired value, mixed with the interpolated one if no rule holds to `match`. */
  private inferFiredValue(values: readonly VariableValue[], options: ConcludeOptions): InferenceResult {
    const { outputRules, firing, matchThreshold: match } = this;
    const inferredValue =
      outputRules.variable.scale === 'numeric'
        ? this.clampToRange(this.defuzzification.computeValue(values))
        : selectFiredLabel(outputRules, firing);
    const usedRules = firing.activeEntries.map((entryIndex): OutputRule => outputRules.entries[entryIndex]);
    const degree =
      match > 0 && !options.firingOnly && this.isContinuous(options)
        ? firing.findMaxDegree(match, options.without)
        : match;
    const firedValue = inferredValue.value ?? NaN;
    if (degree < match - TOLERANCE && !Number.isNaN(firedValue)) {
      const result = this.interpolate(values, options, {
        kind: 'weak-match',
        firedValue,
        firedShare: degree / match,
        degree,
        match,
      });
      if (!Number.isNaN(result.inferredValue.value ?? NaN))
        return { ...result, usedRules: [...usedRules, ...result.usedRules] };
    }
    let maxStrength = 0;
    for (const entryIndex of firing.activeEntries)
      maxStrength = Math.max(maxStrength, firing.strengths[entryIndex]);
    // A learned model's strengths are products of many degrees, so its outlier score serves instead.
    if (maxStrength < WEAK_STRENGTH && !this.dynamicWeights.measuresNovelty) inferredValue.isWeak = true;
    return { source: 'matched', inferredValue, usedRules };
  }

  private isContinuous(options: ConcludeOptions): boolean {
    return (options.interpolation ?? this.outputRules.settings.interpolation) === 'continuous';
  }

  private interpolate(
    values: readonly VariableValue[],
    options: ConcludeOptions,
    mixture?: Mixture,
  ): InferenceResult {
    const inferredValue = this.interpolator.interpolate(values, options, mixture);
    const { conjunctiveRules } = this.outputModel;
    return { source: 'interpolated', inferredValue, usedRules: inferredValue.usedRules, conjunctiveRules };
  }

  private evaluateOtherwise(consequent: Consequent, values: readonly VariableValue[]): number {
    if (consequent.kind === 'formula') return evaluateFormula(consequent.formula, values);
    const set = getConsequentSet(consequent, this.outputRules);
    if (!set)
      return this.outputRules.termTable.geometries[consequent.output][consequent.term].representativeValue;
    return (this.otherwiseValue ??= computeSetCentroid(set));
  }

  /**
   * Clamps `inferredValue` to the output's range in place, and marks it extrapolated if it exceeded the
   * tolerance.
   */
  private clampToRange(inferredValue: InferredValue): InferredValue {
    const { variable } = this.outputRules;
    const unclampedValue = inferredValue.value ?? NaN;
    inferredValue.value = clamp(unclampedValue, variable.min, variable.max);
    if (
      Math.abs(inferredValue.value - unclampedValue) >
      RANGE_TOLERANCE_FRACTION * (variable.max - variable.min)
    ) {
      inferredValue.notes.push(NOTES.outputClamped(variable, unclampedValue));
      inferredValue.isExtrapolated = true;
    }
    return inferredValue;
  }

  private createTrace({ source, inferredValue }: InferenceResult, variableValues: VariableValues): Trace {
    const { outputRules, firing, dynamicWeights } = this;
    const hasFired = source === 'matched' || (source === 'interpolated' && firing.activeEntries.length > 0);
    const isDefuzzified = hasFired && outputRules.variable.scale === 'numeric';
    const trace: Trace = {
      range: [outputRules.variable.min, outputRules.variable.max],
      threshold: outputRules.settings.threshold,
      readings: outputRules.referencedVariables.map((variable) => variableValues.fuzzifyVariable(variable)),
      firing: createFiringTrace(
        outputRules,
        firing,
        this.defuzzification,
        dynamicWeights,
        isDefuzzified,
        variableValues.values,
      ),
    };
    if (dynamicWeights.predictions) trace.predictions = dynamicWeights.predictions;
    if (isDefuzzified) trace.aggregate = this.defuzzification.getAggregatedSet()?.slice();
    if (source === 'interpolated') trace.interpolation = inferredValue.trace;
    return trace;
  }
}
