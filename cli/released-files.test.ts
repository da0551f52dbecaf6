// Version 0.1.0 wrote every file in the fixture directory, including the conclusions in each `.jsonl`.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import type { NamedConclusion, NamedResult } from '../shared/batch/result-json';
import { readRuleBase } from '../shared/language/read';
import { createTempDirectory, runLacuna } from './testing/run-lacuna';

const FIXTURE_DIRECTORY = fileURLToPath(
  new URL('../shared/inference/fixtures/released-0.1.0/', import.meta.url),
);
const TOLERANCE = 1e-9;

const readFixture = (file: string) => readFileSync(join(FIXTURE_DIRECTORY, file), 'utf8');

/** Returns the conclusions of every row and output in `jsonLines`, in order. */
function parseConclusions(jsonLines: string): NamedConclusion[] {
  return jsonLines
    .trim()
    .split('\n')
    .flatMap((line) => Object.values((JSON.parse(line) as NamedResult).conclusions));
}

/** Pairs each conclusion in `name`.jsonl with the one that `infer` now gives, with `setting` appended to the rules. */
function inferReleasedRows(name: string, dataFile: string, setting = '') {
  const cwd = createTempDirectory({ 'rules.frb': `${readFixture(`${name}.frb`)}\n${setting}` });
  const { status, stdout } = runLacuna(['infer', 'rules.frb', join(FIXTURE_DIRECTORY, dataFile), '--json'], {
    cwd,
  });
  const [expected, actual] = [readFixture(`${name}.jsonl`), stdout].map(parseConclusions);
  expect([status, actual.length]).toEqual([0, expected.length]);
  return expected.map((conclusion, index) => ({ expected: conclusion, actual: actual[index] }));
}

function hasChanged({ expected, actual }: ReturnType<typeof inferReleasedRows>[number]): boolean {
  return typeof expected.value === 'number' && typeof actual.value === 'number'
    ? !(Math.abs(actual.value - expected.value) <= TOLERANCE)
    : actual.value !== expected.value;
}

test.each([
  ['learned-compact', 'watering-log.csv'],
  ['learned-drw', 'watering-log.csv'],
  ['learned-tsk', 'watering-log.csv'],
  ['imported', 'imported.csv'],
])('%s.frb keeps every matched value on %s', (name, dataFile) => {
  const matchedPairs = inferReleasedRows(name, dataFile).filter(
    ({ expected }) => expected.status === 'matched',
  );
  expect(matchedPairs.length).toBeGreaterThan(0);
  expect(matchedPairs.filter(hasChanged)).toEqual([]);
});

test('irrigation.frb keeps every value with `set interpolation = directed`', () => {
  const pairs = inferReleasedRows('irrigation', 'watering-log.csv', 'set interpolation = directed');
  expect(pairs.filter(hasChanged)).toEqual([]);
});

test.each(readdirSync(FIXTURE_DIRECTORY).filter((file) => file.endsWith('.frb')))(
  '%s opens without an error',
  (file) => {
    const { base, problems } = readRuleBase(readFixture(file));
    expect(problems.filter(({ severity }) => severity === 'error')).toEqual([]);
    expect(base?.rules.length).toBeGreaterThan(0);
  },
);
