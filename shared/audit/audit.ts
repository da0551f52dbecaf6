import { runCases, type CaseResult } from '../inference/cases';
import type { Model } from '../inference/model';
import { findConflicts } from './conflicts';
import { measureCoverage, type Coverage } from './coverage';
import { checkDirections } from './directions/check-directions';
import { findFailedCases } from './failed-cases';
import type { Finding, FindingCode, CheckResult } from './finding';
import { findGaps, type Gap } from './gaps';
import { findJumps } from './jumps';
import { runLeaveOneOut, findOutlierRule, type Recovery } from './leave-one-out';
import { findRedundancy } from './redundancy';
import { createAuditContexts, type OutputAuditContext } from './audit-context';
import { findUnusedNames } from './unused';

export interface Audit {
  /** All findings except gaps, ordered by kind, most serious first. */
  findings: Finding[];
  /** Sorted by how much a new rule would help, highest first. */
  gaps: Gap[];
  /** Codes of the checks that stopped early, so that more findings may exist than are listed. */
  cut: FindingCode[];
  /** One entry for each output that has rules. */
  coverage: Coverage[];
  recovery: Recovery[];
  cases: CaseResult[];
}

/** The subset of an audit that is fast enough to recompute while the user types. */
export interface AuditOverview {
  conflictCount: number;
  conflictsTruncated: boolean;
  coverage: Coverage[];
}

function measureCoverageByOutput(contexts: readonly OutputAuditContext[]): Coverage[] {
  return contexts.filter(({ rules }) => rules.length > 0).map(measureCoverage);
}

export function computeAuditOverview(model: Model): AuditOverview {
  const contexts = createAuditContexts(model);
  const { findings, truncated } = findConflicts(contexts, 'unresolved');
  return {
    conflictCount: findings.length,
    conflictsTruncated: truncated,
    coverage: measureCoverageByOutput(contexts),
  };
}

/**
 * Runs every check on `model`. The result is deterministic. `onProgress` receives the completed fraction and
 * a description of the next stage.
 */
export function audit(model: Model, onProgress?: (fraction: number, nextStage: string) => void): Audit {
  const { base } = model;
  const truncatedCodes = new Set<FindingCode>();
  /** Returns the findings of `result`, and records `codes` as truncated if the check stopped early. */
  function collectFindings<Item extends Finding>(result: CheckResult<Item>, ...codes: FindingCode[]): Item[] {
    if (result.truncated) for (const code of codes) truncatedCodes.add(code);
    return result.findings;
  }

  onProgress?.(0, 'Looking for conflicts');
  const contexts = createAuditContexts(model);
  const cases = runCases(model);
  const conflicts = (['unresolved', 'resolved-by-weight'] as const).flatMap((kind) =>
    collectFindings(findConflicts(contexts, kind), 'conflict'),
  );
  onProgress?.(0.1, 'Looking for rules that add nothing');
  const redundancy = collectFindings(findRedundancy(base, contexts), 'redundant', 'never-fires');
  onProgress?.(0.2, 'Measuring coverage');
  const coverage = measureCoverageByOutput(contexts);
  onProgress?.(0.35, 'Looking for gaps');
  const gaps = collectFindings(findGaps(base, contexts), 'gap');
  onProgress?.(0.55, 'Looking for jumps');
  const jumps = contexts.flatMap((context) => collectFindings(findJumps(context), 'jump'));
  onProgress?.(0.65, 'Checking directions');
  const directions = contexts.map(checkDirections);
  onProgress?.(0.75, 'Leaving out each rule in turn');
  const recovery = contexts.flatMap((context) => runLeaveOneOut(context) ?? []);

  const findings = [
    ...contexts
      .flatMap((context) => findFailedCases(context, cases))
      .sort((a, b) => (a.source?.start ?? 0) - (b.source?.start ?? 0)),
    ...directions.flatMap(({ violations }) => violations),
    ...conflicts,
    ...redundancy,
    ...jumps,
    ...directions.flatMap(({ suggestions }) => collectFindings(suggestions, 'suggested-direction')),
    ...recovery.flatMap((outputRecovery) => findOutlierRule(base, outputRecovery) ?? []),
    ...collectFindings(findUnusedNames(base), 'unused'),
  ];
  return { findings, gaps, cut: [...truncatedCodes], coverage, recovery, cases };
}
