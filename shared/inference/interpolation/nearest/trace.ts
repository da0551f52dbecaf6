import { isInterval, getColumnTermTrapezoid } from '../../../decision-table/columns';
import { getConsequentName } from '../../../decision-table/consequent-classes';
import type {
  ChosenCondition,
  ChosenRule,
  InterpolatedInput,
  Interpolation,
} from '../../interpolation-trace';
import type { VariableValue } from '../../variable-values';
import type { ConjunctiveRules } from '../../../decision-table/conjunctive-rules';
import type { OutputRules } from '../../output-rules';
import type { CandidateRules } from '../candidates';
import { computeConditionDegree } from '../conditions';
import { ABSENT_CONDITION, createIntermediateCondition, createTransformation } from '../intermediate-rule';
import { getVariableSpan, type ConditionDistances } from './distances';
import type { SelectedRule } from './selection';

/** An observation's `values`, with the `distances` and `candidates` that were computed for it. */
interface TraceContext {
  outputRules: OutputRules;
  conjunctiveRules: ConjunctiveRules;
  distances: ConditionDistances;
  candidates: CandidateRules;
  values: readonly VariableValue[];
}

/** The intermediate results of an interpolation. The numeric arrays are indexed by column. */
interface Calculation extends Pick<Interpolation, 'method' | 'votes' | 'shift'> {
  rules: readonly SelectedRule[];
  weights: Float64Array;
  slopes: Float64Array;
  residuals: readonly number[];
}

function createRuleTrace(
  { conjunctiveRules, distances, candidates, outputRules, values }: TraceContext,
  selectedRule: SelectedRule,
  columns: number[],
): ChosenRule {
  const { conjunctiveIndex, distance, isFarSide, duplicateCount, normalizedWeight, normalizedColumnWeights } =
    selectedRule;
  const { rule, consequent, conditions } = conjunctiveRules.rules[conjunctiveIndex];
  const conditionByColumn = new Map(conditions.map((condition) => [condition.column, condition]));
  const createConditionTrace = (column: number): ChosenCondition => {
    const condition = conditionByColumn.get(column);
    const columnWeight = normalizedColumnWeights?.[column] ?? normalizedWeight;
    if (!condition) return { ...ABSENT_CONDITION, share: columnWeight };
    const term = conjunctiveRules.columns[column].terms[condition.term];
    const value = values[conjunctiveRules.columns[column].variable];
    return {
      term: term.name,
      outline: getColumnTermTrapezoid(term),
      fitted: !isInterval(term.set) && term.set.isFitted,
      degree: value === null ? null : computeConditionDegree(conjunctiveRules, condition, value),
      centreGap: Math.abs(distances.centreDistances[condition.id]),
      edgeGap: Math.abs(distances.edgeDistances[condition.id]),
      offset: distances.offsets[condition.id],
      share: columnWeight,
    };
  };
  return {
    rule,
    distance,
    farSide: isFarSide,
    weight: outputRules.ruleBase.rules[rule].weight,
    twins: duplicateCount,
    share: normalizedWeight,
    conditions: columns.map(createConditionTrace),
    conclusionName: getConsequentName(consequent, outputRules.termTable),
    conclusion: candidates.getConsequentTrapezoid(conjunctiveIndex, values),
    place: candidates.getConsequentValue(conjunctiveIndex, values),
  };
}

export function createInterpolationTrace(
  context: TraceContext,
  { method, rules, weights, slopes, residuals, votes, shift }: Calculation,
): Interpolation {
  const { outputRules, conjunctiveRules, distances, values } = context;
  const columns = outputRules.antecedentVariables.map((variableIndex) =>
    conjunctiveRules.columns.findIndex(({ variable }) => variable === variableIndex),
  );
  const ruleTraces = rules.map((rule) => createRuleTrace(context, rule, columns));

  const inputs = columns.map((column, inputIndex): InterpolatedInput => {
    const { variable } = conjunctiveRules.columns[column];
    const value = values[variable];
    const input = {
      variable,
      weight: weights[column],
      span: getVariableSpan(outputRules.ruleBase.variables[variable]),
      slope: slopes[column],
      residual: residuals[column],
    };
    return {
      ...input,
      ...createIntermediateCondition(
        ruleTraces,
        inputIndex,
        distances.hasPosition[column] ? value : null,
        input.slope,
      ),
    };
  });

  const interpolation: Interpolation = {
    method,
    inputs,
    chosen: ruleTraces,
    votes,
    shift,
  };
  if (shift && outputRules.variable.scale === 'numeric')
    interpolation.transformation = createTransformation(
      outputRules.variable,
      inputs,
      ruleTraces,
      shift.value,
    );
  return interpolation;
}
