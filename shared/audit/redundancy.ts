// Finds rules that have no effect: they never fire, are always overruled, or are subsumed by another rule.
import { getOutputSettings, collectPropositions, type Condition, type RuleBase } from '../rule-base';
import { formatRuleReference, formatRuleReferences } from '../text/rule-references';
import { capitaliseFirstLetter } from '../text/words';
import type { Finding, CheckResult } from './finding';
import { extendBoxWithUnknown } from '../regions/domain';
import { intersectBoxes, type Box } from '../regions/box';
import { BoxIndex, type QueryOptions } from '../regions/box-index';
import { findUncoveredSubBox } from '../regions/uncovered';
import { createPointInterval, UNKNOWN } from '../regions/value-set';
import {
  getOutputConsequentKey,
  type RuleRegions,
  type RuleBox,
  type OutputAuditContext,
} from './audit-context';
import { StepBudget } from '../step-budget';

const MAX_FINDINGS = 200;
const BASE_STEP_BUDGET = 200_000;
const STEPS_PER_RULE = 400;
/**
 * Strength levels at which two rules' regions are compared, as fractions of the more specific rule's weight.
 */
const STRENGTH_FRACTIONS = [0, 0.999, 0.5, 0.25, 0.75, 0.125, 0.375, 0.625, 0.875];

/**
 * True if `box` is proved to lie in the union of `otherBoxes`, including where the inputs that it does not
 * constrain are unknown.
 */
function isContainedInUnion(
  { variables }: RuleBase,
  box: Box,
  otherBoxes: readonly Box[],
  budget: StepBudget,
): boolean {
  if (!budget.spend(otherBoxes.length)) return false;
  const intersectingBoxes = otherBoxes.filter((other) => intersectBoxes(other, box));
  const searchBox = extendBoxWithUnknown(variables, box, intersectingBoxes);
  return !findUncoveredSubBox(variables, intersectingBoxes, searchBox, budget) && !budget.exhausted;
}

/**
 * True if `condition` is a conjunction of one proposition per variable. Its degree is then monotone in each
 * operand under any operator, and the operands are independent.
 */
function isSimpleConjunction(condition: Condition): boolean {
  const operands = condition.kind === 'and' ? condition.operands : [condition];
  const variables = collectPropositions(condition).map(({ variable }) => variable);
  return variables.length === operands.length && new Set(variables).size === operands.length;
}

/**
 * True if rule `generalIndex` has every consequent of rule `specificIndex`, and at least the same priority
 * and strength wherever the latter fires. Strengths are compared at `STRENGTH_FRACTIONS` only. False if that can't
 * be decided, or `budget` is exhausted.
 */
function subsumesRule(
  context: OutputAuditContext,
  generalIndex: number,
  specificIndex: number,
  budget: StepBudget,
): boolean {
  const { ruleBase, regionBuilder } = context;
  const [generalRule, specificRule] = [ruleBase.rules[generalIndex], ruleBase.rules[specificIndex]];
  const generalConsequentKeys = new Set(generalRule.consequents.map(getOutputConsequentKey));
  if (
    generalRule.priority < specificRule.priority ||
    !specificRule.consequents.every((consequent) =>
      generalConsequentKeys.has(getOutputConsequentKey(consequent)),
    )
  )
    return false;
  if (generalRule.confidence || specificRule.confidence) return false;
  if (
    generalRule.weight >= specificRule.weight &&
    JSON.stringify(generalRule.condition) === JSON.stringify(specificRule.condition)
  )
    return true;

  const isComparable = specificRule.consequents.every(({ output }) => {
    const { and, or } = getOutputSettings(ruleBase, output);
    return (
      (and === 'min' && or === 'max') ||
      [generalRule, specificRule].every(({ condition }) => isSimpleConjunction(condition))
    );
  });
  return (
    isComparable &&
    STRENGTH_FRACTIONS.every((fraction) => {
      const [specificRegion, generalRegion] = [specificIndex, generalIndex].map((rule) =>
        regionBuilder.computeRegionAboveStrength(rule, context.output, fraction * specificRule.weight),
      );
      return (
        !specificRegion.partial &&
        specificRegion.boxes.every((box) => isContainedInUnion(ruleBase, box, generalRegion.boxes, budget))
      );
    })
  );
}

