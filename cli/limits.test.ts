// When a limit is exceeded, the built command must fail with a one-line error, within bounded memory and
// time.
import { readFileSync } from 'node:fs';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { LIMITS } from '../shared/language/limits';
import { runLacuna, createTempDirectory } from './testing/run-lacuna';

const RESOURCE_LIMITS = { heapMegabytes: 512, timeout: 45_000 };

const joinIndexed = (count: number, formatItem: (index: number) => string, separator = '\n') =>
  Array.from({ length: count }, (_, index) => formatItem(index)).join(separator);
const readFanFixture = (extension: string) =>
  readFileSync(new URL(`../shared/formats/testing/fan.${extension}`, import.meta.url), 'utf8');
const declareInputs = (count: number) =>
  `${joinIndexed(count, (index) => `input X${index} from 0 to 4 terms A, B, C, D, E`)}\n`;
const listLabels = (count: number) => joinIndexed(count, (index) => `L${index}`, ',');

const DECLARATIONS = `${declareInputs(1)}output Y from 0 to 9\n`;
const RULES = `${DECLARATIONS}if X0 is A then Y = 1\nif X0 is E then Y = 9\n`;

/** Creates a small zip file whose central directory declares a sheet of `unpackedBytes`. */
function createWorkbook(unpackedBytes: number) {
  const zip = Buffer.from(zipSync({ 'xl/worksheets/sheet1.xml': new Uint8Array(100) }, { level: 0 }));
  zip.writeUInt32LE(unpackedBytes, zip.indexOf('PK\x01\x02') + 24);
  return zip;
}

function runCommand(command: string, files: Record<string, string | Uint8Array>) {
  return runLacuna(command.split(' '), {
    cwd: createTempDirectory({ 'rules.frb': RULES, ...files }),
    ...RESOURCE_LIMITS,
  });
}

// prettier-ignore
const OVER_LIMIT_CASES: [message: string, command: string, createContent: () => string | Uint8Array][] = [
  ['100,000,000 characters', 'check big.frb', () => Buffer.alloc(LIMITS.characters + 1, ' ')],
  ['21,000,000 words, numbers and signs', 'check big.frb', () => Buffer.alloc(LIMITS.tokens + 1, 'a+')],
  ['200,000 rules', 'check big.frb', () => DECLARATIONS + 'if X0 is A then Y = 1\n'.repeat(LIMITS.rules + 1)],
  ['1,000 inputs and outputs', 'check big.frb', () => declareInputs(LIMITS.variables + 1)],
  ['10,000 terms or labels', 'check big.frb', () => `output Y one of ${listLabels(LIMITS.termsPerVariable + 1)}`],
  ['100,000 terms and labels', 'check big.frb', () => joinIndexed(11, (index) => `output Y${index} one of ${listLabels(9091)}`)],
  ['50,000 cases', 'check big.frb', () => RULES + joinIndexed(LIMITS.cases + 1, (index) => `case "${index}": given X0 = 1`)],
  ['200,000 expectations', 'check big.frb', () => `${RULES}case "a": given X0 = 1${'\nexpect Y = 1'.repeat(LIMITS.expectations + 1)}`],
  ['10,000 conditions', 'check big.frb', () => `${DECLARATIONS}if ${'X0 is A or '.repeat(LIMITS.conditionsPerRule)}X0 is B then Y = 1`],
  ['100 deep', 'check big.frb', () => `${DECLARATIONS}if ${'('.repeat(101)}X0 is A${')'.repeat(101)} then Y = 1`],
  ['100 deep', 'convert big.fcl', () => readFanFixture('fcl').replace('Heat IS cool', `${'('.repeat(101)}$&${')'.repeat(101)}`)],
  ['100 deep', 'convert big.fll', () => readFanFixture('fll').replace('Heat is cool', `${'('.repeat(101)}$&${')'.repeat(101)}`)],
  ['20,000,000 characters', 'convert big.fis', () => readFanFixture('fis').padEnd(20_000_001)],
  ['200,000 rules', 'convert big.fis', () => readFanFixture('fis').replace(/NumRules=\d+\n/, '') + '1 1, 1 (1) : 1\n'.repeat(LIMITS.rules)],
  ['20,000 columns', 'infer rules.frb big.csv', () => `X0,${listLabels(20_000)}\n1${',1'.repeat(20_000)}\n`],
  ['16 million characters', 'infer rules.frb big.csv', () => 'X0\n1\n'.padEnd(17_000_000, '1')],
  ['500 MB', 'infer rules.frb big.xlsx', () => createWorkbook(500_000_001)],
  ['20,000 rows', 'report rules.frb big.csv', () => `X0\n${'1\n'.repeat(20_001)}`],
  ['200', 'learn big.csv --labels Y --target Y', () => `X,Y\n${joinIndexed(402, (index) => `${index % 7},L${index % 201}`)}`],
];

