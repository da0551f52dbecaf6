// Each fixture's results come from a separate implementation of the method.
import { readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { runLacuna } from './testing/run-lacuna';

const FIXTURE_DIRECTORY = fileURLToPath(new URL('../shared/inference/fixtures/', import.meta.url));
const FIXTURE_NAMES = readdirSync(FIXTURE_DIRECTORY).flatMap((file) =>
  file.endsWith('.frb') ? [file.slice(0, -4)] : [],
);

/**
 * Returns a deep copy of `expected` in which each number within `tolerance` of its counterpart in `actual` is
 * replaced by that counterpart.
 */
function applyTolerance(tolerance: number, actual, expected) {
  if (typeof expected === 'number') return Math.abs(actual - expected) <= tolerance ? actual : expected;
  if (typeof expected !== 'object') return expected;
  if (Array.isArray(expected))
    return expected.map((item, index) => applyTolerance(tolerance, actual?.[index], item));
  return Object.fromEntries(
    Object.entries(expected).map(([key, item]) => [key, applyTolerance(tolerance, actual?.[key], item)]),
  );
}

test.each(FIXTURE_NAMES)('%s matches the output of infer --json and table --json', (name) => {
  const { output, table, conclusions } = JSON.parse(readFileSync(`${FIXTURE_DIRECTORY}${name}.json`, 'utf8'));
  const runJsonCommand = (...args: string[]) =>
    runLacuna([...args, '--json'], { cwd: FIXTURE_DIRECTORY })
      .stdout.trim()
      .split('\n')
      .map((line) => JSON.parse(line));

  const actualTable = runJsonCommand('table', `${name}.frb`)[0][output];
  expect(actualTable).toMatchObject({ ...applyTolerance(1e-6, actualTable, table), exact: true });

  const [, min, max] =
    /^output \S+ from (\S+) to (\S+)/m.exec(readFileSync(`${FIXTURE_DIRECTORY}${name}.frb`, 'utf8')) ?? [];
  const actual = runJsonCommand('infer', `${name}.frb`, `${name}.csv`).map((row) => row.conclusions[output]);
  const getTolerance = (expected) => (expected.shares ? 1e-6 : 1e-5 * (Number(max) - Number(min)));
  expect(actual).toMatchObject(
    conclusions.map((expected, index) => applyTolerance(getTolerance(expected), actual[index], expected)),
  );
});
