// What `continuous` derives once from an output's rules and one set of input weights.
import { computeMean, computeMeanBy, computeSum } from '../../../collections/arrays';
import type { ConjunctiveRules } from '../../../decision-table/conjunctive-rules';
import { getAlphaCutEnd, getAlphaCutStart } from '../../../fuzzy/trapezoid';
import type { OutputRules } from '../../output-rules';
import type { CandidateRules } from '../candidates';
import type { RuleGeometry } from './axes';
import { computeFeature, FeatureSpace } from './trend/features';
import { fitTrend } from './trend/fit';
import type { Sample } from './trend/regression';
import { Trend } from './trend/trend';

/** Added to √weight, over √(input count), so that an input with little gain of its own still counts. */
const DISTANCE_WEIGHT_FLOOR = 0.3;
/**
 * The same where nothing smooths the result: for `one of` labels, which have no trend, and under declared directions,
 * where a low-weight input would make the value steep between contradictory rules.
 */
const HIGH_DISTANCE_WEIGHT_FLOOR = 1;
/** The fraction of an input's prior importance in the trend that comes from its weight. The remainder is uniform. */
const WEIGHT_IMPORTANCE = 0.3;
/** The trend's noise variance from the coarseness of the output's terms, as a multiple of their resolution². */
const RESOLUTION_NOISE_FACTOR = 1.25;

/** Summary statistics of an output's consequent values. */
export interface ConsequentStatistics {
  range: [min: number, max: number];
  mean: number;
  variance: number;
  /** The root mean square error of stating a value by the nearest of the output's terms. 0 for numbers. */
  resolution: number;
}

export interface ModelInputs {
  outputRules: OutputRules;
  conjunctiveRules: ConjunctiveRules;
  geometry: RuleGeometry;
  candidates: CandidateRules;
}

function computeVariance(values: readonly number[]): number {
  const mean = computeMean(values);
  return computeMeanBy(values, (value) => (value - mean) ** 2);
}

export function computeConsequentStatistics(
  { outputRules, conjunctiveRules, candidates }: ModelInputs,
  consequentValues: readonly number[],
): ConsequentStatistics {
  const squaredWidths = conjunctiveRules.rules.map(({ consequent }, index) => {
    if (outputRules.variable.scale !== 'numeric') return 1;
    if (consequent.kind === 'formula') return 0;
    const trapezoid = candidates.getConsequentTrapezoid(index, []);
    return (getAlphaCutEnd(trapezoid, 0.5) - getAlphaCutStart(trapezoid, 0.5)) ** 2;
  });
  return {
    range: [
      consequentValues.reduce((a, b) => Math.min(a, b), Infinity),
      consequentValues.reduce((a, b) => Math.max(a, b), -Infinity),
    ],
    mean: computeMean(consequentValues),
    variance: computeVariance(consequentValues),
    resolution: Math.sqrt(computeMean(squaredWidths) / 12),
  };
}

export class WeightedModel {
  /** By axis: the factor on its distances. Their squares sum to 1. */
  readonly distanceWeights: Float64Array;
  /** The shortest distance between two rules whose cores differ. */
  readonly minSeparation: number;
  /** The standard deviation of the positions of the conditions in use, as a distance. */
  readonly positionDeviation: number;
  private readonly isWeightStated: boolean[];
  private readonly importances: number[];
  private fullTrend: Trend | undefined;
  private reducedTrend: { excludedRuleIndex: number; trend: Trend } | undefined;

