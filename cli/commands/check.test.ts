import { describe, expect, it } from 'vitest';
import { runLacuna, createTempDirectory } from '../testing/run-lacuna';

const RULE_TEXT = `input X from 0 to 10 Low = triangle(0, 0, 5) High = triangle(5, 10, 10)
input "__proto__" one of Yes, No
output Z one of A, B
rule a: if X is Low then Z is A
rule b: if X is High then Z is B
if "__proto__" is Yes and X < 1 then Z is B
case "low": given X = 2
  expect Z is A
`;

function runCheck(text: string, ...options: string[]) {
  return runLacuna(['check', 'base.frb', ...options], { cwd: createTempDirectory({ 'base.frb': text }) });
}

describe('lacuna check', () => {
  it('prints located warnings and a summary, and fails on warnings only with --strict', () => {
    const { status, stdout, stderr } = runCheck(RULE_TEXT);
    expect(status).toBe(0);
    expect(stderr).toMatch(/^base\.frb:6:1: warning: Rule a and the rule on line 6 disagree on Z/);
    expect(stdout).toContain('1. X exactly 5: no rule for Z fires here');
    expect(stdout).toContain('0 errors · 1 warning · 1 of 1 case passes');
    expect(runCheck(RULE_TEXT, '--strict').status).toBe(1);
  });

  it('prints findings as JSON, with observations keyed by input name', () => {
    const { findings, coverage, cases } = JSON.parse(runCheck(RULE_TEXT, '--json').stdout);
    expect(findings[0]).toMatchObject({
      code: 'conflict',
      severity: 'warning',
      line: 6,
      rules: ['a', 'line 6'],
    });
    expect(Object.entries(findings[0].observations[0])).toEqual([
      ['X', 0],
      ['__proto__', 'Yes'],
    ]);
    expect(findings.at(-1)).toMatchObject({ code: 'gap', severity: 'info', region: 'X exactly 5' });
    expect([coverage.Z.exact, cases]).toEqual([true, [{ name: 'low', passed: true }]]);
  });

  it('prints the line that declares a suggested direction, and does not count it as a warning', () => {
    const text = `input "Oven heat" from 0 to 10 terms A, B, C output Z from 0 to 100
      if "Oven heat" is A then Z = 10 if "Oven heat" is B then Z = 20 if "Oven heat" is C then Z = 90\n`;
    const line = 'expect Z rises with "Oven heat"';
    const { status, stdout } = runCheck(text, '--strict');
    expect(status).toBe(0);
    expect(stdout).toContain(`no pair contradicts that. Add:\n    ${line}\n`);
    expect(JSON.parse(runCheck(text, '--json').stdout).findings).toMatchObject([
      { code: 'suggested-direction', severity: 'info', suggestion: line },
    ]);
    expect(runCheck(text + line, '--strict')).toMatchObject({
      status: 0,
      stdout: expect.not.stringContaining('Add:'),
    });
  });

  it('reports a failed case at the line of its expectation', () => {
    const { status, stdout, stderr } = runCheck(
      RULE_TEXT.replace('expect Z is A', 'expect Z is B'),
      '--json',
    );
    expect(status).toBe(1);
    expect(JSON.parse(stdout).findings[0]).toMatchObject({ code: 'case-failed', severity: 'error', line: 8 });
    expect(stderr).toMatch(/^base\.frb:8:\d+: Case “low” fails: Z is A/);
  });

  it('exits with 1 on an error, and still prints JSON', () => {
    const { status, stdout, stderr } = runCheck(RULE_TEXT.replace('X is High', 'X is Hihg'), '--json');
    expect(status).toBe(1);
    expect(JSON.parse(stdout).findings).toMatchObject([{ severity: 'error', line: 5, rules: [] }]);
    expect(stderr).toMatch(/^base\.frb:5:17: .*High/);
  });

  it('exits with 1 for a missing file and 2 for a usage error', () => {
    expect(runLacuna(['check', 'absent.frb'], { cwd: createTempDirectory() })).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^absent\.frb: /),
    });
    expect(runLacuna(['check']).status).toBe(2);
  });
});
