import { getColumnTermTrapezoid, isInterval } from '../../../decision-table/columns';
import { getConsequentName } from '../../../decision-table/consequent-classes';
import type {
  ChosenCondition,
  ChosenRule,
  Interpolation,
  Mixture,
  TrendTrace,
  Vote,
} from '../../interpolation-trace';
import type { VariableValue } from '../../variable-values';
import { computeConditionDegree } from '../conditions';
import { ABSENT_CONDITION, createIntermediateCondition, createTransformation } from '../intermediate-rule';
import type { Axis } from './axes';
import type { Blend, BlendedRule } from './blend';
import type { ConditionOffsets } from './offsets';
import { splitShiftByAxis, type TrendShift } from './shift';
import type { ModelInputs, WeightedModel } from './weighted-model';
import type { NumericCalculation } from './value';

/** An observation's `values`, with the `conditionOffsets` that were measured from it. */
interface TraceContext extends ModelInputs {
  conditionOffsets: ConditionOffsets;
  values: readonly VariableValue[];
}

/** The intermediate results of an interpolation. `weights` and `residuals` are indexed by column. */
interface Calculation {
  weights: Float64Array;
  model: WeightedModel;
  blend: Blend;
  residuals: readonly number[];
  votes: Vote[] | undefined;
  calculation: NumericCalculation | undefined;
  mixture: Mixture | undefined;
  isUnivariate: boolean;
}

const replaceNonFiniteWithNull = (value: number): number | null => (Number.isFinite(value) ? value : null);

function createRuleTrace(
  context: TraceContext,
  { conjunctiveIndex, distance, share, visibility, duplicateCount }: BlendedRule,
): ChosenRule {
  const { outputRules, conjunctiveRules, geometry, candidates, conditionOffsets, values } = context;
  const { rule, consequent, conditions } = conjunctiveRules.rules[conjunctiveIndex];
  const conditionByColumn = new Map(conditions.map((condition) => [condition.column, condition]));
  const createConditionTrace = (axis: Axis): ChosenCondition => {
    const condition = conditionByColumn.get(axis.column);
    if (!condition) return { ...ABSENT_CONDITION, share };
    const { id } = condition;
    const term = conjunctiveRules.columns[axis.column].terms[condition.term];
    const value = values[axis.variable];
    const offset = conditionOffsets.offsets[id];
    const gap = value === null ? conditionOffsets.computeMeanDistance(axis, id) : Math.abs(offset);
    return {
      term: term.name,
      outline: getColumnTermTrapezoid(term),
      fitted: !isInterval(term.set) && term.set.isFitted,
      degree: value === null ? null : computeConditionDegree(conjunctiveRules, condition, value),
      centreGap: gap,
      edgeGap: gap,
      offset,
      share,
      ...(axis.scale && {
        core: [
          replaceNonFiniteWithNull(geometry.coreStarts[id]),
          replaceNonFiniteWithNull(geometry.coreEnds[id]),
        ],
      }),
      ...(conditionOffsets.costs[id] === Infinity && { violated: true }),
    };
  };
  return {
    rule,
    distance,
    farSide: false,
    weight: outputRules.ruleBase.rules[rule].weight,
    twins: duplicateCount,
    visibility,
    share,
    conditions: geometry.axes.map(createConditionTrace),
    conclusionName: getConsequentName(consequent, outputRules.termTable),
    conclusion: candidates.getConsequentTrapezoid(conjunctiveIndex, values),
    place: candidates.getConsequentValue(conjunctiveIndex, values),
  };
}

function createTrendTrace(axes: readonly Axis[], shift: TrendShift, blendValue: number): TrendTrace {
  const { trend, observedPoint, intermediatePoint, observedValue, intermediateValue, trust, pull } = shift;
  return {
    coordinates: trend.space.coordinates.map(({ axisIndex, from, to, labelCount }, index) => ({
      variable: axes[axisIndex].variable,
      from,
      to,
      labelCount,
      observed: replaceNonFiniteWithNull(observedPoint[index]),
      intermediate: replaceNonFiniteWithNull(intermediatePoint[index]),
    })),
    intercept: trend.intercept,
    terms: trend.terms,
    curvature: trend.curvature,
    range: trend.range,
    misfit: trend.misfit,
    observedValue,
    intermediateValue,
    trust,
    pull,
    correction: trust * pull * (intermediateValue - blendValue),
  };
}

export function createContinuousTrace(
  context: TraceContext,
  { weights, model, blend, residuals, votes, calculation, mixture, isUnivariate }: Calculation,
): Interpolation {
  const { outputRules, geometry, conditionOffsets, values } = context;
  const { axes } = geometry;
  const output = outputRules.variable;
  const chosen = blend.rules.map((rule) => createRuleTrace(context, rule));
  const trendShift = calculation?.trendShift;
  const contributions = trendShift && splitShiftByAxis(trendShift, axes.length);
  const inputs = axes.map(({ column, variable, scale, direction, pivot }, axisIndex) => {
    const residual = residuals[column];
    const contribution = contributions?.[axisIndex] ?? 0;
    const slope =
      Math.abs(residual) > 1e-9 ? 0 - contribution / residual / (output.max - output.min || 1) : 0;
    return {
      variable,
      weight: weights[column],
      distanceWeight: model.distanceWeights[axisIndex],
      span: scale?.stepCount ?? 1,
      slope,
      residual,
      contribution,
      position: replaceNonFiniteWithNull(conditionOffsets.positions[axisIndex]),
      ...(scale && {
        scale: { knots: [...scale.knots], positions: [...scale.positions], tails: scale.tails },
      }),
      ...(direction !== 0 && { direction }),
      ...(pivot && {
        pivot: [replaceNonFiniteWithNull(pivot[0]), replaceNonFiniteWithNull(pivot[1])] as [
          number | null,
          number | null,
        ],
      }),
      ...createIntermediateCondition(chosen, axisIndex, scale ? values[variable] : null, slope),
    };
  });
  return {
    method: 'continuous',
    inputs,
    chosen,
    ...(blend.radii && {
      radii: [replaceNonFiniteWithNull(blend.radii[0]), replaceNonFiniteWithNull(blend.radii[1])],
      univariate: isUnivariate,
    }),
    ...(blend.cuts && {
      cuts: blend.cuts,
      minSeparation: model.minSeparation,
      boundSlope: calculation?.boundSlope,
    }),
    votes,
    shift: calculation?.shift,
    ...(trendShift && { trend: createTrendTrace(axes, trendShift, calculation.shift.blend) }),
    ...(mixture && { mixture }),
    ...(calculation && { uncertainty: calculation.uncertainty }),
    ...(calculation &&
      output.scale === 'numeric' && {
        transformation: createTransformation(output, inputs, chosen, calculation.value),
      }),
  };
}