test.each(OVER_LIMIT_CASES)('more than %s is rejected by %s', (message, command, createContent) => {
  const [file] = /big\.\w+/.exec(command)!;
  const { status, stderr } = runCommand(command, { [file]: createContent() });
  expect(stderr.trimEnd().split('\n')).toEqual([expect.stringContaining(message)]);
  expect(stderr).toMatch(/^big\.\w+(:\d+)*: /);
  expect(status).toBe(1);
});

test('a table that exceeds the in-memory row limit is rejected during reading', () => {
  const cwd = createTempDirectory({ 'big.csv': `X,Y\n${'1,2\n'.repeat(5_000_001)}` });
  const { status, stderr } = runLacuna(['learn', 'big.csv'], {
    cwd,
    ...RESOURCE_LIMITS,
    heapMegabytes: 1024,
  });
  expect(stderr).toContain('only up to 5,000,000 rows');
  expect(status).toBe(1);
});

/** Returns the conclusion for Y with every input set to `value`. */
function inferOutput(text: string, inputCount: number, value: number) {
  const pairs = joinIndexed(inputCount, (index) => `X${index}=${value}`, ' ');
  const { status, stdout, stderr } = runCommand(`infer rules.frb --json ${pairs}`, { 'rules.frb': text });
  expect(status, stderr).toBe(0);
  return { ...JSON.parse(stdout).conclusions.Y, stderr };
}

const createOrPairs = (count: number) =>
  joinIndexed(count, (index) => `(X${index} is B or X${index} is C)`, ' and ');

test('a rule of 40 bracketed "or" pairs fires, and is excluded from interpolation with a warning', () => {
  const text = `${declareInputs(40)}output Y from 0 to 9
    rule pairs: if ${createOrPairs(40)} then Y = 2
    rule low: if X0 is A then Y = 1
    rule high: if X0 is E then Y = 9`;
  expect(inferOutput(text, 40, 1.5)).toMatchObject({ status: 'matched', value: 2, rules: ['pairs'] });
  const gapResult = inferOutput(text, 40, 3);
  expect(gapResult).toMatchObject({ status: 'interpolated', rules: ['high', 'low'] });
  expect(gapResult.stderr).toMatch(/^rules\.frb:42:\d+: warning: .*too many combinations.*It still fires/);
});

test('long rules are excluded from interpolation before they exhaust memory', () => {
  const trailingConditions = joinIndexed(286, (index) => `X${index + 14} is B`, ' and ');
  const text = `${declareInputs(300)}output Y from 0 to 9
    ${joinIndexed(30, () => `if ${createOrPairs(14)} and ${trailingConditions} then Y = 2`)}
    rule low: if X0 is A then Y = 1
    rule high: if X0 is E then Y = 9`;
  expect(inferOutput(text, 300, 3)).toMatchObject({ status: 'interpolated', rules: ['high', 'low'] });
});

test('50,000 rules over 100 inputs are within every limit', () => {
  const getBase5Digit = (ruleIndex: number, digitIndex: number) =>
    Math.floor(ruleIndex / 5 ** digitIndex) % 5;
  const createCondition = (ruleIndex: number) =>
    joinIndexed(
      7,
      (digitIndex) =>
        `X${(ruleIndex + 13 * digitIndex) % 100} is ${'ABCDE'[getBase5Digit(ruleIndex, digitIndex)]}`,
      ' and ',
    );
  const rules = joinIndexed(
    50_000,
    (ruleIndex) => `rule r${ruleIndex}: if ${createCondition(ruleIndex)} then Y = ${ruleIndex % 9}`,
  );
  // With every input at the peak of B, only the rule whose digits are all 1 can fire: 1111111 in base 5.
  expect(inferOutput(`${declareInputs(100)}output Y from 0 to 9\n${rules}`, 100, 1)).toMatchObject({
    status: 'matched',
    rules: ['r19531'],
    value: 19_531 % 9,
  });
});

test('rules with too many conditions to audit are rejected by check', () => {
  // Each rule expands to 1,024 boxes, which diverge from all others early in the prefix tree and then have 20
  // more conditions.
  const trailingConditions = joinIndexed(20, (index) => `X${index + 21} is B`, ' and ');
  const disjunctions = joinIndexed(
    10,
    (index) => `(X${2 * index + 1} is B or X${2 * index + 2} is B)`,
    ' and ',
  );
  const rules = joinIndexed(
    50,
    (index) => `if X0 > ${index / 100} and ${disjunctions} and ${trailingConditions} then Y = 1`,
  );
  const cwd = createTempDirectory({ 'big.frb': `${declareInputs(41)}output Y from 0 to 9\n${rules}` });
  const { status, stderr } = runLacuna(['check', 'big.frb'], {
    cwd,
    ...RESOURCE_LIMITS,
    heapMegabytes: 1024,
  });
  expect(stderr).toContain('the limit is about 1,000,000 conditions');
  expect(status).toBe(1);
});
