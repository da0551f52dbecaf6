import type { Conjunction } from '../../fuzzy/operators';
import { TOLERANCE } from '../../math';
import { getExactTrapezoid } from '../../fuzzy/shapes';
import { collectPropositions } from '../../rule-base';
import { PackedLists } from '../../collections/packed-lists';
import { PrefixTree } from '../../collections/prefix-tree';
import type { OutputRules } from '../output-rules';
import type { VariableValue } from '../variable-values';
import {
  ConditionEvaluator,
  collectRequiredLiterals,
  collectLiterals,
  evaluateWithMinMax,
  isConjunctionOfLiterals,
  type CompiledCondition,
} from './condition-evaluator';

const MAX_INSERTION_SORT_LENGTH = 24;

/** Determines which of an output's rules fire. An entry index is an index into `OutputRules.entries`. */
export class FiringEvaluator {
  /** Set by `fireRules`, in file order: the entries that fired, and the subset with the highest priority. */
  firedEntries: number[] = [];
  activeEntries: number[] = [];
  /** The entries whose strength is above 0 but not above the threshold. */
  belowThresholdEntries: number[] = [];
  /** By entry index. Valid only for `firedEntries` and `belowThresholdEntries`. */
  readonly strengths: Float64Array;

  readonly conditionEvaluator: ConditionEvaluator;
  private readonly expressions: CompiledCondition[];
  private readonly weights: Float64Array;
  private readonly priorities: number[] | undefined;
  private readonly tree: PrefixTree;
  private readonly requiredLiterals: PackedLists;
  /**
   * By entry index: 1 if the degree is the minimum of the required literals' degrees, which is the common
   * case.
   */
  private readonly isMinConjunction: Uint8Array;
  private readonly literalsByVariable: number[][];
  /**
   * For each literal, the lower and upper bound outside which its degree is 0. The bounds alone resolve most
   * literals.
   */
  private readonly supportBounds: Float64Array;
  private readonly literalDegrees: Float64Array;
  private readonly lastValues: (VariableValue | undefined)[];
  private readonly matchBuffer: Int32Array;
  private readonly firingThreshold: number;
  private matchCount = 0;

  constructor(private readonly outputRules: OutputRules) {
    const { ruleBase, entries, termTable, settings } = outputRules;
    const entryRules = entries.map(({ rule }) => ruleBase.rules[rule]);
    this.conditionEvaluator = new ConditionEvaluator(termTable, settings);
    this.expressions = entryRules.map(({ condition }) => this.conditionEvaluator.compile(condition));
    this.weights = Float64Array.from(entryRules, ({ weight }) => weight);
    const priorities = entryRules.map(({ priority }) => priority);
    this.priorities = priorities.some((priority) => priority !== priorities[0]) ? priorities : undefined;

    const { literals } = this.conditionEvaluator;
    const compareByVariable = (a: number, b: number): number =>
      literals[a].variable - literals[b].variable || a - b;
    const requiredLiterals = this.expressions.map((expression) =>
      collectRequiredLiterals(expression).sort(compareByVariable),
    );
    this.tree = new PrefixTree(requiredLiterals);
    this.requiredLiterals = new PackedLists(requiredLiterals);
    this.isMinConjunction = Uint8Array.from(this.expressions, (expression) =>
      Number(settings.and === 'min' && isConjunctionOfLiterals(expression)),
    );
    this.literalsByVariable = ruleBase.variables.map(() => []);
    literals.forEach(({ variable }, literalIndex) => this.literalsByVariable[variable].push(literalIndex));
    this.supportBounds = Float64Array.from(
      literals.flatMap(({ terms, negated }) => {
        const trapezoid = terms?.length === 1 && !negated ? getExactTrapezoid(terms[0].shape) : undefined;
        return trapezoid ? [trapezoid[0], trapezoid[3]] : [-Infinity, Infinity];
      }),
    );
    this.literalDegrees = new Float64Array(literals.length);
    this.lastValues = ruleBase.variables.map(() => undefined);
    this.strengths = new Float64Array(entries.length);
    this.matchBuffer = new Int32Array(entries.length);
    this.firingThreshold = settings.threshold > 0 ? settings.threshold + TOLERANCE : 0;
  }

