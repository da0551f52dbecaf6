// Decides whether two rules have conflicting consequents, and finds an observation at which both hold fully.
import { areFarApart } from '../fuzzy/far-apart';
import { createPointTrapezoid, computeRepresentativeValue } from '../fuzzy/trapezoid';
import type { FiredRule } from '../inference/fired-rule';
import type { Formula, Observation, RuleBase } from '../rule-base';
import { findWitness } from './witnesses';
import { extendBoxWithUnknown, getKnownDomain, pickValue } from '../regions/domain';
import { getConstraintValues, type Box } from '../regions/box';
import { findUncoveredSubBox } from '../regions/uncovered';
import { createPointInterval } from '../regions/value-set';
import type { RuleRegions, OutputAuditContext } from './audit-context';
import type { StepBudget } from '../step-budget';

/**
 * The degree that counts as holding fully in a chained rule. An upstream output is a centroid, which is
 * seldom exactly at a term's peak.
 */
const MIN_CHAINED_DEGREE = 0.5;
/** Maximum rounding difference between two equal formulas, as a fraction of the output's range. */
const ROUNDING_TOLERANCE = 1e-9;

export type RulePair = readonly [RuleRegions, RuleRegions];

export interface ConfirmedConflict {
  context: OutputAuditContext;
  pair: RulePair;
  observation: Observation;
  /** The consequent value of each rule in `pair` at `observation`. */
  consequentValues: number[];
}

/**
 * True if both rules have the same canonical antecedent and weight. Such rules conflict whenever their
 * consequents differ, however slightly.
 */
function haveEqualAntecedentAndWeight(context: OutputAuditContext, [a, b]: RulePair): boolean {
  const { rules } = context.ruleBase;
  return (
    rules[a.rule].weight === rules[b.rule].weight &&
    context.getCanonicalAntecedent(a.rule) === context.getCanonicalAntecedent(b.rule)
  );
}

/**
 * True if the consequents of `pair` conflict. Non-constant formulas can only be compared at an observation,
 * so they are assumed to conflict if `consequentValues` is omitted.
 */
export function haveConflictingConsequents(
  context: OutputAuditContext,
  pair: RulePair,
  consequentValues?: readonly number[],
): boolean {
  if (pair[0].consequentKey === pair[1].consequentKey) return false;
  const [a, b] = pair.map(({ consequent }) => consequent);
  const negatedCount = [a, b].filter((consequent) => consequent.kind === 'term' && consequent.negated).length;
  if (negatedCount > 0)
    return negatedCount === 1 && a.kind === 'term' && b.kind === 'term' && a.term === b.term;
  const output = context.ruleBase.variables[context.output];
  if (output.scale !== 'numeric') return true;
  const trapezoids = [a, b].map((consequent, pairIndex) => {
    if (consequent.kind === 'term')
      return context.regionBuilder.termGeometries[context.output][consequent.term].trapezoid;
    const value =
      consequent.formula.parts.length === 0 ? consequent.formula.constant : consequentValues?.[pairIndex];
    return value === undefined ? undefined : createPointTrapezoid(value);
  });
  const [first, second] = trapezoids;
  const span = output.max - output.min;
  if (!first || !second || areFarApart(first, second, span)) return true;
  return (
    Math.abs(computeRepresentativeValue(first) - computeRepresentativeValue(second)) >
      ROUNDING_TOLERANCE * span && haveEqualAntecedentAndWeight(context, pair)
  );
}

/**
 * Returns `box` and, if a consequent is a non-constant formula, the two corners of `box` at which the
 * consequents differ most.
 */
function getCandidateBoxes({ variables }: RuleBase, pair: RulePair, box: Box): Box[] {
  const coefficientDifferences = new Map<number, number>();
  pair.forEach(({ consequent }, pairIndex) => {
    const addends: Formula['parts'] = consequent.kind === 'formula' ? consequent.formula.parts : [];
    for (const { variable, factor } of addends)
      coefficientDifferences.set(
        variable,
        (coefficientDifferences.get(variable) ?? 0) + (pairIndex === 0 ? factor : -factor),
      );
  });
  const getCornerBox = (sign: number): Box =>
    [
      ...box.filter(({ variable }) => !coefficientDifferences.has(variable)),
      ...[...coefficientDifferences].map(([variable, coefficientDifference]) => {
        const values = getConstraintValues(box, variable) ?? getKnownDomain(variables[variable]);
        const value = pickValue(variables[variable], values, Number(sign * coefficientDifference > 0));
        return { variable, values: value === null ? values : createPointInterval(value) };
      }),
    ].sort((a, b) => a.variable - b.variable);
  return coefficientDifferences.size > 0 ? [box, getCornerBox(1), getCornerBox(-1)] : [box];
}

/**
 * Searches `intersection` for an observation at which no higher-priority rule fires and inference confirms
 * that `pair` conflicts. Returns `undefined` if none is found within `budget`.
 */
export function confirmConflict(
  context: OutputAuditContext,
  pair: RulePair,
  intersection: Box,
  budget: StepBudget,
): ConfirmedConflict | undefined {
  const { ruleBase } = context;
  const [{ priority }] = pair;
  const higherPriorityBoxes = context.firingIndex
    .findIntersecting(intersection, { excludedTag: String(priority), budget })
    .flatMap(({ ruleRegions, box }) => (ruleRegions.priority > priority ? [box] : []));
  const uncoveredBox =
    findUncoveredSubBox(ruleBase.variables, higherPriorityBoxes, intersection, budget) ??
    findUncoveredSubBox(
      ruleBase.variables,
      higherPriorityBoxes,
      extendBoxWithUnknown(ruleBase.variables, intersection, higherPriorityBoxes),
      budget,
    );
  let consequentValues: number[] = [];
  function isWitness(observation: Observation): boolean {
    if (!budget.spend(ruleBase.rules.length)) return false;
    const isPairRuleActive = ({ rule, strength, counts }: FiredRule): boolean =>
      counts &&
      pair.some((ruleRegions) => ruleRegions.rule === rule) &&
      (!context.chained || strength >= MIN_CHAINED_DEGREE * ruleBase.rules[rule].weight);
    const firedRules = context
      .getFiredRules(observation)
      .filter(isPairRuleActive)
      .sort((a, b) => a.rule - b.rule);
    consequentValues = firedRules.map(({ place }) => place);
    return firedRules.length === 2 && haveConflictingConsequents(context, pair, consequentValues);
  }
  for (const box of uncoveredBox ? getCandidateBoxes(ruleBase, pair, uncoveredBox) : []) {
    const observation = findWitness(context, box, isWitness);
    if (observation) return { context, pair, observation, consequentValues };
  }
  return undefined;
}