  /** `weights` is indexed by column. With `usesConfiguredWeights`, those that `set weight` states are taken exactly. */
  constructor(
    private readonly inputs: ModelInputs,
    private readonly statistics: ConsequentStatistics,
    weights: Float64Array,
    usesConfiguredWeights: boolean,
  ) {
    const { axes } = inputs.geometry;
    const { weight } = inputs.outputRules.settings;
    this.isWeightStated = axes.map(({ variable }) => usesConfiguredWeights && weight[variable] !== undefined);
    const hasHighFloor =
      inputs.outputRules.variable.scale === 'nominal' || axes.some(({ direction }) => direction !== 0);
    const floor =
      (hasHighFloor ? HIGH_DISTANCE_WEIGHT_FLOOR : DISTANCE_WEIGHT_FLOOR) / Math.sqrt(axes.length);
    const computedWeights = axes.flatMap(({ column }, index) =>
      this.isWeightStated[index] ? [] : [weights[column]],
    );
    const computedTotal = computeSum(computedWeights);
    const factors = axes.map(
      ({ column }, index) =>
        Math.sqrt(weights[column]) + (this.isWeightStated[index] ? 0 : floor * Math.sqrt(computedTotal)),
    );
    const norm = Math.hypot(...factors);
    this.distanceWeights = Float64Array.from(factors, (factor) => factor / norm);
    this.minSeparation = Math.min(
      1,
      ...axes.map(({ scale }, index) =>
        scale ? (this.distanceWeights[index] * scale.minStep) / scale.stepCount : 1,
      ),
    );
    const { coreStarts, coreEnds } = inputs.geometry;
    const deviations = axes.map(({ scale, conditionIds }, index) => {
      if (!scale) return 0;
      const centres = conditionIds.map((id) => scale.getCentre(coreStarts[id], coreEnds[id]));
      // Half a step stands in for an input of which the rules test a single term.
      return (
        (this.distanceWeights[index] * Math.max(0.5, Math.sqrt(computeVariance(centres)))) / scale.stepCount
      );
    });
    this.positionDeviation = Math.hypot(...deviations) || 1;
    this.importances = axes.map(({ column }, index) =>
      this.isWeightStated[index]
        ? weights[column]
        : WEIGHT_IMPORTANCE * weights[column] +
          ((1 - WEIGHT_IMPORTANCE) * computedTotal) / computedWeights.length,
    );
  }

  /** Returns the trend of all rules but the one at `excludedRuleIndex`. The consequents must be constants. */
  getTrend(excludedRuleIndex: number | undefined): Trend {
    const trend = (this.fullTrend ??= this.createTrend());
    if (excludedRuleIndex === undefined) return trend;
    if (this.reducedTrend?.excludedRuleIndex !== excludedRuleIndex) {
      const samples = this.createSamples(trend.space, (rule) => rule === excludedRuleIndex);
      this.reducedTrend = { excludedRuleIndex, trend: trend.withoutSamples(samples) };
    }
    return this.reducedTrend.trend;
  }

  private createTrend(): Trend {
    const { outputRules, conjunctiveRules, geometry } = this.inputs;
    const { range, mean, variance, resolution } = this.statistics;
    const span = range[1] - range[0];
    const space = new FeatureSpace(outputRules.ruleBase, conjunctiveRules, geometry, this.importances);
    const samples = this.createSamples(space, () => true);
    const fit = fitTrend({
      space,
      samples,
      mean: (mean - range[0]) / span,
      variance: variance / span ** 2,
      resolutionVariance: RESOLUTION_NOISE_FACTOR * (resolution / span) ** 2,
      isWeightStated: this.isWeightStated,
    });
    return new Trend(space, fit, range, samples.length);
  }

  /** Returns one sample for each conjunctive rule that isn't outranked, and whose rule satisfies `predicate`. */
  private createSamples(space: FeatureSpace, predicate: (ruleIndex: number) => boolean): Sample[] {
    const { outputRules, conjunctiveRules, candidates } = this.inputs;
    const [min, max] = this.statistics.range;
    const { features } = space;
    const samples: Sample[] = [];
    conjunctiveRules.rules.forEach((rule, conjunctiveIndex) => {
      if (!predicate(rule.rule) || candidates.isOutranked(conjunctiveIndex)) return;
      const point = space.createRulePoint(rule);
      const row = new Float64Array(features.length + 1).fill(1);
      for (let index = 0; index < features.length; index++)
        row[index + 1] = computeFeature(features[index], point);
      const target = (candidates.getConsequentValue(conjunctiveIndex, []) - min) / (max - min);
      samples.push({ row, target, weight: outputRules.ruleBase.rules[rule.rule].weight });
    });
    return samples;
  }
}
