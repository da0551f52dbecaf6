// Serialises an audit for JSON output. Rules, variables and cases are identified by name, never by index.
import { printObserved } from '../language/observed';
import type { Problem, Severity } from '../problem';
import { getRuleName, type Observation, type RuleBase } from '../rule-base';
import type { Audit } from './audit';
import { getCaseName } from './failed-cases';
import { getSuggestedLine, type Finding } from './finding';

interface FindingJson {
  code: string;
  severity: Severity;
  line?: number;
  column?: number;
  rules: string[];
  message: string;
  output?: string;
  observations?: Record<string, number | string | null>[];
  suggestion?: string;
}

export function problemToJson({ code, severity, line, column, message }: Problem): FindingJson {
  return { code, severity, line, column, rules: [], message };
}

function observationToJson(
  { variables }: RuleBase,
  observation: Observation,
): Record<string, number | string | null> {
  const entries = variables.flatMap((variable, variableIndex) => {
    const value = observation[variableIndex] ?? null;
    const isJsonValue = value === null || (typeof value === 'number' && variable.scale === 'numeric');
    return variable.role === 'input'
      ? [[variable.name, isJsonValue ? value : printObserved(variable, value)]]
      : [];
  });
  return Object.fromEntries(entries);
}

function findingToJson(ruleBase: RuleBase, finding: Finding): FindingJson {
  const { code, severity, source, rules, message, output, observations } = finding;
  return {
    code,
    severity,
    line: source?.line,
    column: source?.column,
    rules: rules.map((rule) => getRuleName(ruleBase, rule)),
    message,
    output: output === undefined ? undefined : ruleBase.variables[output].name,
    observations: observations.map((observation) => observationToJson(ruleBase, observation)),
    suggestion: getSuggestedLine(finding),
  };
}

export function auditToJson(
  ruleBase: RuleBase,
  audit: Audit,
): { findings: FindingJson[] } & Record<string, unknown> {
  const keyByOutputName = <Item extends { output: number }>(
    items: Item[],
    toJson: (item: Item) => object,
  ): object => Object.fromEntries(items.map((item) => [ruleBase.variables[item.output].name, toJson(item)]));
  const gaps = audit.gaps.map((gap) => {
    const { words, share, distance, disagreement } = gap;
    return { ...findingToJson(ruleBase, gap), region: words, share, distance, disagreement };
  });
  return {
    findings: [...audit.findings.map((finding) => findingToJson(ruleBase, finding)), ...gaps],
    cut: audit.cut,
    cases: audit.cases.map((result) => ({ name: getCaseName(ruleBase, result.case), passed: result.passed })),
    coverage: keyByOutputName(audit.coverage, ({ share, sampled, otherwise }) => ({
      share,
      exact: !sampled,
      ...sampled,
      otherwise,
    })),
    leaveOneOut: keyByOutputName(
      audit.recovery,
      ({ interpolated, recovered, meanError, sampled, trials }) => ({
        interpolated,
        recovered,
        meanError,
        sampled,
        rules: trials.map(({ rule, outcome, expected, concluded, error }) => ({
          rule: getRuleName(ruleBase, rule),
          outcome,
          expected,
          concluded,
          error,
        })),
      }),
    ),
  };
}
