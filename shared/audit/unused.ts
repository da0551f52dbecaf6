import { createTermGeometries } from '../fuzzy/term-geometry';
import { getReferencedTerms } from '../logic/dnf';
import {
  collectPropositions,
  type Condition,
  type Consequent,
  type RuleBase,
  type Source,
} from '../rule-base';
import { formatList } from '../text/words';
import type { Finding, CheckResult } from './finding';

const MAX_FINDINGS = 200;

/**
 * Maps each variable that is referenced in a rule, `otherwise` or network to the indices of its referenced
 * terms.
 */
function collectUsedTerms(ruleBase: RuleBase): Map<number, Set<number>> {
  const usedTermsByVariable = new Map<number, Set<number>>();
  const terms = ruleBase.variables.map((variable) =>
    createTermGeometries(variable, ruleBase.settings.cutoff),
  );
  const markUsed = (variable: number, termIndices: Iterable<number> = []): void => {
    const usedTerms = usedTermsByVariable.getOrInsertComputed(variable, () => new Set());
    for (const term of termIndices) usedTerms.add(term);
  };
  const markAllTermsUsed = (variable: number): void =>
    markUsed(variable, ruleBase.variables[variable].terms.keys());

  function visitCondition(condition: Condition, negated: boolean): void {
    if ('operands' in condition)
      return condition.operands.forEach((operand) => visitCondition(operand, negated));
    if ('operand' in condition)
      return visitCondition(condition.operand, negated !== (condition.kind === 'not'));
    // "Not A" implicitly references each of the other terms.
    if (negated && 'term' in condition) return markAllTermsUsed(condition.variable);
    markUsed(
      condition.variable,
      'term' in condition ? getReferencedTerms(condition, terms[condition.variable]) : [],
    );
  }
  function visitConsequent(consequent: Consequent): void {
    if (consequent.kind === 'term') return markUsed(consequent.output, [consequent.term]);
    markUsed(consequent.output);
    for (const { variable } of consequent.formula.parts) markUsed(variable);
  }

  const outputsWithOtherwise = new Set(ruleBase.otherwise.map(({ output }) => output));
  for (const { condition, consequents } of ruleBase.rules) {
    visitCondition(condition, false);
    consequents.forEach(visitConsequent);
    // Labels that no rule references still select the output's `otherwise`, so they count as used.
    if (!consequents.some(({ output }) => outputsWithOtherwise.has(output))) continue;
    for (const { variable } of collectPropositions(condition))
      if (ruleBase.variables[variable].scale !== 'numeric') markAllTermsUsed(variable);
  }
  ruleBase.otherwise.forEach(visitConsequent);
  for (const { inputs } of ruleBase.networks) for (const input of inputs) markUsed(input);
  return usedTermsByVariable;
}

function createUnusedFinding(severity: Finding['severity'], message: string, source?: Source): Finding {
  return { code: 'unused', severity, message, source, rules: [], observations: [], remedies: [] };
}

/** Finds the inputs, outputs and terms that no rule references. */
export function findUnusedNames(ruleBase: RuleBase): CheckResult {
  const usedTermsByVariable = collectUsedTerms(ruleBase);
  const concludedOutputs = new Set(
    [...ruleBase.rules.flatMap(({ consequents }) => consequents), ...ruleBase.otherwise].map(
      ({ output }) => output,
    ),
  );
  const findings = ruleBase.variables.flatMap(({ name, role, scale, terms, source }, variable): Finding[] => {
    const usedTerms = usedTermsByVariable.get(variable);
    if (role === 'output' && !concludedOutputs.has(variable)) {
      return [
        createUnusedFinding(
          'warning',
          `No rule concludes ${name}, so it is always undecided. Write a rule for it, or remove it.`,
          source,
        ),
      ];
    }
    if (!usedTerms)
      return [
        createUnusedFinding(
          'warning',
          `No rule uses the input ${name}, so it changes nothing. Test it in a rule, or remove it.`,
          source,
        ),
      ];
    const verb = role === 'input' ? 'tests' : 'concludes';
    const unusedTerms = terms.filter((_, termIndex) => !usedTerms.has(termIndex));
    if (scale === 'numeric') {
      return unusedTerms.map((term) =>
        createUnusedFinding(
          'info',
          `No rule ${verb} the term ${term.name} of ${name}.`,
          term.source ?? source,
        ),
      );
    }
    const labels = formatList(
      unusedTerms.map((label) => label.name),
      'or',
      12,
    );
    return unusedTerms.length > 0
      ? [
          createUnusedFinding(
            'info',
            `No rule ${verb} the ${unusedTerms.length > 1 ? 'labels' : 'label'} ${labels} of ${name}.`,
            unusedTerms[0].source ?? source,
          ),
        ]
      : [];
  });
  findings.sort((a, b) => Number(a.severity === 'info') - Number(b.severity === 'info'));
  return { findings: findings.slice(0, MAX_FINDINGS), truncated: findings.length > MAX_FINDINGS };
}
