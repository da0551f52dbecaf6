import type { FiredRule } from '../fired-rule';
import type { OutputRules } from '../output-rules';
import type { VariableValue } from '../variable-values';
import type { Defuzzification } from './defuzzification';
import { MIN_LOG_VALUE, type DynamicWeights } from './dynamic-weights';
import type { FiringEvaluator } from './firing-evaluator';

/**
 * Returns a trace record for each rule with a positive strength. `isDefuzzified` is true if `defuzzification`
 * holds the weights for this observation.
 */
export function createFiringTrace(
  { ruleBase, entries, variable }: OutputRules,
  firing: FiringEvaluator,
  defuzzification: Defuzzification,
  dynamicWeights: DynamicWeights,
  isDefuzzified: boolean,
  values: readonly VariableValue[],
): FiredRule[] {
  const weights = isDefuzzified ? defuzzification.weights : firing.strengths;
  const totalWeight = firing.activeEntries.reduce((sum, entryIndex) => sum + weights[entryIndex], 0);
  const activeEntries = new Set(firing.activeEntries);
  return [...firing.firedEntries, ...firing.belowThresholdEntries]
    .sort((a, b) => a - b)
    .map((entryIndex) => ({ entry: entryIndex, ...entries[entryIndex] }))
    .map(({ entry: entryIndex, rule, consequent }) => ({
      rule,
      degrees: firing.getPropositionDegrees(entryIndex, values),
      weight: ruleBase.rules[rule].weight,
      strength: firing.strengths[entryIndex],
      counts: activeEntries.has(entryIndex),
      share: activeEntries.has(entryIndex) ? weights[entryIndex] / totalWeight : 0,
      place: defuzzification.computeConsequentValue(entryIndex, values),
      ...(consequent.kind === 'term' && { shape: variable.terms[consequent.term].shape }),
      logStrength: Math.max(MIN_LOG_VALUE, firing.computeLogStrength(entryIndex, values)),
      ...(dynamicWeights.predictions && {
        logConfidence: Math.max(MIN_LOG_VALUE, dynamicWeights.computeLogConfidence(entryIndex)),
      }),
    }));
}
