// Suggests a rule that covers a gap, reusing existing terms where they fit.
import { clampTrapezoid, mapTrapezoid, type Outline } from '../fuzzy/trapezoid';
import type { Conclusion } from '../inference/conclusion';
import { isTermOrderUsed, createApproximateTerm, type NewTerm } from '../language/edits/terms';
import { joinConditions, type Condition, type Consequent, type Rule, type RuleBase } from '../rule-base';
import { roundForSpan } from '../text/numbers';
import { formatRuleReferences } from '../text/rule-references';
import { findWitness, pickObservation, satisfiesOutputConstraints } from './witnesses';
import { getKnownDomain, pickValue } from '../regions/domain';
import { roundToFewestDigits } from '../math';
import type { Box, BoxConstraint } from '../regions/box';
import { getTermBreakpoints } from '../regions/proposition-values';
import { containsValue, decodeEdge, createPointInterval, type ValueSet } from '../regions/value-set';
import type { OutputAuditContext } from './audit-context';
import { getInterpolatedRules } from './messages';

export interface SuggestedRule {
  rule: Rule;
  /** Terms to append to their variables. `rule` refers to them by the indices that they will then have. */
  newTerms: NewTerm[];
}

/** The `conditions` on one variable, and the `values` at which they hold fully. */
interface ConstraintConditions extends BoxConstraint {
  conditions: Condition[];
}

/**
 * Returns a condition that matches the labels in `values`: a negation if it excludes only one of four or
 * more, otherwise a disjunction.
 */
function createLabelCondition(ruleBase: RuleBase, { variable, values }: BoxConstraint): Condition {
  const labels = [...ruleBase.variables[variable].terms.keys()];
  const createIsCondition = (term: number): Condition => ({ kind: 'is', variable, term });
  const [includedLabels, excludedLabels] = [true, false].map((isIncluded) =>
    labels.filter((label) => containsValue(values, label) === isIncluded),
  );
  return includedLabels.length > 2 && excludedLabels.length === 1
    ? { kind: 'not', operand: createIsCondition(excludedLabels[0]) }
    : joinConditions('or', includedLabels.map(createIsCondition));
}

/** Returns a comparison for each bound of the interval that lies inside the variable's range. */
function createComparisons(
  ruleBase: RuleBase,
  { variable, values: [start, end] }: BoxConstraint,
): Condition[] {
  const [domainStart, domainEnd] = getKnownDomain(ruleBase.variables[variable]);
  const [low, high] = [start, end].map((edge) => decodeEdge(edge, ruleBase.variables[variable].terms));
  const conditions: Condition[] = [];
  if (start > domainStart)
    conditions.push({ kind: 'compare', variable, comparison: low.isAbove ? '>' : '>=', value: low.value });
  if (end < domainEnd)
    conditions.push({ kind: 'compare', variable, comparison: high.isAbove ? '<=' : '<', value: high.value });
  return conditions;
}

class SuggestionBuilder {
  readonly newTerms: NewTerm[] = [];

  constructor(private readonly context: OutputAuditContext) {}

  /**
   * Expresses `constraint` as conditions. For a numeric input, prefers an existing term, then a new term,
   * then comparisons.
   */
  createConditions(constraint: BoxConstraint): ConstraintConditions {
    const { ruleBase, regionBuilder } = this.context;
    const { variable, values } = constraint;
    const input = ruleBase.variables[variable];
    if (input.scale !== 'numeric')
      return { ...constraint, conditions: [createLabelCondition(ruleBase, constraint)] };
    const createTermConstraint = (term: number, coreValues: ValueSet): ConstraintConditions => ({
      variable,
      values: coreValues,
      conditions: [{ kind: 'is', variable, term }],
    });

    const midpoint = pickValue(input, values) ?? input.min;
    const peaks = regionBuilder.termGeometries[variable]
      .map(({ trapezoid: [, b, c] }, term) => ({
        term,
        peak: (b + c) / 2,
        isCoreContained: containsValue(values, b) && containsValue(values, c),
      }))
      .filter(({ isCoreContained }) => isCoreContained)
      .sort((a, b) => Math.abs(a.peak - midpoint) - Math.abs(b.peak - midpoint));
    if (peaks.length > 0) return createTermConstraint(peaks[0].term, createPointInterval(peaks[0].peak));

    // A new term with sloped sides would overlap an adjacent term that has a crisp boundary.
    const [low, high] = values.map((edge) => decodeEdge(edge, input.terms));
    if (low.isAbove || !high.isAbove || !this.canAddTerm(variable))
      return { ...constraint, conditions: createComparisons(ruleBase, constraint) };
    const breakpoints = getTermBreakpoints(input, input.terms);
    const [supportStart, supportEnd] = [
      breakpoints.findLast((x) => x < low.value),
      breakpoints.find((x) => x > high.value),
    ];
    return createTermConstraint(
      this.addTerm(variable, midpoint, [
        supportStart ?? input.min,
        low.value,
        high.value,
        supportEnd ?? input.max,
      ]),
      values,
    );
  }

