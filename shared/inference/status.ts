// Determines a conclusion's status, accounting for unknown inputs, clamping and the statuses of upstream
// outputs.
import { STATUSES, collectPropositions, type Status, type Variable } from '../rule-base';
import type { OutputRule, ConjunctiveRules } from '../decision-table/conjunctive-rules';
import type { InferredValue } from './inferred-value';
import type { Conclusion } from './conclusion';
import type { FiringEvaluator } from './firing/firing-evaluator';
import { getEntryLabel } from './firing/select-label';
import { NOTES } from './notes';
import { getFormulaVariables, type OutputRules } from './output-rules';
import type { VariableValues } from './variable-values';
import type { InterpolationResult } from './interpolation/method';
import { sortShortList } from '../collections/arrays';

/** An inferred value, the inference step that produced it, and the rules used. */
export type InferenceResult =
  | { source: 'matched' | 'otherwise' | 'undecided'; inferredValue: InferredValue; usedRules: OutputRule[] }
  | {
      source: 'interpolated';
      inferredValue: InterpolationResult;
      usedRules: OutputRule[];
      conjunctiveRules: ConjunctiveRules;
    };

const subtractNumbers = (a: number, b: number): number => a - b;

function getWeakerStatus(a: Status, b: Status): Status {
  return STATUSES.indexOf(a) > STATUSES.indexOf(b) ? a : b;
}

/** Returns the distinct indices of the rules used, in ascending order. */
function getUsedRuleIndices({ usedRules }: InferenceResult): number[] {
  const ruleIndices = usedRules.map(({ rule }) => rule);
  sortShortList(ruleIndices, subtractNumbers);
  for (let index = 1; index < ruleIndices.length; index++)
    if (ruleIndices[index] === ruleIndices[index - 1]) return [...new Set(ruleIndices)];
  return ruleIndices;
}

function getUsedFormulaVariables(outputRules: OutputRules, { source, usedRules }: InferenceResult): number[] {
  return source === 'otherwise'
    ? getFormulaVariables(outputRules.otherwise)
    : usedRules.flatMap(({ consequent }) => getFormulaVariables(consequent));
}

/**
 * Builds the conclusion for `result`, with its status and notes. With `ignoresUnknownInputs`, the caller decides
 * whether an unknown input makes it `incomplete`.
 */
export function createConclusion(
  outputRules: OutputRules,
  result: InferenceResult,
  variableValues: VariableValues,
  firing: FiringEvaluator,
  networkInputs: readonly number[],
  ignoresUnknownInputs: boolean,
): Conclusion {
  const { value, notes, isExtrapolated, isWeak, interval, alternatives } = result.inferredValue;
  const { values, isClamped, statuses } = variableValues;
  const status = isExtrapolated ? 'extrapolated' : result.source;
  const conclusion: Conclusion = {
    output: outputRules.output,
    status,
    value,
    rules: getUsedRuleIndices(result),
    notes,
  };

  let mayNeedDowngrade = value === null || Number.isNaN(value);
  for (const variable of outputRules.referencedVariables) {
    mayNeedDowngrade ||= values[variable] === null || isClamped[variable] || statuses[variable] !== 'matched';
  }
  if (mayNeedDowngrade)
    applyStatusDowngrades(
      conclusion,
      outputRules,
      result,
      variableValues,
      firing,
      networkInputs,
      ignoresUnknownInputs,
    );
  if (conclusion.status === 'undecided') conclusion.value = null;
  else {
    if (interval) conclusion.interval = interval;
    if (alternatives) conclusion.alternatives = alternatives;
    if (isWeak) conclusion.weak = true;
  }
  return conclusion;
}

/**
 * Downgrades `conclusion.status` in place, and adds notes, for a missing value, unknown or clamped inputs,
 * and upstream outputs that aren't `matched`.
 */
function applyStatusDowngrades(
  conclusion: Conclusion,
  outputRules: OutputRules,
  result: InferenceResult,
  { values, isClamped, statuses }: VariableValues,
  firing: FiringEvaluator,
  networkInputs: readonly number[],
  ignoresUnknownInputs: boolean,
): void {
  const { ruleBase, referencedVariables, variable } = outputRules;
  const { value, notes } = conclusion;
  const getVariables = (variables: number[]): Variable[] =>
    variables.map((index) => ruleBase.variables[index]);
  const downgradeStatus = (status: Status): void =>
    void (conclusion.status = getWeakerStatus(conclusion.status, status));
  const unknownVariables = referencedVariables.filter((input) => values[input] === null);

  if (value === null || Number.isNaN(value)) {
    const missingFormulaInputs = unknownVariables.filter((input) =>
      getUsedFormulaVariables(outputRules, result).includes(input),
    );
    if (value !== null) conclusion.notes = [NOTES.formulaUnknown(getVariables(missingFormulaInputs))];
    for (const output of unknownVariables.filter((input) => statuses[input] === 'undecided')) {
      conclusion.notes.push(NOTES.dependsOnOutput(ruleBase.variables[output], 'undecided'));
    }
    return downgradeStatus('undecided');
  }

  /**
   * Returns the subset of `variables` that the rules used or the networks depend on, or that could make
   * another rule fire.
   */
  const filterRelevantVariables = (variables: number[], getDependencies: () => number[]): number[] => {
    if (variables.length === 0) return variables;
    const canChangeValue = (entryIndex: number): boolean =>
      variable.scale === 'numeric' || getEntryLabel(outputRules, entryIndex) !== value;
    const relevantVariables = new Set([
      ...getDependencies(),
      ...networkInputs,
      ...firing.findInfluentialVariables(variables, canChangeValue),
    ]);
    return variables.filter((input) => relevantVariables.has(input));
  };
  const getSelectedRuleVariables = (): number[] =>
    result.source === 'interpolated'
      ? result.inferredValue.usedRules.flatMap(({ conditions }) =>
          conditions.map(({ column }) => result.conjunctiveRules.columns[column].variable),
        )
      : [];
  const getFiredRuleVariables = (): number[] => [
    ...conclusion.rules.flatMap((rule) =>
      collectPropositions(ruleBase.rules[rule].condition).map((proposition) => proposition.variable),
    ),
    ...getUsedFormulaVariables(outputRules, result),
  ];

  const relevantUnknownInputs = filterRelevantVariables(
    ignoresUnknownInputs ? [] : unknownVariables.filter((input) => statuses[input] === 'matched'),
    getSelectedRuleVariables,
  );
  if (relevantUnknownInputs.length > 0) {
    notes.push(NOTES.unknownInput(getVariables(relevantUnknownInputs)));
    downgradeStatus('incomplete');
  }
  for (const input of referencedVariables.filter((index) => isClamped[index])) {
    notes.push(NOTES.inputClamped(ruleBase.variables[input]));
    downgradeStatus('extrapolated');
  }

  const hasFired = result.source === 'matched';
  const unmatchedOutputs = referencedVariables.filter((output) => statuses[output] !== 'matched');
  const getDependencies = hasFired
    ? getFiredRuleVariables
    : () => [...unmatchedOutputs.filter((output) => values[output] !== null), ...getSelectedRuleVariables()];
  for (const output of filterRelevantVariables(unmatchedOutputs, getDependencies)) {
    notes.push(NOTES.dependsOnOutput(ruleBase.variables[output], statuses[output]));
    // A rule that fired despite an undecided upstream output, such as an alarm, keeps its value and is marked
    // `incomplete`.
    downgradeStatus(
      firing.activeEntries.length > 0 && statuses[output] === 'undecided' ? 'incomplete' : statuses[output],
    );
  }
}