  /**
   * Computes the strengths for `values` and updates the entry lists, skipping the rule at
   * `excludedRuleIndex`.
   */
  fireRules(values: readonly VariableValue[], excludedRuleIndex: number | undefined): void {
    this.updateLiteralDegrees(values);
    this.selectEntries(excludedRuleIndex);
  }

  /** As `fireRules`, with the degree of each literal given. */
  fireWithDegrees(literalDegrees: Float64Array, excludedRuleIndex: number | undefined): void {
    this.literalDegrees.set(literalDegrees);
    this.lastValues.fill(undefined);
    this.selectEntries(excludedRuleIndex);
  }

  /**
   * Returns the highest degree of any rule in the last firing, with `min` for `and` and before its `with` weight, or
   * `limit` if that is reached.
   */
  findMaxDegree(limit: number, excludedRuleIndex: number | undefined): number {
    let maxDegree = 0;
    for (let index = 0; index < this.matchCount && maxDegree < limit; index++) {
      const entryIndex = this.matchBuffer[index];
      if (this.outputRules.entries[entryIndex].rule === excludedRuleIndex) continue;
      const degree =
        this.isMinConjunction[entryIndex] === 1
          ? this.requiredLiterals.findMinValue(entryIndex, this.literalDegrees)
          : this.conditionEvaluator.evaluate(this.expressions[entryIndex], this.literalDegrees, 'min');
      maxDegree = Math.max(maxDegree, degree);
    }
    return Math.min(limit, maxDegree);
  }

  /** Returns the highest value of any rule's condition over `closeness`, by literal, with min, max and no hedges. */
  findMaxCloseness(closeness: Float64Array, excludedRuleIndex: number | undefined): number {
    this.matchCount = this.tree.findMatches(closeness, this.matchBuffer);
    let maxCloseness = 0;
    for (let index = 0; index < this.matchCount; index++) {
      const entryIndex = this.matchBuffer[index];
      if (this.outputRules.entries[entryIndex].rule !== excludedRuleIndex)
        maxCloseness = Math.max(maxCloseness, evaluateWithMinMax(this.expressions[entryIndex], closeness));
    }
    return maxCloseness;
  }

  private selectEntries(excludedRuleIndex: number | undefined): void {
    const { matchBuffer, strengths, priorities } = this;
    const matchCount = (this.matchCount = this.tree.findMatches(this.literalDegrees, matchBuffer));
    sortPrefix(matchBuffer, matchCount);
    const firedEntries: number[] = [];
    if (this.belowThresholdEntries.length > 0) this.belowThresholdEntries = [];
    for (let index = 0; index < matchCount; index++) {
      const entryIndex = matchBuffer[index];
      if (excludedRuleIndex !== undefined && this.outputRules.entries[entryIndex].rule === excludedRuleIndex)
        continue;
      const strength = (strengths[entryIndex] = this.computeStrength(entryIndex));
      if (strength > this.firingThreshold) firedEntries.push(entryIndex);
      else if (strength > 0) this.belowThresholdEntries.push(entryIndex);
    }
    this.firedEntries = this.activeEntries = firedEntries;
    if (priorities) {
      const maxPriority = firedEntries.reduce(
        (max, entryIndex) => Math.max(max, priorities[entryIndex]),
        -Infinity,
      );
      this.activeEntries = firedEntries.filter((entryIndex) => priorities[entryIndex] === maxPriority);
    }
  }

  /**
   * Returns the entry's weighted degree for the last `fireRules` call. `and` overrides the configured t-norm.
   */
  computeStrength(entryIndex: number, and?: Conjunction): number {
    const degree =
      this.isMinConjunction[entryIndex] === 1 && and === undefined
        ? this.requiredLiterals.findMinValue(entryIndex, this.literalDegrees)
        : this.conditionEvaluator.evaluate(this.expressions[entryIndex], this.literalDegrees, and);
    return this.weights[entryIndex] * degree;
  }