/**
 * Creates a warning about `rules[0]`, with a quick fix that removes it. The message is the rule's name
 * followed by `messageSuffix`.
 */
function createRuleFinding(
  ruleBase: RuleBase,
  code: Finding['code'],
  rules: number[],
  messageSuffix: string,
): Finding {
  const [rule] = rules;
  return {
    code,
    severity: 'warning',
    message: `${capitaliseFirstLetter(formatRuleReference(ruleBase, rule))} ${messageSuffix}`,
    source: ruleBase.rules[rule].source,
    rules,
    observations: [],
    remedies: [{ kind: 'remove-rule', title: `Remove ${formatRuleReference(ruleBase, rule)}`, rule }],
  };
}

function createNeverFiresFinding(ruleBase: RuleBase, rule: number): Finding {
  const { weight } = ruleBase.rules[rule];
  const { threshold } = ruleBase.settings;
  if (weight === 0)
    return {
      ...createRuleFinding(ruleBase, 'never-fires', [rule], 'is switched off by “with 0”.'),
      severity: 'info',
    };
  const cause =
    weight <= threshold
      ? `its weight of ${weight} doesn't exceed the threshold of ${threshold}. Raise the weight or lower the threshold.`
      : `no exact values meet its conditions${threshold > 0 ? ` by more than the threshold of ${threshold}` : ''}. ` +
        'Look for an “and” that should be “or”, or a limit outside the range.';
  return createRuleFinding(ruleBase, 'never-fires', [rule], `can never fire: ${cause}`);
}

/**
 * Returns the higher-priority rules whose firing regions together contain this rule's, or `undefined` if they
 * do not contain it.
 */
function findOverrulingRules(
  context: OutputAuditContext,
  { priority, firing }: RuleRegions,
  budget: StepBudget,
): number[] | undefined {
  const rules = new Set<number>();
  for (const box of firing.boxes) {
    const queryOptions: QueryOptions = {
      excludedTag: String(priority),
      defaultValues: createPointInterval(UNKNOWN),
      budget,
    };
    const higherPriorityBoxes = context.firingIndex
      .findIntersecting(box, queryOptions)
      .filter(({ ruleRegions }) => ruleRegions.priority > priority && ruleRegions.firing.exact);
    if (
      higherPriorityBoxes.length === 0 ||
      !isContainedInUnion(
        context.ruleBase,
        box,
        higherPriorityBoxes.map((ruleBox) => ruleBox.box),
        budget,
      )
    )
      return undefined;
    for (const { ruleRegions } of higherPriorityBoxes) rules.add(ruleRegions.rule);
  }
  return [...rules].sort((a, b) => a - b);
}

/**
 * Returns a finding if a rule in `sameConsequentIndex` subsumes this rule. Of two equivalent rules, only the
 * later is reported.
 */
