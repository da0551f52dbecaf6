import { TOLERANCE } from '../../math';
import { createUndecidedValue, type InferredValue } from '../inferred-value';
import { NOTES, OVERRULE_REASONS } from '../notes';
import type { OutputRules } from '../output-rules';
import type { FiringEvaluator } from './firing-evaluator';

/** Returns the label index of the entry's consequent, or NaN for a formula. */
export function getEntryLabel({ entries }: OutputRules, entryIndex: number): number {
  const { consequent } = entries[entryIndex];
  return consequent.kind === 'term' ? consequent.term : NaN;
}

function findStrongestEntries(entryIndices: number[], getStrength: (entryIndex: number) => number): number[] {
  const maxStrength = entryIndices.reduce((max, entryIndex) => Math.max(max, getStrength(entryIndex)), 0);
  // The tolerance is relative, so that very small Gaussian tail values still rank the rules.
  return entryIndices.filter(
    (entryIndex) =>
      getStrength(entryIndex) >= maxStrength * (1 - TOLERANCE) - (maxStrength > 1e-6 ? TOLERANCE : 0),
  );
}

/**
 * Selects the output label from the fired rules by the `conflict` setting. Labels are never averaged; a tie
 * is undecided.
 */
export function selectFiredLabel(outputRules: OutputRules, firing: FiringEvaluator): InferredValue {
  const { variable, settings, ruleBase, antecedentVariables } = outputRules;
  const firstLabel = getEntryLabel(outputRules, firing.firedEntries[0]);
  if (firing.firedEntries.every((entryIndex) => getEntryLabel(outputRules, entryIndex) === firstLabel)) {
    return { value: firstLabel, notes: [], isExtrapolated: false };
  }
  const getDistinctLabels = (entryIndices: number[]): number[] =>
    [...new Set(entryIndices.map((entryIndex) => getEntryLabel(outputRules, entryIndex)))].sort(
      (a, b) => a - b,
    );
  const getLabelNames = (labels: number[]): string[] => labels.map((label) => variable.terms[label].name);

  const activeLabels = getDistinctLabels(firing.activeEntries);
  let bestLabels = settings.conflict === 'highest' ? activeLabels.slice(-1) : activeLabels.slice(0, 1);
  if (settings.conflict === 'strongest') {
    const strongestEntries = findStrongestEntries(
      firing.activeEntries,
      (entryIndex) => firing.strengths[entryIndex],
    );
    bestLabels = getDistinctLabels(
      strongestEntries.length === 1
        ? strongestEntries
        : findStrongestEntries(strongestEntries, (entryIndex) =>
            firing.computeStrength(entryIndex, 'product'),
          ),
    );
  }
  if (bestLabels.length > 1) {
    return createUndecidedValue(
      NOTES.firedTie(
        antecedentVariables.map((input) => ruleBase.variables[input]),
        getLabelNames(bestLabels),
      ),
    );
  }

  const overruledLabels = activeLabels.filter((label) => label !== bestLabels[0]);
  const lowerPriorityLabels = getDistinctLabels(firing.firedEntries).filter(
    (label) => !activeLabels.includes(label),
  );
  const notes =
    overruledLabels.length > 0
      ? [NOTES.overruled(getLabelNames(overruledLabels), OVERRULE_REASONS[settings.conflict])]
      : [];
  if (lowerPriorityLabels.length > 0)
    notes.push(NOTES.overruled(getLabelNames(lowerPriorityLabels), OVERRULE_REASONS.priority));
  return { value: bestLabels[0], notes, isExtrapolated: false };
}
