// Implements "Make this a rule": converts an interpolated conclusion to a rule that the same observation
// matches.
import { CONJUNCTIONS } from '../../fuzzy/operators';
import type { Outline } from '../../fuzzy/trapezoid';
import { clamp } from '../../math';
import { createTermGeometries } from '../../fuzzy/term-geometry';
import type { Conclusion, FuzzifiedInput } from '../../inference/conclusion';
import type { Interpolation } from '../../inference/interpolation-trace';
import { InputError, type TextEdit } from '../../problem';
import {
  getMatchThreshold,
  getOutputSettings,
  type Condition,
  type Consequent,
  type Observation,
  type RuleBase,
} from '../../rule-base';
import { formatNumber, formatPercent, roundForSpan } from '../../text/numbers';
import { formatList } from '../../text/words';
import { printCondition } from '../print/rules';
import { calibrateRule, type RuleWithTerms } from './calibrate-rule';
import { parseEditableDocument, generateUniqueName } from './editable-document';
import { declareRule } from './rules';
import { isTermOrderUsed, createApproximateTerm, type NewTerm } from './terms';

/** The minimum membership degree at which an existing term is reused for the observation. */
const MIN_REUSE_DEGREE = 0.5;
/**
 * Fractions of the range: the default width of a new term's slopes, and the tolerance for treating values as
 * equal.
 */
const DEFAULT_MARGIN = 0.1;
const VALUE_TOLERANCE = 0.005;

const MAX_LISTED_SOURCES = 6;

type KnownInput = FuzzifiedInput & { outline: Outline };

function findBestTerm({ degrees }: FuzzifiedInput): { term: number; degree: number } {
  const degree = degrees.reduce((best, candidate) => Math.max(best, candidate), 0);
  return { term: degrees.indexOf(degree), degree };
}

class RuleBuilder {
  readonly newTerms: NewTerm[] = [];

  constructor(
    private readonly ruleBase: RuleBase,
    private readonly interpolation: Interpolation,
  ) {}

  private declareTerm(variable: number, trapezoid: Outline): number {
    const { terms, min, max } = this.ruleBase.variables[variable];
    const centre = roundForSpan((trapezoid[1] + trapezoid[2]) / 2, max - min);
    this.newTerms.push(createApproximateTerm(this.ruleBase, variable, centre, trapezoid));
    return terms.length;
  }

  /**
   * Returns a trapezoid whose core is the observation's core. In a gap its support spans only the gap, so
   * that it doesn't overlap the adjacent terms.
   */
  private createEnclosingTrapezoid({ variable, outline: [, low, high] }: KnownInput): Outline {
    const declaration = this.ruleBase.variables[variable];
    const { min, max } = declaration;
    const trapezoids = createTermGeometries(declaration, this.ruleBase.settings.cutoff).map(
      ({ trapezoid }) => trapezoid,
    );
    const isInGap = trapezoids.every(([start, , , end]) => end < low || start > high);
    const breakpoints = trapezoids.flatMap((trapezoid) =>
      isInGap ? trapezoid : [trapezoid[1], trapezoid[2]],
    );
    const margin = DEFAULT_MARGIN * (max - min);
    const roundAndClamp = (value: number): number => clamp(roundForSpan(value, max - min), min, max);
    const start =
      breakpoints.filter((breakpoint) => breakpoint < low).sort((a, b) => b - a)[0] ??
      roundAndClamp(low - margin);
    const end =
      breakpoints.filter((breakpoint) => breakpoint > high).sort((a, b) => a - b)[0] ??
      roundAndClamp(high + margin);
    const trimPrecision = (value: number): number => Number(formatNumber(value, 12));
    return [Math.min(trimPrecision(start), low), low, high, Math.max(trimPrecision(end), high)];
  }

  /**
   * Returns conditions that `input` satisfies. An existing term is reused if its degree is at least
   * `minDegree`.
   */
  createConditions(input: KnownInput, minDegree: number): Condition[] {
    const { variable } = input;
    const { term, degree } = findBestTerm(input);
    if (degree >= minDegree || this.ruleBase.variables[variable].scale !== 'numeric')
      return [{ kind: 'is', variable, term }];
    const trapezoid = this.createEnclosingTrapezoid(input);
    if (!isTermOrderUsed(this.ruleBase, variable))
      return [{ kind: 'is', variable, term: this.declareTerm(variable, trapezoid) }];
    return [
      { kind: 'compare', variable, comparison: '>=', value: trapezoid[0] },
      { kind: 'compare', variable, comparison: '<=', value: trapezoid[3] },
    ];
  }

  /**
   * Returns a consequent for `exactValue`. A term must be symmetric, so that its defuzzified value is
   * independent of the firing strength.
   */
  createConsequent(output: number, exactValue: number): Consequent {
    const declaration = this.ruleBase.variables[output];
    const { scale, min, max } = declaration;
    if (scale !== 'numeric') return { kind: 'term', output, term: exactValue };
    const span = max - min;
    const value = clamp(roundForSpan(exactValue, span), min, max);
    const isCentredOnValue = (a: number, b: number): boolean =>
      Math.abs((a + b) / 2 - value) <= VALUE_TOLERANCE * span;
    const term = createTermGeometries(declaration, this.ruleBase.settings.cutoff).findIndex(
      ({ trapezoid: [a, b, c, d], isFitted }) =>
        !isFitted && isCentredOnValue(a, d) && isCentredOnValue(b, c),
    );
    if (term >= 0) return { kind: 'term', output, term };
    const [start, , , end] = this.interpolation.transformation?.intermediate ?? [value, value, value, value];
    const halfWidth = Math.min(roundForSpan((end - start) / 2, span), value - min, max - value);
    if (halfWidth < VALUE_TOLERANCE * span)
      return { kind: 'formula', output, formula: { constant: value, parts: [] } };
    const trapezoid: Outline = [
      roundForSpan(value - halfWidth, span, 6),
      value,
      value,
      roundForSpan(value + halfWidth, span, 6),
    ];
    return { kind: 'term', output, term: this.declareTerm(output, trapezoid) };
  }
}

