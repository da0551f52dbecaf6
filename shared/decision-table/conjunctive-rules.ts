import type { Interval } from '../fuzzy/interval';
import type { Consequent, RuleBase } from '../rule-base';
import {
  convertToDnf,
  getConjunctivePropositions,
  type DnfClause,
  type VariableConstraint,
  type TermTable,
} from '../logic/dnf';
import { getIntervalKey, isInterval, createDecisionColumn, type DecisionColumn } from './columns';
import { isInterpolableConsequent, findOversizedRules } from '../logic/firing-only';

/**
 * The proposition "`column` is `term`". Instances are interned: conjunctive rules with the same condition
 * share one object.
 */
export interface AtomicCondition {
  id: number;
  column: number;
  term: number;
  isHard: boolean;
}

/** A rule's index and its consequent for one output. */
export interface OutputRule {
  rule: number;
  consequent: Consequent;
}

/** A rule whose antecedent is a conjunction of terms. `rule` is the index of the source rule. */
export interface ConjunctiveRule extends OutputRule {
  /** Sorted by column. */
  conditions: AtomicCondition[];
}

export interface ConjunctiveRules {
  /** Every declared input, and the outputs that these rules test. */
  columns: DecisionColumn[];
  /** The conditions in use, by `id`. */
  conditions: AtomicCondition[];
  rules: ConjunctiveRule[];
}

/** Expands `outputRules` into conjunctive rules, excluding oversized rules and firing-only parts. */
export function createConjunctiveRules(
  ruleBase: RuleBase,
  outputRules: readonly OutputRule[],
  antecedentVariables: readonly number[],
  termTable: TermTable,
): ConjunctiveRules {
  const oversizedRules = findOversizedRules(ruleBase.rules, termTable);
  const usableRules = outputRules
    .filter(
      ({ rule, consequent }) => !oversizedRules.has(rule) && isInterpolableConsequent(consequent, termTable),
    )
    .map((source) => {
      const { condition } = ruleBase.rules[source.rule];
      const propositions = getConjunctivePropositions(condition, termTable);
      return { source, propositions, clauses: propositions ? [] : convertToDnf(condition, termTable) };
    });

  const comparisons = ruleBase.variables.map(() => new Map<string, Interval>());
  for (const { clauses } of usableRules) {
    for (const clause of clauses) {
      for (const { variable, interval } of clause) {
        if (interval) comparisons[variable].set(getIntervalKey(interval), interval);
      }
    }
  }
  const columns = ruleBase.variables.flatMap(({ role }, variable) =>
    role === 'input' || antecedentVariables.includes(variable)
      ? [createDecisionColumn(variable, [...comparisons[variable].values()], termTable)]
      : [],
  );

  const pool = new ConditionPool(columns);
  const rules: ConjunctiveRule[] = [];
  for (const { source, propositions, clauses } of usableRules) {
    const directConditions = propositions?.map(({ variable, term }) =>
      pool.getOrAddCondition(variable, term, ruleBase.variables[variable].scale === 'nominal'),
    );
    for (const conditions of directConditions ? [directConditions] : pool.expandClauses(clauses)) {
      rules.push({ rule: source.rule, consequent: source.consequent, conditions });
    }
  }
  return { columns, conditions: pool.allConditions, rules };
}

/** Returns a key that is equal for conjunctive rules with identical conditions. */
export function getConditionsKey(conditions: readonly AtomicCondition[]): string {
  return conditions.map(({ column, term }) => `${column}:${term}`).join();
}

/** Returns a key that is equal for equivalent consequents. */
export function getConsequentKey(consequent: Consequent): string {
  if (consequent.kind === 'term') return `${consequent.negated ? 'not' : 'is'} ${consequent.term}`;
  const { constant, parts } = consequent.formula;
  return [constant, ...parts.map(({ variable, factor }) => `${factor}*${variable}`).sort()].join();
}

/**
 * True if `consequent` depends on a variable. A number is stored as a formula too, but is constant, like a
 * term.
 */
export function isNonConstantFormula(consequent: Consequent): boolean {
  return consequent.kind === 'formula' && consequent.formula.parts.length > 0;
}

/** Interns atomic conditions, and assigns their ids. */
class ConditionPool {
  readonly allConditions: AtomicCondition[] = [];
  private readonly columnByVariable: number[] = [];
  private readonly conditionsByColumn: AtomicCondition[][];
  private readonly termIndexByInterval: Map<string, number>[];

  constructor(private readonly columns: readonly DecisionColumn[]) {
    columns.forEach(({ variable }, column) => (this.columnByVariable[variable] = column));
    this.conditionsByColumn = columns.map(() => []);
    this.termIndexByInterval = columns.map(
      ({ terms }) =>
        new Map(terms.flatMap(({ set }, term) => (isInterval(set) ? [[getIntervalKey(set), term]] : []))),
    );
  }

  getOrAddCondition(variable: number, term: number, isHard: boolean): AtomicCondition {
    const column = this.columnByVariable[variable];
    const slot = 2 * term + Number(isHard);
    if (!this.conditionsByColumn[column][slot])
      this.allConditions.push(
        (this.conditionsByColumn[column][slot] = { id: this.allConditions.length, column, term, isHard }),
      );
    return this.conditionsByColumn[column][slot];
  }

  /** Returns every distinct way to select one term for each constraint of one of `clauses`. */
  expandClauses(clauses: readonly DnfClause[]): AtomicCondition[][] {
    if (clauses.length === 1) return this.expandClause(clauses[0]);
    const conditionsByKey = new Map<string, AtomicCondition[]>();
    for (const conditions of clauses.flatMap((clause) => this.expandClause(clause))) {
      const key = getConditionsKey(conditions);
      const duplicate = conditionsByKey.get(key);
      // If the same condition occurs as both hard and soft, keep the soft one, which interpolation may relax.
      conditionsByKey.set(
        key,
        duplicate?.map((condition, index) => (condition.isHard ? conditions[index] : condition)) ??
          conditions,
      );
    }
    return [...conditionsByKey.values()];
  }

  private expandClause(clause: DnfClause): AtomicCondition[][] {
    let combinations: AtomicCondition[][] = [[]];
    for (const constraint of clause) {
      const alternatives = this.getAllowedConditions(constraint);
      if (alternatives.length === 1) for (const conditions of combinations) conditions.push(alternatives[0]);
      else
        combinations = combinations.flatMap((conditions) =>
          alternatives.map((alternative) => [...conditions, alternative]),
        );
    }
    return combinations;
  }

  private getAllowedConditions({
    variable,
    includedTerms,
    interval,
    excludedTerms,
    isHard,
  }: VariableConstraint): AtomicCondition[] {
    const column = this.columnByVariable[variable];
    const { terms } = this.columns[column];
    const allowedTerms = interval
      ? [this.termIndexByInterval[column].get(getIntervalKey(interval)) ?? 0]
      : (includedTerms ?? [...terms.keys()].filter((term) => !excludedTerms?.includes(term)));
    return allowedTerms
      .filter((term) => isInterval(terms[term].set) || !terms[term].set.isMultimodal)
      .map((term) => this.getOrAddCondition(variable, term, isHard));
  }
}