  computeLogStrength(entryIndex: number, values: readonly VariableValue[]): number {
    const logDegree = this.conditionEvaluator.evaluateLogDegree(
      this.expressions[entryIndex],
      this.literalDegrees,
      values,
    );
    return Math.log(this.weights[entryIndex]) + logDegree;
  }

  /**
   * Returns each proposition's degree before negation, from left to right; `null` where its input is unknown.
   */
  getPropositionDegrees(entryIndex: number, values: readonly VariableValue[]): (number | null)[] {
    return collectLiterals(this.expressions[entryIndex]).map((literalIndex) => {
      const { variable, negated, terms, interval } = this.conditionEvaluator.literals[literalIndex];
      if (values[variable] === null && (terms || interval)) return null;
      return negated ? 1 - this.literalDegrees[literalIndex] : this.literalDegrees[literalIndex];
    });
  }

  /**
   * Returns the subset of `variables` tested by an entry that satisfies `isRelevant` and that would fire, or
   * fire more strongly, if all literals on `variables` had degree 1.
   */
  findInfluentialVariables(
    variables: readonly number[],
    isRelevant: (entryIndex: number) => boolean,
  ): number[] {
    const { ruleBase, entries } = this.outputRules;
    const upperBoundDegrees = this.literalDegrees.slice();
    for (const literalIndex of variables.flatMap((variable) => this.literalsByVariable[variable])) {
      const { terms, interval } = this.conditionEvaluator.literals[literalIndex];
      if (terms || interval) upperBoundDegrees[literalIndex] = 1;
    }
    const influentialVariables = new Set<number>();
    for (const entryIndex of this.matchBuffer.subarray(
      0,
      this.tree.findMatches(upperBoundDegrees, this.matchBuffer),
    )) {
      const maxStrength =
        this.weights[entryIndex] *
        this.conditionEvaluator.evaluate(this.expressions[entryIndex], upperBoundDegrees);
      const currentStrength = this.computeStrength(entryIndex);
      if (
        maxStrength <=
          (currentStrength > this.firingThreshold ? currentStrength + TOLERANCE : this.firingThreshold) ||
        !isRelevant(entryIndex)
      )
        continue;
      for (const { variable } of collectPropositions(ruleBase.rules[entries[entryIndex].rule].condition)) {
        if (variables.includes(variable)) influentialVariables.add(variable);
      }
      if (influentialVariables.size === variables.length) break;
    }
    return variables.filter((variable) => influentialVariables.has(variable));
  }

  private updateLiteralDegrees(values: readonly VariableValue[]): void {
    const { conditionEvaluator, literalDegrees, lastValues, supportBounds } = this;
    for (const variable of this.outputRules.antecedentVariables) {
      const value = values[variable];
      // Skip unchanged values: a map or a slider changes one input at a time.
      if (value === lastValues[variable]) continue;
      lastValues[variable] = value;
      const literals = this.literalsByVariable[variable];
      // Comparisons with NaN are false, so fuzzy and unknown values bypass the bounds check.
      const x = typeof value === 'number' ? value : NaN;
      for (let index = 0; index < literals.length; index++) {
        const literalIndex = literals[index];
        const isOutside = x < supportBounds[2 * literalIndex] || x > supportBounds[2 * literalIndex + 1];
        literalDegrees[literalIndex] = isOutside
          ? 0
          : conditionEvaluator.computeLiteralDegree(conditionEvaluator.literals[literalIndex], value);
      }
    }
  }
}

/**
 * Sorts the first `count` items of `list` in place. Few rules usually fire, and the built-in sort would then
 * cost more than matching, so short lists use insertion sort.
 */
function sortPrefix(list: Int32Array, count: number): void {
  if (count > MAX_INSERTION_SORT_LENGTH) return void list.subarray(0, count).sort();
  for (let nextIndex = 1; nextIndex < count; nextIndex++) {
    const item = list[nextIndex];
    let index = nextIndex;
    for (; index > 0 && list[index - 1] > item; index--) list[index] = list[index - 1];
    list[index] = item;
  }
}
