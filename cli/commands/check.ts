import type { Command } from 'commander';
import { audit, type Audit } from '../../shared/audit/audit';
import { auditToJson, problemToJson } from '../../shared/audit/audit-json';
import { getSuggestedLine, type Finding } from '../../shared/audit/finding';
import {
  describeCoverage,
  describeDeclarationEffect,
  describeTruncation,
  describeRecovery,
} from '../../shared/audit/summary';
import { compile } from '../../shared/inference/model';
import type { Problem } from '../../shared/problem';
import type { RuleBase } from '../../shared/rule-base';
import { formatCount, groupDigits } from '../../shared/text/words';
import { readRuleBaseFile } from '../load-rule-base';
import { EXIT_CODE, withFileErrors, printLines, reportProblem } from '../messages';
import { writeOutput } from '../output';
import { startProgress } from '../progress';

interface CheckOptions {
  json?: boolean;
  strict?: boolean;
  all?: boolean;
}

type Diagnostic = Pick<Problem, 'severity' | 'message'> & { line?: number; column?: number };

const MAX_LISTED_GAPS = 5;

function toDiagnostic({ severity, message, source }: Finding): Diagnostic {
  return { severity, message, line: source?.line, column: source?.column };
}

function formatSection(title: string, lines: readonly string[]): string[] {
  return lines.length > 0 ? [title, ...lines.map((line) => `  ${line}`), ''] : [];
}

/** Returns each suggested direction's message, followed by the line to add. */
function formatSuggestedDirections(ruleBase: RuleBase, { findings }: Audit): string[] {
  const lines = findings.flatMap((finding) => {
    const suggestedLine = getSuggestedLine(finding);
    return suggestedLine ? [`${finding.message} Add:`, `  ${suggestedLine}`] : [];
  });
  return lines.length > 0 ? [describeDeclarationEffect(ruleBase.settings.interpolation), ...lines] : [];
}

function formatSummary(
  ruleBase: RuleBase,
  auditResult: Audit,
  diagnostics: readonly Diagnostic[],
  { all }: CheckOptions,
): string[] {
  const { gaps, cases, coverage, recovery } = auditResult;
  const listedGaps = all ? gaps : gaps.slice(0, MAX_LISTED_GAPS);
  const truncationHint =
    gaps.length > listedGaps.length
      ? [`Add --all to see ${formatCount(gaps.length - listedGaps.length, 'more gap')}.`]
      : [];
  const filterBySeverity = (requestedSeverity: Diagnostic['severity']): Diagnostic[] =>
    diagnostics.filter(({ severity }) => severity === requestedSeverity);
  const passedCount = cases.filter((caseResult) => caseResult.passed).length;
  const totals = [
    formatCount(filterBySeverity('error').length, 'error'),
    formatCount(filterBySeverity('warning').length, 'warning'),
    cases.length > 0
      ? `${groupDigits(passedCount)} of ${formatCount(cases.length, 'case passes', 'cases pass')}`
      : 'no cases',
  ];
  return [
    ...formatSection(
      'Notes',
      filterBySeverity('info').map(({ line, message }) => (line ? `Line ${line}: ${message}` : message)),
    ),
    ...formatSection('Directions to declare', formatSuggestedDirections(ruleBase, auditResult)),
    ...formatSection(
      'Coverage',
      coverage.map((outputCoverage) => describeCoverage(ruleBase.variables, outputCoverage)),
    ),
    ...formatSection('What to write next', [
      ...listedGaps.map(({ message }, index) => `${index + 1}. ${message}`),
      ...truncationHint,
    ]),
    ...formatSection(
      'How well interpolation works',
      recovery.map((outputRecovery) => describeRecovery(ruleBase.variables, outputRecovery)),
    ),
    ...(auditResult.cut.length > 0 ? [describeTruncation(auditResult.cut)] : []),
    totals.join(' · '),
  ];
}

async function runCheck(file: string, options: CheckOptions): Promise<void> {
  const { base: parsedRuleBase, problems, imported } = await readRuleBaseFile(file);
  // Line numbers refer to the converted text, not to the imported file, so drop `source`: rules are then
  // identified by number.
  const ruleBase =
    parsedRuleBase && imported
      ? { ...parsedRuleBase, rules: parsedRuleBase.rules.map((rule) => ({ ...rule, source: undefined })) }
      : parsedRuleBase;
  const auditResult =
    ruleBase &&
    (await withFileErrors(file, () => {
      using progress = startProgress('Auditing');
      return audit(compile(ruleBase), progress.update);
    }));

  const stripImportedLocation = <Item extends object>(item: Item): Item =>
    imported ? { ...item, line: undefined, column: undefined } : item;
  const findings = auditResult?.findings.filter(({ code }) => code !== 'suggested-direction') ?? [];
  const diagnostics = [...problems, ...findings.map(toDiagnostic)].map(stripImportedLocation);
  const errorsAndWarnings = diagnostics.filter(({ severity }) => severity !== 'info');
  for (const diagnostic of errorsAndWarnings)
    if (!options.json || diagnostic.severity === 'error') reportProblem(file, diagnostic);
  if (errorsAndWarnings.some(({ severity }) => options.strict || severity === 'error'))
    process.exitCode = EXIT_CODE.failed;

  if (options.json) {
    const json = ruleBase && auditResult ? auditToJson(ruleBase, auditResult) : { findings: [] };
    const jsonFindings = [...problems.map(problemToJson), ...json.findings].map(stripImportedLocation);
    await writeOutput(undefined, `${JSON.stringify({ ...json, findings: jsonFindings })}\n`);
  } else if (ruleBase && auditResult)
    printLines(...formatSummary(ruleBase, auditResult, diagnostics, options));
}

export default function registerCheckCommand(program: Command): void {
  program
    .command('check')
    .description('find errors, conflicts, gaps and jumps in a rule base, and run its cases')
    .argument('<file>', 'the rule base')
    .option('--all', 'list every gap that was found, not only the first five')
    .option('--strict', 'exit with status 1 on warnings too')
    .option('--json', 'print the findings as JSON')
    .action(runCheck);
}
