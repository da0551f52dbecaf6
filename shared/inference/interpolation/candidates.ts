// The conjunctive rules that are eligible for interpolation at the current observation. Each query stops at
// the first candidate that decides it, so the full list is never built.

import { createPointTrapezoid, type Outline } from '../../fuzzy/trapezoid';
import { TOLERANCE } from '../../math';
import type { TermGeometry } from '../../fuzzy/term-geometry';
import {
  getConditionsKey,
  getConsequentKey,
  isNonConstantFormula,
  type AtomicCondition,
  type ConjunctiveRules,
} from '../../decision-table/conjunctive-rules';
import { evaluateFormula } from '../formula';
import type { OutputRules } from '../output-rules';
import type { VariableValue } from '../variable-values';
import { computeConditionDegree, groupConditionsByColumn } from './conditions';

export interface CandidateOptions {
  /** If true, a rule with a condition of infinite cost is not a candidate. */
  enforcesHardConditions: boolean;
  /** Returns the number that stands for a consequent with the shape `trapezoid`, and `term` if it is one. */
  defuzzifyConsequent(trapezoid: Outline, term?: TermGeometry): number;
}

function groupByKey(items: Iterable<number>, getKey: (item: number) => string): number[][] {
  return Map.groupBy(items, getKey).values().toArray();
}

export class CandidateRules {
  readonly hasFormulas: boolean;
  private excludedRuleIndex: number | undefined;
  /** True if every rule is a candidate, which is the case in most rule bases. */
  private includesAllRules = false;
  private readonly conditionsByColumn: AtomicCondition[][];
  private readonly hasHardConditions: boolean;
  /** By conjunctive rule index. `undefined` if any consequent is a formula. */
  private readonly consequentValues: Float64Array | undefined;
  private readonly consequentGroups: number[][];
  /** By condition id: the indices of the conjunctive rules that contain the condition. */
  private readonly rulesByCondition: number[][];
  private readonly ruleCountByColumn: number[];
  /**
   * Maps each outranked conjunctive rule to all rules with identical conditions, in descending order of rank.
   */
  private readonly competingRules = new Map<number, number[]>();

  /** `costs` is indexed by condition id, and the caller updates it in place. */
  constructor(
    private readonly outputRules: OutputRules,
    private readonly conjunctiveRules: ConjunctiveRules,
    private readonly costs: Float64Array,
    private readonly options: CandidateOptions,
  ) {
    this.conditionsByColumn = groupConditionsByColumn(conjunctiveRules);
    this.hasFormulas = conjunctiveRules.rules.some(({ consequent }) => isNonConstantFormula(consequent));
    this.hasHardConditions =
      options.enforcesHardConditions && conjunctiveRules.conditions.some(({ isHard }) => isHard);
    this.consequentValues = this.hasFormulas
      ? undefined
      : Float64Array.from(conjunctiveRules.rules, (_, conjunctiveIndex) =>
          this.computeConsequentValue(conjunctiveIndex, []),
        );
    this.consequentGroups = groupByKey(conjunctiveRules.rules.keys(), (conjunctiveIndex) =>
      getConsequentKey(conjunctiveRules.rules[conjunctiveIndex].consequent),
    );
    if (!this.hasFormulas)
      this.consequentGroups.sort(
        ([a], [b]) => this.getConsequentValue(a, []) - this.getConsequentValue(b, []),
      );
    this.rulesByCondition = conjunctiveRules.conditions.map(() => []);
    conjunctiveRules.rules.forEach(({ conditions }, conjunctiveIndex) =>
      conditions.forEach(({ id }) => this.rulesByCondition[id].push(conjunctiveIndex)),
    );
    this.ruleCountByColumn = this.conditionsByColumn.map((columnConditions) =>
      columnConditions.reduce((sum, { id }) => sum + this.rulesByCondition[id].length, 0),
    );

    if (conjunctiveRules.rules.every((_, conjunctiveIndex) => this.compareRanks(0, conjunctiveIndex) === 0))
      return;
    for (const group of groupByKey(conjunctiveRules.rules.keys(), (conjunctiveIndex) =>
      getConditionsKey(conjunctiveRules.rules[conjunctiveIndex].conditions),
    )) {
      group.sort((a, b) => this.compareRanks(b, a));
      for (const conjunctiveIndex of group)
        if (this.compareRanks(group[0], conjunctiveIndex) > 0)
          this.competingRules.set(conjunctiveIndex, group);
    }
  }

  /** Must be called for each observation. `excludedRuleIndex` is a rule to exclude, or `undefined`. */
  reset(excludedRuleIndex: number | undefined): void {
    this.excludedRuleIndex = excludedRuleIndex;
    this.includesAllRules =
      excludedRuleIndex === undefined && !this.hasHardConditions && this.competingRules.size === 0;
  }

  /** True if the rule is applicable, and no applicable rule with identical conditions outranks it. */
  includes(conjunctiveIndex: number): boolean {
    if (this.includesAllRules) return true;
    if (!this.isApplicable(conjunctiveIndex)) return false;
    if (this.competingRules.size === 0) return true;
    const topRankedIndex = this.competingRules
      .get(conjunctiveIndex)
      ?.find((competitorIndex) => this.isApplicable(competitorIndex));
    return topRankedIndex === undefined || this.compareRanks(topRankedIndex, conjunctiveIndex) === 0;
  }

