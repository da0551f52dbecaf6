import type { Problem } from '../../problem';
import type { RuleBase } from '../../rule-base';
import { findFiringOnlyRules, findOversizedRules, createTermTable } from '../../logic/firing-only';
import { ProblemList } from '../problem-list';
import { filterStatements } from '../syntax/tree';
import type { AnalysedDocument } from './document';

/** Returns non-error problems for valid rules that interpolation partly or wholly ignores. */
export function lintDocument({ text, statements, symbols }: AnalysedDocument): Problem[] {
  if (symbols.problems.hasErrors) return [];
  const problems = new ProblemList(text);
  const rules = filterStatements(statements, 'rule');
  for (const { rule, oversized, message } of findFiringOnlyRules(symbols.ruleBase)) {
    const { start, name } = rules[rule];
    const heading = name ?? { start, end: start + 'if'.length };
    problems.add(oversized ? 'warning' : 'info', heading, oversized ? 'oversized' : 'firing-only', message);
  }
  return problems.getSorted();
}

/** Returns only the warnings of `lintDocument`. It is cheap for a rule base without oversized rules. */
export function getOversizedRuleWarnings(text: string, ruleBase: RuleBase): Problem[] {
  if (findOversizedRules(ruleBase.rules, createTermTable(ruleBase)).size === 0) return [];
  const warnings = new ProblemList(text);
  for (const { rule, oversized, message } of findFiringOnlyRules(ruleBase)) {
    const { source } = ruleBase.rules[rule];
    if (oversized && source) warnings.add('warning', source, 'oversized', message);
  }
  return warnings.getSorted();
}