  /**
   * Returns a consequent for the concluded `value`: a label, a constant, the best-matching term or a new
   * triangular term.
   */
  createConsequent({ output, value }: Conclusion): Consequent {
    const { scale, min, max } = this.context.ruleBase.variables[output];
    if (scale !== 'numeric') return { kind: 'term', output, term: value ?? 0 };
    const terms = this.context.regionBuilder.termGeometries[output];
    const targetValue = roundForSpan(value ?? (min + max) / 2, max - min, 2);
    if (
      this.context
        .getOutputContext(output)
        .rules.some(({ consequent }) => consequent.kind === 'formula' || terms[consequent.term].isNumber)
    ) {
      return { kind: 'formula', output, formula: { constant: targetValue, parts: [] } };
    }
    const rankedTerms = terms
      .map((term, termIndex) => ({
        term: termIndex,
        degree: term.computeDegree(value ?? targetValue),
        distance: Math.abs(term.representativeValue - targetValue),
      }))
      .sort((a, b) => b.degree - a.degree || a.distance - b.distance);
    if (rankedTerms[0].degree >= 0.5 || !this.canAddTerm(output))
      return { kind: 'term', output, term: rankedTerms[0].term };
    const halfWidth = roundForSpan((max - min) / (2 * terms.length + 2), max - min, 2);
    const trapezoid = clampTrapezoid(
      [targetValue - halfWidth, targetValue, targetValue, targetValue + halfWidth],
      min,
      max,
    );
    return { kind: 'term', output, term: this.addTerm(output, targetValue, trapezoid) };
  }

  /**
   * False if `variable` has no terms, or if a new term would change the meaning of "at least" or "at most" in
   * other rules.
   */
  private canAddTerm(variable: number): boolean {
    const { ruleBase } = this.context;
    return ruleBase.variables[variable].terms.length > 0 && !isTermOrderUsed(ruleBase, variable);
  }

  /** Appends a term to `newTerms` and returns its future index. */
  private addTerm(variable: number, midpoint: number, trapezoid: Outline): number {
    const { terms, min, max } = this.context.ruleBase.variables[variable];
    const roundedTrapezoid = mapTrapezoid(trapezoid, (x) => Number(x.toPrecision(12)));
    this.newTerms.push(
      createApproximateTerm(
        this.context.ruleBase,
        variable,
        roundToFewestDigits(midpoint, (max - min) / 1000),
        roundedTrapezoid,
      ),
    );
    return terms.length;
  }
}

/**
 * Returns a rule within `region` whose consequent for each output in `contexts` is the value currently
 * interpolated there.
 */
export function suggestRule(contexts: readonly OutputAuditContext[], region: Box): SuggestedRule {
  const [context] = contexts;
  const builder = new SuggestionBuilder(context);
  const constraints = region.map((constraint) => builder.createConditions(constraint));
  const observation =
    findWitness(context, constraints, (candidate) =>
      satisfiesOutputConstraints(context, region, candidate),
    ) ?? pickObservation(context.ruleBase, constraints);
  const conclusions = contexts.map((outputContext) => outputContext.concludeWithTrace(observation));
  const undecidedConclusion = conclusions.find(({ value }) => value === null);
  const sourceRules = getInterpolatedRules(conclusions[0]);
  // Unnamed rules are cited by line number, which later edits would invalidate.
  const allRulesNamed = sourceRules.every((rule) => context.ruleBase.rules[rule].name !== undefined);
  const because = undecidedConclusion
    ? `Draft: the rules give no answer here, so choose what ${context.ruleBase.variables[undecidedConclusion.output].name} should be`
    : `Draft: interpolated from ${allRulesNamed ? formatRuleReferences(context.ruleBase, sourceRules) : 'the closest rules'}`;
  const rule = {
    condition: joinConditions(
      'and',
      constraints.flatMap(({ conditions }) => conditions),
    ),
    consequents: conclusions.map((conclusion) => builder.createConsequent(conclusion)),
    weight: 1,
    priority: 0,
    because,
  };
  return { rule, newTerms: builder.newTerms };
}
