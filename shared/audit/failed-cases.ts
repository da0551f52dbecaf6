import type { CaseResult } from '../inference/cases';
import type { RuleBase } from '../rule-base';
import type { Finding } from './finding';
import type { OutputAuditContext } from './audit-context';

/** Returns the case's declared name, or else its line number or ordinal. */
export function getCaseName(ruleBase: RuleBase, caseIndex: number): string {
  const { name, source } = ruleBase.cases[caseIndex];
  return name ?? (source ? `line ${source.line}` : `case ${caseIndex + 1}`);
}

/**
 * Returns one finding for each failed expectation on the context's output, located at the expectation's line.
 */
export function findFailedCases(context: OutputAuditContext, results: readonly CaseResult[]): Finding[] {
  return results.flatMap((result) => {
    const { name, given, expectations, source } = context.ruleBase.cases[result.case];
    return expectations.flatMap((expectation, expectationIndex): Finding[] => {
      const { passed, message } = result.expectations[expectationIndex];
      if (passed || expectation.output !== context.output) return [];
      return [
        {
          code: 'case-failed',
          severity: 'error',
          message: `${name === undefined ? 'A case' : `Case “${name}”`} fails: ${message}`,
          source: expectation.source ?? source,
          rules: context.concludeOutput(given).rules,
          output: context.output,
          observations: [given],
          remedies: [],
        },
      ];
    });
  });
}
