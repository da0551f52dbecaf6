// Finds pairs of equal-priority rules that can both hold fully and have conflicting consequents.
import { getOutputSettings, collectPropositions } from '../rule-base';
import { formatRuleReference, formatRuleReferences } from '../text/rule-references';
import { capitaliseFirstLetter, formatList } from '../text/words';
import {
  confirmConflict,
  haveConflictingConsequents,
  type ConfirmedConflict,
  type RulePair,
} from './confirm-conflict';
import type { Finding, CheckResult, AuditQuickFix } from './finding';
import { intersectBoxes } from '../regions/box';
import { BoxIndex } from '../regions/box-index';
import { describeInputValues } from '../regions/describe-region';
import type { RuleBox, OutputAuditContext } from './audit-context';
import { StepBudget } from '../step-budget';
import { formatValueOrUndecided, formatConsequentValue } from './messages';

const MAX_FINDINGS = 200;
const BASE_STEP_BUDGET = 1_000_000;
const STEPS_PER_RULE = 4000;

/**
 * True if the output has labels and the rules' weights differ, so that the higher weight wins. Numeric
 * consequents are aggregated regardless of weight.
 */
function isResolvedByWeight({ ruleBase, output }: OutputAuditContext, [a, b]: RulePair): boolean {
  return (
    ruleBase.variables[output].scale !== 'numeric' &&
    ruleBase.rules[a.rule].weight !== ruleBase.rules[b.rule].weight
  );
}

/** False if the output's settings already define how differing consequents combine. */
function canConflict({ ruleBase, output }: OutputAuditContext): boolean {
  const { conflict, defuzzifier } = getOutputSettings(ruleBase, output);
  const { scale } = ruleBase.variables[output];
  // Under `sum`, each rule contributes one addend, so differing consequents are not contradictory.
  return scale === 'numeric' ? defuzzifier !== 'sum' : scale === 'nominal' || conflict === 'strongest';
}

/**
 * Yields each pair of intersecting core boxes whose rules have equal priority and different consequents, in
 * file order.
 */
function* iterateIntersectingCores(
  context: OutputAuditContext,
  budget: StepBudget,
): Generator<[RuleBox, RuleBox]> {
  const indexByPriority = new Map<number, BoxIndex<RuleBox>>();
  for (const ruleRegions of context.rules) {
    const earlierCores = indexByPriority.getOrInsertComputed(ruleRegions.priority, () => new BoxIndex());
    for (const box of ruleRegions.core.boxes) {
      const intersecting = earlierCores.findIntersecting(box, {
        excludedTag: ruleRegions.consequentKey,
        budget,
      });
      for (const earlierCore of intersecting.sort((a, b) => a.ruleRegions.rule - b.ruleRegions.rule))
        yield [earlierCore, { ruleRegions, box }];
      if (budget.exhausted) return;
    }
    for (const box of ruleRegions.core.boxes)
      earlierCores.add(box, { ruleRegions, box }, ruleRegions.consequentKey);
  }
}

/** Creates one finding from the `conflicts` of one rule pair, which has one element per output. */
function createConflictFinding(conflicts: readonly ConfirmedConflict[]): Finding {
  const [{ context, pair, observation }] = conflicts;
  const { ruleBase, output } = context;
  const rules = pair.map(({ rule }) => rule);
  const conflictDescriptions = conflicts.map((conflict) => {
    const [first, second] = conflict.pair.map(({ consequent }, pairIndex) =>
      formatConsequentValue(ruleBase, consequent, conflict.consequentValues[pairIndex]),
    );
    return `${ruleBase.variables[conflict.context.output].name} (${first} against ${second})`;
  });
  const propositions = rules.map((rule) => collectPropositions(ruleBase.rules[rule].condition));
  const addends = pair.flatMap(({ consequent }) =>
    consequent.kind === 'formula' ? consequent.formula.parts : [],
  );
  const referencedVariables = new Set([...propositions.flat(), ...addends].map(({ variable }) => variable));
  const displayedInputs = context.inputs.filter(
    (input) => context.chained || referencedVariables.has(input) || observation[input] === null,
  );
  const valueText = formatValueOrUndecided(
    ruleBase.variables[output],
    context.concludeOutput(observation).value,
  );
  const resolvedByWeight = isResolvedByWeight(context, pair);
  // The rule with more propositions is more often the exception that should take priority.
  const rulesBySpecificity = propositions[1].length >= propositions[0].length ? rules.toReversed() : rules;
  return {
    code: 'conflict',
    severity: resolvedByWeight ? 'info' : 'warning',
    message:
      `${capitaliseFirstLetter(formatRuleReferences(ruleBase, rules))} disagree on ${formatList(conflictDescriptions)}, and both hold at ` +
      `${describeInputValues(ruleBase.variables, observation, displayedInputs)}. ${ruleBase.variables[output].name} comes out as ${valueText}` +
      (resolvedByWeight ? ', by weight.' : '. Give one a higher priority, or narrow its conditions.'),
    source: ruleBase.rules[rules[1]].source,
    rules,
    output,
    observations: [observation],
    remedies: rulesBySpecificity.map((rule): AuditQuickFix => ({
      kind: 'priority',
      title: `Let ${formatRuleReference(ruleBase, rule)} win`,
      rule,
      priority: pair[0].priority + 1,
    })),
  };
}

/**
 * Finds the conflicts of the requested `kind`. Those resolved by `with` weights have severity `info`, and are
 * searched for separately so that they do not count towards the limit on unresolved conflicts.
 */
export function findConflicts(
  contexts: readonly OutputAuditContext[],
  kind: 'unresolved' | 'resolved-by-weight',
): CheckResult {
  const conflictsByPair = new Map<string, ConfirmedConflict[]>();
  let truncated = false;
  for (const context of contexts.filter(canConflict)) {
    const { rules } = context.ruleBase;
    if (kind !== 'unresolved' && rules.every(({ weight }) => weight === 1)) break;
    const budget = new StepBudget(BASE_STEP_BUDGET + STEPS_PER_RULE * rules.length);
    for (const [first, second] of iterateIntersectingCores(context, budget)) {
      const pair: RulePair = [first.ruleRegions, second.ruleRegions];
      if (
        isResolvedByWeight(context, pair) === (kind === 'unresolved') ||
        !haveConflictingConsequents(context, pair)
      )
        continue;
      const key = `${pair[0].rule} ${pair[1].rule}`;
      const pairConflicts = conflictsByPair.get(key) ?? [];
      if (pairConflicts.at(-1)?.context === context) continue;
      const conflict = confirmConflict(context, pair, intersectBoxes(first.box, second.box) ?? [], budget);
      if (conflict) conflictsByPair.set(key, [...pairConflicts, conflict]);
      if (conflictsByPair.size > MAX_FINDINGS) break;
    }
    truncated ||= budget.exhausted || context.rules.some(({ core }) => core.partial);
  }
  const findings = conflictsByPair.values().take(MAX_FINDINGS).map(createConflictFinding).toArray();
  findings.sort((a, b) => a.rules[1] - b.rules[1] || a.rules[0] - b.rules[0]);
  return { findings, truncated: truncated || conflictsByPair.size > MAX_FINDINGS };
}
