// Per-rule support and accuracy on a set of examples.
import type { Model } from '../inference/model';
import type { Variable } from '../rule-base';
import { formatNumber, formatPercent } from '../text/numbers';
import { formatCount, groupDigits } from '../text/words';
import type { LabelledExamples } from './prediction';

export interface RuleEvidence {
  rule: number;
  /** The number of rows for which the rule fires. */
  fires: number;
  /**
   * The number of rows that the rule decides: for labels as the strongest rule, and for numbers as the sum of
   * its normalised weights.
   */
  support: number;
  /** For labels: the fraction of the decided rows that have the rule's label. `null` if `support` is 0. */
  accuracy?: number | null;
  /** For numbers: the mean absolute error of the fired value on the decided rows. `null` if `support` is 0. */
  error?: number | null;
}

/** Returns the evidence for each rule that concludes on `output`, in file order. */
export function computeRuleEvidence(
  model: Model,
  { output, observations, targets }: LabelledExamples,
): RuleEvidence[] {
  const { rules, variables } = model.base;
  const isNumeric = variables[output].scale === 'numeric';
  const ruleTotals = rules.map(() => ({ fires: 0, support: 0, sum: 0 }));
  observations.forEach((observation, row) => {
    const { value, trace } = model.concludeOutput(output, observation, { trace: true, firingOnly: true });
    const firedRules = trace?.firing ?? [];
    for (const { rule } of firedRules) ruleTotals[rule].fires++;
    if (value === null) return;
    const contributingRules = firedRules.filter(
      ({ counts, place }) => counts && (isNumeric || place === value),
    );
    const maxStrength = contributingRules.reduce((max, { strength }) => Math.max(max, strength), 0);
    const decidingRules = isNumeric
      ? contributingRules
      : contributingRules.filter(({ strength }) => strength === maxStrength);
    for (const { rule, share } of decidingRules) {
      // Tied rules for the same label each count as deciding the row.
      const rowWeight = isNumeric ? share : 1;
      ruleTotals[rule].support += rowWeight;
      ruleTotals[rule].sum +=
        rowWeight * (isNumeric ? Math.abs(value - targets[row]) : Number(value === targets[row]));
    }
  });
  return ruleTotals.flatMap(({ fires, support, sum }, rule) => {
    if (!rules[rule].consequents.some((consequent) => consequent.output === output)) return [];
    return [{ rule, fires, support, [isNumeric ? 'error' : 'accuracy']: support > 0 ? sum / support : null }];
  });
}

/** Returns a sentence such as "Support when learned: 52 of 150 rows (35%). Accuracy: 98%." */
export function describeEvidence(
  { support, accuracy, error }: RuleEvidence,
  rowCount: number,
  output: Variable,
): string {
  const supportText = support > 0 && support < 0.5 ? 'under 1' : groupDigits(Math.round(support));
  const supportSentence = `Support when learned: ${supportText} of ${formatCount(rowCount, 'row')} (${formatPercent(support / rowCount)}).`;
  if (typeof accuracy === 'number') return `${supportSentence} Accuracy: ${formatPercent(accuracy)}.`;
  if (typeof error !== 'number') return `${supportSentence} Accuracy: none, since other rules are stronger.`;
  return `${supportSentence} Accuracy: within ${[formatNumber(error, 2), output.unit ?? ''].join(' ').trim()} on average.`;
}

export function getEvidenceHeadings(isNumeric: boolean): string[] {
  return ['Fires for', 'Decides (support)', isNumeric ? 'Mean error' : 'Accuracy'];
}

export function formatEvidenceCells(
  { fires, support, accuracy, error }: RuleEvidence,
  rowCount: number,
): string[] {
  const formatCountAndPercent = (count: number): string =>
    `${groupDigits(Math.round(count))} (${formatPercent(count / rowCount)})`;
  const errorText = typeof error === 'number' ? formatNumber(error, 3) : '-';
  return [
    formatCountAndPercent(fires),
    formatCountAndPercent(support),
    typeof accuracy === 'number' ? formatPercent(accuracy) : errorText,
  ];
}
