// From a blend of rules to the value of a numeric or `ordered` output.
import { clamp } from '../../../math';
import type { ConcludeOptions } from '../../conclusion';
import type { Mixture, Shift, Uncertainty } from '../../interpolation-trace';
import type { VariableValue } from '../../variable-values';
import type { Blend } from './blend';
import { computeDirectionBounds } from './monotone-blend';
import type { ConditionOffsets } from './offsets';
import { computeResidualDistance, computeTrendShift, HALF_PULL_DISTANCE, type TrendShift } from './shift';
import { createInterval, estimateUncertainty, findIntervalLimits } from './uncertainty';
import type { ConsequentStatistics, ModelInputs, WeightedModel } from './weighted-model';

/**
 * Under declared directions: how far the trend may move the blend, per unit of distance from a bounding rule. A number
 * gets less, because it must also stay gentle beside a rule.
 */
const BOUND_SLOPES = { numeric: 1.1, ordered: 2.5 };
/** The same for a value that fades from a border, which must meet the fired value wherever that is consistent. */
const BORDER_BOUND_SLOPE = 200;
/** A value is extrapolated if it exceeds the blended consequents by this fraction of the range of all. */
const EXTRAPOLATION_FRACTION = 0.1;

/** The intermediate results for a numeric or `ordered` output. */
export interface NumericCalculation {
  shift: Shift;
  boundSlope: number;
  trendShift: TrendShift | undefined;
  uncertainty: Uncertainty;
  /** After mixing with a fired value. For an `ordered` output, positions that are not yet rounded to labels. */
  value: number;
  interval: [low: number, high: number];
  /** True if the trend leads clearly beyond the blended consequents. */
  exceedsBlendedRules: boolean;
}

export class ValueCalculator {
  /** Formulas carry their own trend, and with one input a trend could break monotonicity between neighbours. */
  private readonly usesTrend: boolean;

  constructor(
    private readonly inputs: ModelInputs,
    private readonly statistics: ConsequentStatistics,
    private readonly conditionOffsets: ConditionOffsets,
    isUnivariate: boolean,
  ) {
    this.usesTrend =
      !isUnivariate && !inputs.candidates.hasFormulas && statistics.range[0] < statistics.range[1];
  }

  /** Blends, shifts, bounds and mixes the value. Returns `undefined` if a formula reads an unknown input. */
  calculateValue(
    values: readonly VariableValue[],
    model: WeightedModel,
    { rules, cuts }: Blend,
    residuals: readonly number[],
    options: ConcludeOptions,
    mixture: Mixture | undefined,
  ): NumericCalculation | undefined {
    const { candidates, geometry } = this.inputs;
    const { scale, min, max } = this.inputs.outputRules.variable;
    const boundSlope = BOUND_SLOPES[scale === 'numeric' ? scale : 'ordered'];
    const consequentValues = rules.map(({ conjunctiveIndex }) =>
      candidates.getConsequentValue(conjunctiveIndex, values),
    );
    let blend = 0;
    let meanDistance = 0;
    let minConsequent = Infinity;
    let maxConsequent = -Infinity;
    for (let index = 0; index < rules.length; index++) {
      blend += rules[index].share * consequentValues[index];
      meanDistance += rules[index].share * rules[index].distance;
      minConsequent = Math.min(minConsequent, consequentValues[index]);
      maxConsequent = Math.max(maxConsequent, consequentValues[index]);
    }
    if (Number.isNaN(blend)) return undefined;
    let spreadVariance = 0;
    for (let index = 0; index < rules.length; index++)
      spreadVariance += rules[index].share * (consequentValues[index] - blend) ** 2;

    let trendShift: TrendShift | undefined;
    const distance = computeResidualDistance(geometry.axes, residuals, model.distanceWeights);
    if (this.usesTrend) {
      // Under declared directions the pull is constant, which keeps the value monotone.
      const pull = cuts ? 1 : distance / (distance + HALF_PULL_DISTANCE);
      trendShift = computeTrendShift(
        model.getTrend(options.without),
        geometry.axes,
        this.conditionOffsets.positions,
        residuals,
        blend,
        pull,
      );
    }
    const amount = trendShift?.amount ?? 0;
    const bounds = cuts
      ? computeDirectionBounds(cuts, boundSlope)
      : candidates.getConsequentValueRange(values);
    const low = clamp(bounds[0], min, max);
    const high = clamp(bounds[1], min, max);
    const shift = {
      blend,
      by: amount,
      raw: blend + amount,
      low,
      high,
      value: clamp(blend + amount, low, high),
    };

    const uncertainty = estimateUncertainty(
      this.statistics,
      Math.sqrt(spreadVariance),
      meanDistance,
      distance / model.positionDeviation,
      trendShift,
      findIntervalLimits(this.inputs.outputRules.variable, cuts),
    );
    let { value } = shift;
    if (mixture) value += mixture.firedShare * (mixture.firedValue - value);
    if (cuts && mixture?.kind === 'border') {
      const borderBounds = computeDirectionBounds(cuts, BORDER_BOUND_SLOPE);
      mixture.bounds = [clamp(borderBounds[0], min, max), clamp(borderBounds[1], min, max)];
      value = clamp(value, ...mixture.bounds);
    }
    const halfWidth = (mixture?.kind === 'weak-match' ? 1 - mixture.firedShare : 1) * uncertainty.halfWidth;
    const tolerance = EXTRAPOLATION_FRACTION * (this.statistics.range[1] - this.statistics.range[0]);
    return {
      shift,
      boundSlope,
      trendShift,
      uncertainty,
      value,
      interval: createInterval(value, halfWidth, uncertainty.limits),
      exceedsBlendedRules: shift.value < minConsequent - tolerance || shift.value > maxConsequent + tolerance,
    };
  }
}