/**
 * Returns the new rule's `because` text. Unnamed rules are identified by condition, since line numbers will
 * change.
 */
function describeSources(
  ruleBase: RuleBase,
  { chosen }: Interpolation,
  firedRules: readonly number[],
): string {
  const describeRule = (rule: number): string => {
    const { name, condition } = ruleBase.rules[rule];
    return name ?? `“if ${printCondition(ruleBase, condition)}”`;
  };
  const weightsByRule = new Map<number, number>();
  for (const { rule, share } of chosen)
    if (share > 0) weightsByRule.set(rule, (weightsByRule.get(rule) ?? 0) + share);
  const sources = [...weightsByRule]
    .sort((a, b) => b[1] - a[1])
    .map(([rule, share]) => `${describeRule(rule)} (${formatPercent(share)})`);
  const suffix =
    firedRules.length > 0
      ? `, with a weak match of ${formatList(firedRules.map(describeRule), 'and', MAX_LISTED_SOURCES)}`
      : '';
  return `Interpolated from ${formatList(sources, 'and', MAX_LISTED_SOURCES)}${suffix}`;
}

/** Returns the reason why no new rule could match the observation, or undefined if one can. */
function findRejectionReason(
  ruleBase: RuleBase,
  { status, notes, output, trace }: Conclusion,
): string | undefined {
  const formatInputNames = (inputs: FuzzifiedInput[]): string =>
    formatList(inputs.map(({ variable }) => ruleBase.variables[variable].name));
  const inputs = trace?.readings ?? [];
  const clampedInputs = inputs.filter(({ clamped }) => clamped);
  const unknownInputs = inputs.filter(({ outline }) => !outline);
  if (status === 'incomplete' && unknownInputs.length > 0)
    return `Give a value for ${formatInputNames(unknownInputs)} first.`;
  if (clampedInputs.length > 0)
    return `No rule can cover a value outside its range. Widen the range of ${formatInputNames(clampedInputs)} first.`;
  if (status === 'incomplete' || notes.some(({ code }) => code === 'rests-on'))
    return 'This rests on an earlier conclusion. Make that one a rule first.';
  if (getOutputSettings(ruleBase, output).threshold >= 1)
    return 'No rule can fire while the threshold is 1. Lower it first.';
  return undefined;
}

/**
 * Returns the degree that an existing term needs to be reused. It is 1 if the settings need the rule to fire
 * fully.
 */
function getMinReuseDegree(ruleBase: RuleBase, output: number, inputs: readonly FuzzifiedInput[]): number {
  const { and, threshold, defuzzifier, interpolation } = getOutputSettings(ruleBase, output);
  // Below `match`, the new rule would itself be a weak match.
  const minDegree = Math.max(
    MIN_REUSE_DEGREE,
    interpolation === 'continuous' ? getMatchThreshold(ruleBase, output) : 0,
  );
  const degrees = inputs.map((input) => findBestTerm(input).degree).filter((degree) => degree >= minDegree);
  const strength = degrees.reduce((accumulated, degree) => CONJUNCTIONS[and](accumulated, degree), 1);
  return strength > threshold && !['som', 'lom', 'sum'].includes(defuzzifier) ? minDegree : 1;
}

/**
 * Returns edits that add a rule, and any terms it needs, for `conclusion`, which is interpolated for
 * `observation` and must include its trace.
 */
export function addRuleFromConclusion(
  text: string,
  observation: Observation,
  conclusion: Conclusion,
): TextEdit[] {
  const document = parseEditableDocument(text);
  const { ruleBase } = document;
  const { output, value, trace } = conclusion;
  const interpolation = trace?.interpolation;
  if (!interpolation || value === null)
    throw new InputError('Only an interpolated conclusion can be made a rule.');
  const rejectionReason = findRejectionReason(ruleBase, conclusion);
  if (rejectionReason) throw new InputError(rejectionReason);

  const antecedentVariables = new Set(interpolation.inputs.map(({ variable }) => variable));
  const inputs = trace.readings.filter(
    (input): input is KnownInput => !!input.outline && antecedentVariables.has(input.variable),
  );
  const minDegree = getMinReuseDegree(ruleBase, output, inputs);
  const firedRules = trace.firing.flatMap(({ rule, counts }) => (counts ? [rule] : []));
  const commonFields = {
    name: generateUniqueName(ruleBase.rules, (suffix) => `filled${suffix}`),
    weight: 1,
    // Active rules all have one priority, and would override a rule with a lower one.
    priority: firedRules.length > 0 ? ruleBase.rules[firedRules[0]].priority : 0,
    because: describeSources(ruleBase, interpolation, firedRules),
  };
  const createRule = (consequentValue: number): RuleWithTerms => {
    const builder = new RuleBuilder(ruleBase, interpolation);
    const operands = inputs.flatMap((input) => builder.createConditions(input, minDegree));
    const consequents = [builder.createConsequent(output, consequentValue)];
    return {
      rule: { ...commonFields, condition: { kind: 'and', operands }, consequents },
      newTerms: builder.newTerms,
    };
  };
  const { rule, newTerms } =
    firedRules.length > 0
      ? calibrateRule(ruleBase, observation, output, value, createRule)
      : createRule(value);
  return declareRule(document, rule, newTerms);
}
