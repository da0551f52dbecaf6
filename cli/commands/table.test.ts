import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, test } from 'vitest';
import { generateRuleBase } from '../../bench/workloads';
import { printRuleBase } from '../../shared/language/print';
import { LACUNA_PATH, runLacuna, createTempDirectory } from '../testing/run-lacuna';

const RULES = `input A one of U, V  input B one of U, "=1+1"  output Y one of P, Q
rule one: if A is U then Y is P
rule two: if A is U and B is U then Y is P
rule three: if B is U then Y is Q`;

test('prints the size, gains and weights as text', () => {
  const { stdout } = runLacuna(['table', 'a.frb'], { cwd: createTempDirectory({ 'a.frb': RULES }) });
  expect(stdout).toContain('Y: 5 rows, 4 after dropping repeats.');
  // Either input leaves three rows split 2 to 1, and one row alone: 1 − 0.75 × 0.9183.
  expect(stdout).toMatch(/A +0\.3113 +0\.5000 +0\.5000/);
});

test('the gain by size, and the weights derived from it, are shown only under continuous', () => {
  // The single cut that matters, between 0 and 100, is decided by A alone. B only separates 100 from 100.001.
  const rules = `input A one of U, V  input B one of U, V  output Y from 0 to 101
    if A is U then Y = 0
    if A is V and B is U then Y = 100
    if A is V and B is V then Y = 100.001`;
  const cwd = createTempDirectory({ 'a.frb': rules, 'b.frb': `${rules}\nset interpolation = directed` });
  const runTable = (...args: string[]) => runLacuna(['table', ...args], { cwd }).stdout;
  expect(runTable('a.frb')).toMatch(
    /Gain by size \(bits\) +Weight in use\n +A +1\.0000 +0\.6667 +1\.0000 +0\.9990/,
  );
  expect(runTable('b.frb')).toMatch(/Weight +Weight in use\n +A +1\.0000 +0\.6667 +0\.6667/);
  expect(JSON.parse(runTable('a.frb', '--json').trim()).Y).toMatchObject({
    gains: { A: 1, B: 0.5 },
    workingGains: { A: expect.closeTo(1, 4), B: expect.closeTo(0, 4) },
    workingWeights: { A: expect.closeTo(0.999, 4), B: expect.closeTo(0.001, 4) },
  });
});

test('--rows omits duplicates, lists conflicts, and escapes formulas', () => {
  const { stdout } = runLacuna(['table', 'a.frb', '--rows'], {
    cwd: createTempDirectory({ 'a.frb': RULES }),
  });
  expect(stdout).toBe(
    'A,B,Y,rule,conflicts with\nU,U,P,one,three\nU,\'=1+1,P,one,\nU,U,Q,three,"one; two"\nV,U,Q,three,\n',
  );
});

test('--rows streams a table of 1e21 rows, and exits with 0 when the pipe closes', async () => {
  const cwd = createTempDirectory({
    'a.frb': printRuleBase(generateRuleBase({ inputCount: 30, ruleCount: 200, conditionCount: 3 })),
  });
  const child = spawn(process.execPath, [LACUNA_PATH, 'table', 'a.frb', '--rows'], { cwd });
  const [firstChunk] = await once(child.stdout, 'data');
  child.stdout.destroy();
  expect(String(firstChunk)).toMatch(/^X1,X2,/);
  expect([await child.stderr.toArray(), child.exitCode ?? (await once(child, 'exit'))[0]]).toEqual([[], 0]);
});

test.each([
  ['', /^a\.frb:1:1: /],
  [Uint8Array.of(0x89, 0x50, 0, 0, 1, 2, 0, 0, 0, 0xff, 0xfe), /^a\.frb:1:1: .*text/],
  ['input X from 0 to 9\n A = triangle(3, 2, 1)\noutput Y one of P', /^a\.frb:2:\d+: .*low to high/],
  ['input X from 5 to 5\noutput Y one of P', /^a\.frb:1:\d+: /],
  [`${RULES}\ninput a one of U`, /^a\.frb:5:7: /],
  [`${RULES}\nif A is U then Yy is P`, /^a\.frb:5:16: .*Did you mean Y/],
  [`${RULES}\nif ${'('.repeat(10_000)}A is U${')'.repeat(10_000)} then Y is P`, /^a\.frb:5:\d+: /],
])('invalid input %# produces a located error and exit status 1', (content, message) => {
  const result = runLacuna(['table', 'a.frb'], { cwd: createTempDirectory({ 'a.frb': content }) });
  expect(result).toEqual({ status: 1, stdout: '', stderr: expect.stringMatching(message) });
});

test('a usage error exits with 2, and a missing file with 1 and a message', () => {
  const cwd = createTempDirectory({ 'a.frb': RULES });
  expect(
    [['table'], ['table', 'a.frb', '--for', 'Z']].map((args) => runLacuna(args, { cwd }).status),
  ).toEqual([2, 2]);
  expect(runLacuna(['table', 'b.frb'], { cwd })).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^b\.frb: There is no such file/),
  });
});
