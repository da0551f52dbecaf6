import { createPointTrapezoid, type Outline } from '../fuzzy/trapezoid';
import type { Trace } from '../inference/conclusion';
import type { FiredRule } from '../inference/fired-rule';
import type { Interpolation } from '../inference/interpolation-trace';
import type { Model } from '../inference/model';
import { collectPropositions } from '../rule-base';
import { isInterval, getColumnTermTrapezoid } from '../decision-table/columns';
import { getActiveFiredRules } from './rule-shares';

/** A term in a rule's antecedent or consequent. `set` is a declared term's index, or a trapezoid. */
export interface RuleTerm {
  rule: number;
  variable: number;
  name: string;
  set: number | Outline;
}

/**
 * Returns the terms of a rule selected for interpolation. A smooth term is represented by its fitted
 * trapezoid.
 */
function getSelectedRuleTerms(
  { inputs, chosen }: Interpolation,
  outputIndex: number,
  ruleIndex: number,
): RuleTerm[] {
  return chosen
    .filter((selectedRule) => selectedRule.rule === ruleIndex)
    .flatMap(({ conditions, conclusion, conclusionName }) => [
      ...conditions.flatMap(({ term, outline }, inputIndex) =>
        outline
          ? [{ rule: ruleIndex, variable: inputs[inputIndex].variable, name: term ?? '', set: outline }]
          : [],
      ),
      { rule: ruleIndex, variable: outputIndex, name: conclusionName ?? '', set: conclusion },
    ]);
}

/**
 * Returns a rule's antecedent terms from its conjunctive rules, in which `not` is expanded and comparisons
 * are intersected. A firing-only rule has no conjunctive rules, so its propositions are used.
 */
function getAntecedentTerms(model: Model, outputIndex: number, ruleIndex: number): RuleTerm[] {
  const { columns, rules } = model.output(outputIndex).conjunctiveRules;
  const conditions = new Set(
    rules
      .filter((conjunctiveRule) => conjunctiveRule.rule === ruleIndex)
      .flatMap((conjunctiveRule) => conjunctiveRule.conditions),
  );
  if (conditions.size === 0) {
    return collectPropositions(model.base.rules[ruleIndex].condition).flatMap((proposition) =>
      'term' in proposition
        ? [
            {
              rule: ruleIndex,
              variable: proposition.variable,
              name: model.base.variables[proposition.variable].terms[proposition.term].name,
              set: proposition.term,
            },
          ]
        : [],
    );
  }
  return [...conditions].map(({ column, term }): RuleTerm => {
    const columnTerm = columns[column].terms[term];
    return {
      rule: ruleIndex,
      variable: columns[column].variable,
      name: columnTerm.name,
      set: isInterval(columnTerm.set) ? getColumnTermTrapezoid(columnTerm) : term,
    };
  });
}

function getFiredRuleTerms(
  model: Model,
  firing: readonly FiredRule[],
  outputIndex: number,
  ruleIndex: number,
): RuleTerm[] {
  const consequent = model.base.rules[ruleIndex].consequents.find(
    (candidate) => candidate.output === outputIndex,
  );
  const consequentTerm =
    consequent?.kind === 'term'
      ? { name: model.base.variables[outputIndex].terms[consequent.term].name, set: consequent.term }
      : {
          name: '',
          set: createPointTrapezoid(firing.find((firedRule) => firedRule.rule === ruleIndex)?.place ?? NaN),
        };
  return [
    ...getAntecedentTerms(model, outputIndex, ruleIndex),
    { rule: ruleIndex, variable: outputIndex, ...consequentTerm },
  ];
}

/**
 * Returns the distinct antecedent and consequent terms of the rule at `ruleIndex`, as used in `trace`. In a mixture,
 * a rule that both fired and was interpolated from has the terms of both, as trapezoids where interpolation used them.
 */
export function getRuleTerms(model: Model, trace: Trace, outputIndex: number, ruleIndex: number): RuleTerm[] {
  const { interpolation } = trace;
  const firing = interpolation ? getActiveFiredRules(trace) : trace.firing;
  const hasFired = !interpolation || firing.some(({ rule }) => rule === ruleIndex);
  const terms = [
    ...(hasFired ? getFiredRuleTerms(model, firing, outputIndex, ruleIndex) : []),
    ...(interpolation ? getSelectedRuleTerms(interpolation, outputIndex, ruleIndex) : []),
  ];
  return [...new Map(terms.map((term) => [`${term.variable} ${term.name}`, term])).values()];
}