  /** True if a rule with identical conditions has a higher rank. */
  isOutranked(conjunctiveIndex: number): boolean {
    return this.competingRules.has(conjunctiveIndex);
  }

  /** True unless the rule is excluded or outranked, whether or not its hard conditions hold. */
  isInForce(conjunctiveIndex: number): boolean {
    if (this.competingRules.size > 0 && this.isOutranked(conjunctiveIndex))
      return this.includes(conjunctiveIndex);
    return (
      this.excludedRuleIndex === undefined ||
      this.conjunctiveRules.rules[conjunctiveIndex].rule !== this.excludedRuleIndex
    );
  }

  /** Returns the number of distinct consequents among the candidates, capped at 2. */
  countDistinctConsequents(): number {
    let count = 0;
    for (const group of this.consequentGroups) if (this.hasCandidate(group) && ++count === 2) break;
    return count;
  }

  getConsequentTrapezoid(conjunctiveIndex: number, values: readonly VariableValue[]): Outline {
    const { consequent } = this.conjunctiveRules.rules[conjunctiveIndex];
    if (consequent.kind === 'formula')
      return createPointTrapezoid(evaluateFormula(consequent.formula, values));
    return this.outputRules.termTable.geometries[consequent.output][consequent.term].trapezoid;
  }

  getConsequentValue(conjunctiveIndex: number, values: readonly VariableValue[]): number {
    return this.consequentValues
      ? this.consequentValues[conjunctiveIndex]
      : this.computeConsequentValue(conjunctiveIndex, values);
  }

  private computeConsequentValue(conjunctiveIndex: number, values: readonly VariableValue[]): number {
    const { consequent } = this.conjunctiveRules.rules[conjunctiveIndex];
    const term =
      consequent.kind === 'term'
        ? this.outputRules.termTable.geometries[consequent.output][consequent.term]
        : undefined;
    return this.options.defuzzifyConsequent(this.getConsequentTrapezoid(conjunctiveIndex, values), term);
  }

  /** Returns the minimum and maximum consequent value among the candidates. */
  getConsequentValueRange(values: readonly VariableValue[]): [low: number, high: number] {
    const groups = this.hasFormulas
      ? this.consequentGroups.filter(this.hasCandidate)
      : [
          this.consequentGroups.find(this.hasCandidate) ?? [],
          this.consequentGroups.findLast(this.hasCandidate) ?? [],
        ];
    const range: [number, number] = [Infinity, -Infinity];
    for (const [firstIndex] of groups) {
      const consequentValue = this.getConsequentValue(firstIndex, values);
      if (consequentValue < range[0]) range[0] = consequentValue;
      if (consequentValue > range[1]) range[1] = consequentValue;
    }
    return range;
  }

  /**
   * True if every candidate has a condition on the column with degree 0, and all their centres are on the
   * same side of `value`. `centreDistances` are signed, and indexed by condition id.
   */
  areAllOnOneSide(columnIndex: number, value: number | TermGeometry, centreDistances: Float64Array): boolean {
    const conditions = this.conditionsByColumn[columnIndex];
    let side = 0;
    for (const { id } of conditions) {
      const centreDistance = centreDistances[id];
      if (centreDistance * side > TOLERANCE || !this.hasCandidate(this.rulesByCondition[id])) continue;
      if (side !== 0 || Math.abs(centreDistance) <= TOLERANCE) return false;
      side = Math.sign(centreDistance);
    }
    for (const condition of conditions) {
      if (
        computeConditionDegree(this.conjunctiveRules, condition, value) > 0 &&
        this.hasCandidate(this.rulesByCondition[condition.id])
      )
        return false;
    }
    if (side === 0 || this.ruleCountByColumn[columnIndex] === this.conjunctiveRules.rules.length)
      return side !== 0;
    return !this.conjunctiveRules.rules.some(
      ({ conditions }, conjunctiveIndex) =>
        conditions.every((condition) => condition.column !== columnIndex) && this.includes(conjunctiveIndex),
    );
  }

  private readonly hasCandidate = (group: readonly number[]): boolean => {
    if (this.includesAllRules) return group.length > 0;
    for (const conjunctiveIndex of group) if (this.includes(conjunctiveIndex)) return true;
    return false;
  };

  /** True unless the rule is excluded or has a violated hard condition. */
  private isApplicable(conjunctiveIndex: number): boolean {
    const { rule, conditions } = this.conjunctiveRules.rules[conjunctiveIndex];
    if (rule === this.excludedRuleIndex) return false;
    return !this.hasHardConditions || conditions.every(({ id }) => this.costs[id] < Infinity);
  }

  /** Compares two conjunctive rules by `priority`, then by `set conflict`. Positive if `a` ranks higher. */
  private compareRanks(a: number, b: number): number {
    const { ruleBase, settings, variable } = this.outputRules;
    const [first, second] = [this.conjunctiveRules.rules[a], this.conjunctiveRules.rules[b]];
    const priorityDifference = ruleBase.rules[first.rule].priority - ruleBase.rules[second.rule].priority;
    if (priorityDifference !== 0 || settings.conflict === 'strongest' || variable.scale === 'numeric')
      return priorityDifference;
    return (
      (settings.conflict === 'highest' ? 1 : -1) *
      (this.getConsequentValue(a, []) - this.getConsequentValue(b, []))
    );
  }
}
