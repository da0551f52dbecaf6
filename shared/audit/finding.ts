import type { Severity } from '../problem';
import type { Direction, Observation, Source } from '../rule-base';
import type { Box } from '../regions/box';

export type FindingCode =
  | 'case-failed'
  | 'direction'
  | 'suggested-direction'
  | 'conflict'
  | 'never-fires'
  | 'redundant'
  | 'jump'
  | 'odd-rule'
  | 'unused'
  | 'gap';

/** An edit to the rule base that resolves a finding. */
export type AuditQuickFix = { title: string } & (
  | { kind: 'priority'; rule: number; priority: number }
  | { kind: 'remove-rule'; rule: number }
  | { kind: 'draft-rule'; outputs: number[]; region: Box }
  | { kind: 'declare-direction'; direction: Direction; line: string }
  | { kind: 'use-continuous' }
);

export const USE_CONTINUOUS_QUICK_FIX: AuditQuickFix = { kind: 'use-continuous', title: 'Use continuous' };

export interface Finding {
  code: FindingCode;
  severity: Severity;
  message: string;
  source?: Source;
  rules: number[];
  output?: number;
  /** Witnesses confirmed by inference: one observation, or two to compare. */
  observations: Observation[];
  remedies: AuditQuickFix[];
}

/** The result of one audit check. */
export interface CheckResult<Item extends Finding = Finding> {
  findings: Item[];
  /** True if the check reached its finding limit or step budget, so that more findings may exist. */
  truncated: boolean;
}

/** Returns the line of rule text that `finding` suggests adding, if any. */
export function getSuggestedLine({ remedies }: Finding): string | undefined {
  return remedies.find((quickFix) => quickFix.kind === 'declare-direction')?.line;
}
