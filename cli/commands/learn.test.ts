import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runLacuna, createTempDirectory } from '../testing/run-lacuna';

const readExample = (name: string) =>
  readFileSync(new URL(`../../examples/${name}`, import.meta.url), 'utf8');
const FILES = { 'log.csv': readExample('watering-log.csv'), 'expert.frb': readExample('irrigation.frb') };

function createProject(files: Record<string, string> = FILES) {
  const cwd = createTempDirectory(files);
  return {
    runCommand: (commandLine: string) => runLacuna(commandLine.split(' '), { cwd }),
    readFile: (name: string) => readFileSync(join(cwd, name), 'utf8'),
  };
}

test('learn writes a rule base that infer accepts, and reports the excluded columns', () => {
  const { runCommand, readFile } = createProject();
  const { status, stderr } = runCommand(
    'learn log.csv --target leaves --ordered Leaves=Fresh,Curled,Wilted --ignore Water -o out.frb',
  );
  expect(status).toBe(0);
  expect(stderr).toContain('log.csv:1:2: note: Date is left out, because it holds dates or times.');
  expect(readFile('out.frb')).toContain('output Leaves ordered Fresh, Curled, Wilted');
  const rows = runCommand('infer out.frb log.csv --json').stdout.trim().split('\n');
  const actualLabels = FILES['log.csv']
    .trim()
    .split('\n')
    .slice(1)
    .map((line) => line.split(',')[6]);
  const correctRows = rows.filter(
    (row, rowIndex) => JSON.parse(row).conclusions.Leaves.value === actualLabels[rowIndex],
  );
  expect(correctRows.length / actualLabels.length).toBeGreaterThan(0.85);
});

test('learn --extend preserves the text, and evaluate --base scores each rule', () => {
  const { runCommand, readFile } = createProject();
  expect(runCommand('learn log.csv --extend expert.frb -o extended.frb').stderr).toMatch(
    /fired on \d+ of 240 rows. Added \d+ rules?\. The value also changes for \d+ rows that your rules match only weakly/,
  );
  for (const line of FILES['expert.frb'].split('\n')) expect(readFile('extended.frb')).toContain(line);
  const [before, after] = ['expert', 'extended'].map((name) =>
    JSON.parse(runCommand(`evaluate log.csv --base ${name}.frb --json`).stdout),
  );
  expect(after.interpolated).toBeLessThan(before.interpolated);
  expect(after.byRule.slice(0, 7)).toEqual(before.byRule);
});

test('evaluate prints the documented JSON fields, and accepts a test file', () => {
  const { runCommand } = createProject({
    'a.csv': 'X,Y\n1.5,p\n2.5,p\n8.5,q\n9.5,q\n',
    'b.csv': 'Y,X\np,1\nq,9\np,9\nq,8\n',
  });
  const result = JSON.parse(runCommand('evaluate a.csv --method grid --test b.csv --json').stdout);
  expect(result).toMatchObject({ accuracy: 0.75, rules: 2, conditions: 1, sensitivity: [0.5, 1] });
});

test("evaluate ranks several methods over several files, and runs the paper's experiment", () => {
  const createCurveCsv = (power: number) =>
    ['X,Y', ...Array.from({ length: 40 }, (_, x) => `${x / 4},${x ** power / 8}`)].join('\n');
  const { runCommand } = createProject({ ...FILES, 'a.csv': createCurveCsv(1), 'b.csv': createCurveCsv(2) });
  const { stdout } = runCommand('evaluate a.csv b.csv --method compact,grid --folds 2');
  expect(stdout).toContain("Friedman's test: χ² = 2.00 with 1 degree of freedom, p = 0.157.");
  expect(stdout).toContain("Holm's test against compact");
  expect(runCommand('evaluate log.csv --target Leaves --paper --repeats 1').stdout).toMatch(
    /weighted T-FRI against firing alone +\+\d[^]*continuous against weighted T-FRI/,
  );
});

test.each([
  ['learn one.csv -o out.frb', 1, 'one.csv:1: Y is a in every row'],
  ['learn log.csv --target Watr', 1, 'Did you mean "Water"?'],
  ['learn log.csv -o log.csv', 2, 'would replace log.csv'],
  ['learn log.csv --terms 5', 2, '--terms is for --method grid'],
  ['evaluate log.csv --method gird', 2, 'Did you mean grid?'],
  ['evaluate ragged.csv --method grid', 1, 'ragged.csv:4: '],
])('%s exits with %d', (commandLine, status, message) => {
  const { runCommand } = createProject({
    ...FILES,
    'one.csv': 'X,Y\n1.5,a\n2.5,a\n',
    'ragged.csv': 'X,Y\n1.5,a\n2.5,b\n3,4,a\n5,b\n6,a\n',
  });
  expect(runCommand(commandLine)).toMatchObject({ status, stderr: expect.stringContaining(message) });
});
