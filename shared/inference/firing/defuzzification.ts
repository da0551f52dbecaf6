import type { Curve } from '../../fuzzy/curve';
import { areFarApart } from '../../fuzzy/far-apart';
import { DISJUNCTIONS } from '../../fuzzy/operators';
import { createPointTrapezoid, type Outline } from '../../fuzzy/trapezoid';
import { TOLERANCE } from '../../math';
import { getConsequentName } from '../../decision-table/consequent-classes';
import { formatValue } from '../../text/numbers';
import type { InferredValue } from '../inferred-value';
import type { Note } from '../conclusion';
import { evaluateFormula } from '../formula';
import { NOTES } from '../notes';
import type { OutputRules } from '../output-rules';
import type { VariableValue } from '../variable-values';
import type { DynamicWeights } from './dynamic-weights';
import type { FiringEvaluator } from './firing-evaluator';
import { computeSetCentroid, OutputSets, getConsequentSet } from './output-sets';

/** Strengths below this value may have underflowed, and are recomputed in log space. */
const UNDERFLOW_THRESHOLD = 1e-250;
/** The far-apart note ignores a rule whose weight is below this fraction of the maximum weight. */
const MIN_NOTE_WEIGHT_FRACTION = 0.1;

/**
 * Computes a numeric output from the active rules: by Mamdani inference for fuzzy sets, otherwise by a
 * weighted mean.
 */
export class Defuzzification {
  /**
   * By entry index, valid for active entries after `computeValue`: the consequent value, and the weight up to
   * a common factor.
   */
  readonly consequentValues: Float64Array;
  readonly weights: Float64Array;
  private readonly outputSets: OutputSets;
  private readonly farApartNoteCache = new Map<number, Note | null>();
  private hasUsedSets = false;

  constructor(
    private readonly outputRules: OutputRules,
    private readonly firing: FiringEvaluator,
    private readonly dynamicWeights: DynamicWeights,
  ) {
    this.outputSets = new OutputSets(outputRules);
    this.consequentValues = new Float64Array(outputRules.entries.length).fill(NaN);
    this.weights = new Float64Array(outputRules.entries.length);
  }

  computeValue(values: readonly VariableValue[]): InferredValue {
    const scale = this.computeWeights(values);
    const mamdaniValue = this.dynamicWeights.predictions ? undefined : this.outputSets.defuzzify(this.firing);
    this.hasUsedSets = mamdaniValue !== undefined;
    const note = this.getFarApartNote();
    return {
      value: mamdaniValue ?? this.combineConsequentValues(scale),
      notes: note ? [note] : [],
      isExtrapolated: false,
    };
  }

  /**
   * Returns the aggregated set of the last `computeValue`, or `undefined` if that call didn't use Mamdani
   * inference.
   */
  getAggregatedSet(): Curve | undefined {
    return this.hasUsedSets ? this.outputSets.aggregate(this.firing) : undefined;
  }

  /** Returns a formula's value, a term's representative value, or the centroid of a negated term. */
  computeConsequentValue(entryIndex: number, values: readonly VariableValue[]): number {
    const { consequent } = this.outputRules.entries[entryIndex];
    if (consequent.kind === 'formula') return evaluateFormula(consequent.formula, values);
    const set = getConsequentSet(consequent, this.outputRules);
    return set?.negated
      ? computeSetCentroid(set)
      : this.outputRules.termTable.geometries[consequent.output][consequent.term].representativeValue;
  }

  /** Fills `consequentValues` and `weights`, and returns the factor by which the weights were divided. */
  private computeWeights(values: readonly VariableValue[]): number {
    const { consequentValues, weights, firing, dynamicWeights } = this;
    let maxWeight = 0;
    for (const entryIndex of firing.activeEntries) {
      const isCached =
        this.outputSets.setIndexByEntry[entryIndex] >= 0 && !Number.isNaN(consequentValues[entryIndex]);
      if (!isCached) consequentValues[entryIndex] = this.computeConsequentValue(entryIndex, values);
      weights[entryIndex] = firing.strengths[entryIndex];
      if (weights[entryIndex] > maxWeight) maxWeight = weights[entryIndex];
    }
    if (maxWeight > UNDERFLOW_THRESHOLD && !dynamicWeights.predictions) return 1;
    let maxLogWeight = -Infinity;
    for (const entryIndex of firing.activeEntries) {
      weights[entryIndex] =
        firing.computeLogStrength(entryIndex, values) + dynamicWeights.computeLogConfidence(entryIndex);
      maxLogWeight = Math.max(maxLogWeight, weights[entryIndex]);
    }
    for (const entryIndex of firing.activeEntries)
      weights[entryIndex] =
        weights[entryIndex] === maxLogWeight ? 1 : Math.exp(weights[entryIndex] - maxLogWeight);
    return Math.exp(maxLogWeight);
  }