function findSubsumption(
  context: OutputAuditContext,
  ruleRegions: RuleRegions,
  sameConsequentIndex: BoxIndex<RuleBox>,
  budget: StepBudget,
): Finding | undefined {
  const { ruleBase } = context;
  const { rule } = ruleRegions;
  // A subsuming rule must also fire at this rule's lower corner with every other input unknown, which narrows
  // the candidates.
  const lowerCornerBox = ruleRegions.firing.boxes[0].map(({ variable, values }) => ({
    variable,
    values: createPointInterval(values[0]),
  }));
  const candidates = new Set(
    sameConsequentIndex
      .findIntersecting(lowerCornerBox, { defaultValues: createPointInterval(UNKNOWN), budget })
      .map((ruleBox) => ruleBox.ruleRegions.rule),
  );
  for (const otherRule of [...candidates].sort((a, b) => a - b)) {
    if (otherRule === rule || !budget.spend(10) || !subsumesRule(context, otherRule, rule, budget)) continue;
    const isEquivalent = subsumesRule(context, rule, otherRule, budget);
    if (isEquivalent && otherRule > rule) continue;
    const messageSuffix = isEquivalent
      ? `repeats ${formatRuleReference(ruleBase, otherRule)}. Remove one of them.`
      : `is already covered by ${formatRuleReference(ruleBase, otherRule)}, which concludes the same wherever it fires, at least as strongly.`;
    return createRuleFinding(ruleBase, 'redundant', [rule, otherRule], messageSuffix);
  }
  return undefined;
}

/** Builds an index of the rules' firing boxes for each `consequentKey`. */
function indexBoxesByConsequent(context: OutputAuditContext): Map<string, BoxIndex<RuleBox>> {
  const indices = new Map<string, BoxIndex<RuleBox>>();
  for (const ruleRegions of context.rules) {
    const index = indices.getOrInsertComputed(ruleRegions.consequentKey, () => new BoxIndex());
    for (const box of ruleRegions.firing.boxes) index.add(box, { ruleRegions, box });
  }
  return indices;
}

/** Returns at most one finding per rule: it never fires, is always overruled, or is subsumed. */
export function findRedundancy(ruleBase: RuleBase, contexts: readonly OutputAuditContext[]): CheckResult {
  const budget = new StepBudget(BASE_STEP_BUDGET + STEPS_PER_RULE * ruleBase.rules.length);
  const entriesByRule = ruleBase.rules.map(
    (): {
      context: OutputAuditContext;
      ruleRegions: RuleRegions;
      sameConsequentIndex?: BoxIndex<RuleBox>;
    }[] => [],
  );
  for (const context of contexts) {
    const indices = indexBoxesByConsequent(context);
    for (const ruleRegions of context.rules)
      entriesByRule[ruleRegions.rule].push({
        context,
        ruleRegions,
        sameConsequentIndex: indices.get(ruleRegions.consequentKey),
      });
  }

  function findRedundancyForRule(rule: number): Finding | undefined {
    const [{ context, ruleRegions, sameConsequentIndex }] = entriesByRule[rule];
    // The operators can differ by output, so a rule may fire for only some of its outputs.
    const firingRegions = entriesByRule[rule].map((entry) => entry.ruleRegions.firing);
    if (firingRegions.some(({ boxes }) => boxes.length === 0)) {
      const neverFires = firingRegions.every(({ boxes, exact }) => boxes.length === 0 && exact);
      return neverFires ? createNeverFiresFinding(ruleBase, rule) : undefined;
    }
    const overrulingByOutput = entriesByRule[rule].map((entry) =>
      entry.ruleRegions.firing.exact
        ? findOverrulingRules(entry.context, entry.ruleRegions, budget)
        : undefined,
    );
    if (overrulingByOutput.every((rules) => rules !== undefined)) {
      const overrulingRules = [...new Set(overrulingByOutput.flat())];
      const messageSuffix = `never counts: wherever it fires, it is overruled by the higher priority of ${formatRuleReferences(ruleBase, overrulingRules)}.`;
      return createRuleFinding(ruleBase, 'never-fires', [rule, ...overrulingRules], messageSuffix);
    }
    return sameConsequentIndex && findSubsumption(context, ruleRegions, sameConsequentIndex, budget);
  }

  const findings = ruleBase.rules
    .keys()
    .map(findRedundancyForRule)
    .filter((finding) => finding !== undefined)
    .take(MAX_FINDINGS + 1)
    .toArray();
  return {
    findings: findings.slice(0, MAX_FINDINGS),
    truncated: findings.length > MAX_FINDINGS || budget.exhausted,
  };
}
