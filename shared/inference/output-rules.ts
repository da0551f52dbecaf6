import {
  getOutputSettings,
  collectPropositions,
  type Consequent,
  type RuleBase,
  type Settings,
  type Variable,
} from '../rule-base';
import type { TermTable } from '../logic/dnf';
import type { OutputRule } from '../decision-table/conjunctive-rules';

/** One output, with the rules and settings that apply to it. */
export interface OutputRules {
  ruleBase: RuleBase;
  termTable: TermTable;
  output: number;
  variable: Variable;
  settings: Settings;
  /** In file order. Rules with weight 0 are excluded. */
  entries: OutputRule[];
  otherwise: Consequent | undefined;
  /**
   * The variables in the rules' conditions; and their union with the variables that formulas and networks
   * read.
   */
  antecedentVariables: number[];
  referencedVariables: number[];
}

/**
 * Returns the variables that have a non-zero factor in a formula consequent; none for any other consequent.
 */
export function getFormulaVariables(consequent: Consequent | undefined): number[] {
  if (consequent?.kind !== 'formula') return [];
  return consequent.formula.parts.flatMap(({ variable, factor }) => (factor === 0 ? [] : [variable]));
}

export function collectOutputRules(ruleBase: RuleBase, termTable: TermTable, output: number): OutputRules {
  const entries: OutputRule[] = [];
  const isInAntecedent = ruleBase.variables.map(() => false);
  const otherwise = ruleBase.otherwise.find((consequent) => consequent.output === output);
  const formulaAndNetworkVariables = new Set(getFormulaVariables(otherwise));
  ruleBase.rules.forEach(({ condition, consequents, weight }, ruleIndex) => {
    for (const consequent of consequents) {
      if (consequent.output !== output || weight === 0) continue;
      entries.push({ rule: ruleIndex, consequent });
      for (const { variable } of collectPropositions(condition)) isInAntecedent[variable] = true;
      for (const variable of getFormulaVariables(consequent)) formulaAndNetworkVariables.add(variable);
    }
  });
  for (const network of ruleBase.networks) {
    if (network.output === output)
      for (const variable of network.inputs) formulaAndNetworkVariables.add(variable);
  }
  const variableIndices = [...ruleBase.variables.keys()];
  return {
    ruleBase,
    termTable,
    output,
    variable: ruleBase.variables[output],
    settings: getOutputSettings(ruleBase, output),
    entries,
    otherwise,
    antecedentVariables: variableIndices.filter((variable) => isInAntecedent[variable]),
    referencedVariables: variableIndices.filter(
      (variable) => isInAntecedent[variable] || formulaAndNetworkVariables.has(variable),
    ),
  };
}
