// Computes the content of the editor's live marks, independently of Monaco.
import type { CaseResult } from '../../shared/inference/cases';
import type { Mixture } from '../../shared/inference/interpolation-trace';
import type { Case, Variable } from '../../shared/rule-base';
import { formatPercent } from '../../shared/text/numbers';
import type { ActiveRule } from '../engine/active-rules';
import type { ObservationEvaluation } from '../engine/evaluate-observation';
import type { OutputWeights } from '../engine/output-weights';

/** A margin annotation of a rule that is involved in the current conclusion. */
export interface RuleMark {
  rule: number;
  start: number;
  end: number;
  text: string;
  /** An `inactive` rule matches, but is below the threshold or overridden by a higher priority. */
  kind: 'fired' | 'interpolated' | 'inactive';
  detail: string;
}

/** An inline annotation at the end of a line. */
export interface LineMark {
  line: number;
  text: string;
  tone: 'neutral' | 'good' | 'bad';
  detail: string;
}

/** Limit for each output. In a learned rule base, every rule may fire with a small strength. */
const MAX_MARKED_RULES = 300;
const MAX_LISTED_OUTPUTS = 3;

/** Describes a rule's part in the conclusion for `output`. */
function describeRulePart(
  { strength, firingShare, interpolationShare, interpolationPercentage }: ActiveRule,
  { name, scale }: Variable,
  mixture: Mixture | undefined,
): string {
  const sentences: string[] = [];
  if (strength === undefined) sentences.push(`Doesn’t fire for ${name}.`);
  else if (firingShare > 0) sentences.push(`Fires with strength ${formatPercent(strength)} for ${name}.`);
  else sentences.push(`Matches with strength ${formatPercent(strength)}, but doesn’t count for ${name}.`);
  if (mixture && firingShare > 0) {
    const part = mixture.kind === 'border' ? 'value at the nearest border' : 'fired value';
    sentences.push(
      `It has ${formatPercent(firingShare)} of the ${part}, which counts for ${formatPercent(mixture.firedShare)}.`,
    );
  }
  if (interpolationShare === 0) sentences.push('It is the closest rule, but has no share.');
  else if (interpolationShare !== undefined) {
    const part = scale === 'nominal' ? 'votes' : 'interpolation';
    const suffix = mixture ? `, which counts for ${formatPercent(1 - mixture.firedShare)}` : '';
    sentences.push(`It has ${interpolationPercentage} of the ${part}${suffix}.`);
  }
  return sentences.join(' ');
}

/**
 * Returns one mark for each rule. A rule with several outputs displays its largest percentage, and its
 * `detail` lists all outputs.
 */
export function createRuleMarks({ outputs, variables }: ObservationEvaluation): RuleMark[] {
  const marksByRule = new Map<number, RuleMark & { magnitude: number }>();
  for (const { conclusion, rules } of outputs) {
    const mixture = conclusion.trace?.interpolation?.mixture;
    for (const activeRule of rules.slice(0, MAX_MARKED_RULES)) {
      const { rule, source, strength, firingShare, interpolationShare } = activeRule;
      if (!source) continue;
      let kind: RuleMark['kind'] = 'interpolated';
      if (strength !== undefined && firingShare > 0) kind = 'fired';
      else if (strength !== undefined && interpolationShare === undefined) kind = 'inactive';
      const magnitude = (kind === 'interpolated' ? interpolationShare : strength) ?? activeRule.totalShare;
      const text =
        (kind === 'interpolated' && activeRule.interpolationPercentage) || formatPercent(magnitude);
      const sentence = describeRulePart(activeRule, variables[conclusion.output], mixture);
      const existingMark = marksByRule.get(rule);
      const detail = existingMark ? `${existingMark.detail} ${sentence}` : sentence;
      const { start, end } = source;
      marksByRule.set(
        rule,
        existingMark && existingMark.magnitude >= magnitude
          ? { ...existingMark, detail }
          : { rule, start, end, text, kind, detail, magnitude },
      );
    }
  }
  return [...marksByRule.values()];
}

/** Returns a mark with the interpolation weights of each input, on the line of its declaration. */
export function createWeightMarks(
  variables: readonly Variable[],
  outputs: readonly OutputWeights[],
): LineMark[] {
  return variables.flatMap(({ source }, variableIndex) => {
    const weightLabels = outputs.flatMap(({ output, weights, isExact }) => {
      const weight = weights.find(({ variable }) => variable === variableIndex)?.weight;
      if (weight === undefined) return [];
      return [
        `${isExact ? '' : '≈'}${weight.toFixed(2)}${outputs.length > 1 ? `\u00a0for\u00a0${variables[output].name}` : ''}`,
      ];
    });
    if (!source || weightLabels.length === 0) return [];
    const text = `weight\u00a0${weightLabels.slice(0, MAX_LISTED_OUTPUTS).join(', ')}${weightLabels.length > MAX_LISTED_OUTPUTS ? ', …' : ''}`;
    const detail = `How much this counts in interpolation: ${weightLabels.join(', ')}.`;
    return [{ line: source.line, text, tone: 'neutral', detail }];
  });
}

/**
 * Returns a pass or fail mark for each case, and a mark with the actual result for each failed expectation.
 */
export function createCaseMarks(cases: readonly Case[], results: readonly CaseResult[]): LineMark[] {
  return results.flatMap((result): LineMark[] => {
    const { source, expectations } = cases[result.case];
    if (!source || expectations.length === 0) return [];
    const detail = result.expectations.map(({ message }) => message).join(' ');
    if (result.passed) return [{ line: source.line, text: '✓\u00a0passes', tone: 'good', detail }];
    const failures = result.expectations.flatMap(({ passed, message }, expectationIndex): LineMark[] =>
      passed
        ? []
        : [
            {
              line: expectations[expectationIndex].source?.line ?? source.line,
              text: message,
              tone: 'bad',
              detail: message,
            },
          ],
    );
    return [{ line: source.line, text: '✗\u00a0fails', tone: 'bad', detail }, ...failures];
  });
}
