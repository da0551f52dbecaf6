import { computeMeanBy } from '../collections/arrays';
import { computeRepresentativeValue } from '../fuzzy/trapezoid';
import type { Consequent } from '../rule-base';
import { formatNumber } from '../text/numbers';
import type { TermTable } from '../logic/dnf';
import { getColumnTermTrapezoid, type DecisionColumn } from './columns';
import {
  getConsequentKey,
  isNonConstantFormula,
  type ConjunctiveRule,
  type ConjunctiveRules,
} from './conjunctive-rules';

const FORMULA_BIN_COUNT = 5;

/** The distinct consequents of a decision table, and the class index of each conjunctive rule. */
export interface ConsequentClasses {
  names: string[];
  /** Ascending: each class's value, its label's index, or its bin's index. */
  values: number[];
  classByRule: number[];
}

/**
 * Returns the mean representative value of a column's terms: the default position for a rule that omits the
 * input.
 */
export function computeMeanRepresentativeValue({ terms }: DecisionColumn): number {
  return computeMeanBy(terms, (term) => computeRepresentativeValue(getColumnTermTrapezoid(term)));
}

/**
 * Returns each conjunctive rule's consequent as a number. A formula is evaluated at the representative values
 * of the rule's terms.
 */
export function computeConsequentValues(
  { columns, rules }: ConjunctiveRules,
  { variables, geometries }: TermTable,
): number[] {
  const defaultValues = variables.map(({ min, max }) => (min + max) / 2);
  if (rules.some(({ consequent }) => isNonConstantFormula(consequent))) {
    for (const column of columns) defaultValues[column.variable] = computeMeanRepresentativeValue(column);
  }
  return rules.map(({ consequent, conditions }: ConjunctiveRule) => {
    if (consequent.kind === 'term') return geometries[consequent.output][consequent.term].representativeValue;
    const { constant, parts } = consequent.formula;
    if (parts.length === 0) return constant;
    const inputValues = [...defaultValues];
    for (const { column, term } of conditions) {
      inputValues[columns[column].variable] = computeRepresentativeValue(
        getColumnTermTrapezoid(columns[column].terms[term]),
      );
    }
    return parts.reduce((sum, { variable, factor }) => sum + factor * inputValues[variable], constant);
  });
}

/** Returns the name of the consequent's term, or `null` for a formula. */
export function getConsequentName(consequent: Consequent, { variables }: TermTable): string | null {
  return consequent.kind === 'term' ? variables[consequent.output].terms[consequent.term].name : null;
}

/**
 * Groups the conjunctive rules by consequent. If any consequent is a formula, groups them into equal-width
 * bins by value.
 */
export function classifyConsequents(
  conjunctiveRules: ConjunctiveRules,
  termTable: TermTable,
): ConsequentClasses {
  const consequentValues = computeConsequentValues(conjunctiveRules, termTable);
  let ruleClasses = conjunctiveRules.rules.map(({ consequent }, conjunctiveIndex) => ({
    key: getConsequentKey(consequent),
    name: getConsequentName(consequent, termTable) ?? String(consequentValues[conjunctiveIndex]),
    sortValue: consequentValues[conjunctiveIndex],
  }));
  if (conjunctiveRules.rules.some(({ consequent }) => isNonConstantFormula(consequent))) {
    const minValue = consequentValues.reduce((a, b) => Math.min(a, b));
    const binWidth = (consequentValues.reduce((a, b) => Math.max(a, b)) - minValue) / FORMULA_BIN_COUNT;
    ruleClasses = consequentValues.map((value) => {
      const binIndex =
        binWidth > 0 ? Math.min(FORMULA_BIN_COUNT - 1, Math.floor((value - minValue) / binWidth + 1e-9)) : 0;
      const name = `${formatNumber(minValue + binIndex * binWidth)} to ${formatNumber(minValue + (binIndex + 1) * binWidth)}`;
      return { key: String(binIndex), name, sortValue: binIndex };
    });
  }
  const distinctClasses = [...new Map(ruleClasses.map((ruleClass) => [ruleClass.key, ruleClass])).values()];
  distinctClasses.sort((a, b) => a.sortValue - b.sortValue || (a.name < b.name ? -1 : 1));
  const indexByKey = new Map(distinctClasses.map(({ key }, index) => [key, index]));
  return {
    names: distinctClasses.map(({ name }) => name),
    values: distinctClasses.map(({ sortValue }) => sortValue),
    classByRule: ruleClasses.map(({ key }) => indexByKey.get(key) ?? 0),
  };
}