  /**
   * Applies the defuzzifier to the consequent values as weighted singletons. `scale` is the result of
   * `computeWeights`.
   */
  private combineConsequentValues(scale: number): number {
    const { consequentValues, weights } = this;
    const { defuzzifier, aggregation } = this.outputRules.settings;
    if (
      defuzzifier === 'centroid' ||
      defuzzifier === 'bisector' ||
      defuzzifier === 'average' ||
      defuzzifier === 'sum'
    ) {
      let weightedSum = 0;
      let totalWeight = 0;
      for (const entryIndex of this.firing.activeEntries) {
        weightedSum += weights[entryIndex] * consequentValues[entryIndex];
        totalWeight += weights[entryIndex];
      }
      return defuzzifier === 'sum' ? scale * weightedSum : weightedSum / totalWeight;
    }
    const weightByValue = new Map<number, number>();
    for (const entryIndex of this.firing.activeEntries) {
      weightByValue.set(
        consequentValues[entryIndex],
        DISJUNCTIONS[aggregation](weightByValue.get(consequentValues[entryIndex]) ?? 0, weights[entryIndex]),
      );
    }
    if (weightByValue.has(NaN)) return NaN;
    let singletons = [...weightByValue].sort(([a], [b]) => a - b);
    if (defuzzifier !== 'singletons') {
      const maxWeight = singletons.reduce((max, [, weight]) => Math.max(max, weight), 0);
      singletons = singletons.filter(([, weight]) => weight >= maxWeight * (1 - TOLERANCE));
      if (defuzzifier !== 'mom') return singletons[defuzzifier === 'lom' ? singletons.length - 1 : 0][0];
    }
    const totalWeight = singletons.reduce((sum, [, weight]) => sum + weight, 0);
    return singletons.reduce((sum, [value, weight]) => sum + value * weight, 0) / totalWeight;
  }

  /**
   * Returns a note if the lowest and highest consequents of significant weight are far apart, otherwise
   * `null`.
   */
  private getFarApartNote(): Note | null {
    const { consequentValues, weights, firing, outputSets } = this;
    let maxWeight = 0;
    for (const entryIndex of firing.activeEntries)
      if (weights[entryIndex] > maxWeight) maxWeight = weights[entryIndex];
    let lowEntryIndex = -1;
    let highEntryIndex = -1;
    for (const entryIndex of firing.activeEntries) {
      if (weights[entryIndex] < MIN_NOTE_WEIGHT_FRACTION * maxWeight) continue;
      if (lowEntryIndex < 0 || consequentValues[entryIndex] < consequentValues[lowEntryIndex])
        lowEntryIndex = entryIndex;
      if (highEntryIndex < 0 || consequentValues[entryIndex] > consequentValues[highEntryIndex])
        highEntryIndex = entryIndex;
    }
    if (lowEntryIndex === highEntryIndex || this.outputRules.settings.defuzzifier === 'sum') return null;
    if (outputSets.setIndexByEntry[lowEntryIndex] < 0 || outputSets.setIndexByEntry[highEntryIndex] < 0)
      return this.createFarApartNote(lowEntryIndex, highEntryIndex);
    const cacheKey =
      outputSets.setIndexByEntry[lowEntryIndex] * 2 * this.outputRules.variable.terms.length +
      outputSets.setIndexByEntry[highEntryIndex];
    let note = this.farApartNoteCache.get(cacheKey);
    if (note === undefined)
      this.farApartNoteCache.set(cacheKey, (note = this.createFarApartNote(lowEntryIndex, highEntryIndex)));
    return note;
  }

  private createFarApartNote(lowEntryIndex: number, highEntryIndex: number): Note | null {
    const { entries, variable, termTable } = this.outputRules;
    const getTrapezoid = (entryIndex: number): Outline => {
      const set = getConsequentSet(entries[entryIndex].consequent, this.outputRules);
      if (set?.negated) return [variable.min, variable.min, variable.max, variable.max];
      return set?.term.trapezoid ?? createPointTrapezoid(this.consequentValues[entryIndex]);
    };
    if (!areFarApart(getTrapezoid(lowEntryIndex), getTrapezoid(highEntryIndex), variable.max - variable.min))
      return null;
    const getConsequentLabel = (entryIndex: number): string =>
      getConsequentName(entries[entryIndex].consequent, termTable) ??
      formatValue(variable, this.consequentValues[entryIndex]);
    return NOTES.farApart(getConsequentLabel(lowEntryIndex), getConsequentLabel(highEntryIndex));
  }
}
