// Runs Debian's fuzzylite as a test oracle.
import { execFile, spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';

export const FUZZYLITE_EXAMPLES_DIRECTORY = '/usr/share/doc/fuzzylite/examples';

const DEFUZZIFIER_RESOLUTION = 10_000;
const PRECISION_ARGUMENTS = ['-decimals', '20'];

export function isFuzzyliteInstalled(): boolean {
  return !spawnSync('fuzzylite', { stdio: 'ignore' }).error;
}

/** Converts the file at `inputPath` to `format` in `directory`, and returns the converted text. */
async function runFuzzylite(
  directory: string,
  inputPath: string,
  format: string,
  extraArguments: string[] = [],
): Promise<string> {
  const outputPath = join(directory, `${randomUUID()}.${format}`);
  await promisify(execFile)('fuzzylite', [
    ...PRECISION_ARGUMENTS,
    '-i',
    inputPath,
    '-o',
    outputPath,
    '-of',
    format,
    ...extraArguments,
  ]);
  return readFile(outputPath, 'utf8');
}

/**
 * Returns `file` as fuzzylite parses it, in FLL, with a high defuzzifier resolution. Returns undefined if
 * fuzzylite cannot load the file.
 */
export async function convertToFll(directory: string, file: string): Promise<string | undefined> {
  const engine = await runFuzzylite(directory, file, 'fll').catch(() => undefined);
  return (
    engine?.replace(/^( *defuzzifier: (?!Weighted)\w+) \d+/gm, `$1 ${DEFUZZIFIER_RESOLUTION}`) || undefined
  );
}

/**
 * Removes the default and previous-value settings from `engine`, so that it returns NaN wherever no rule
 * fires.
 */
export function removeDefaultValues(engine: string): string {
  return engine
    .replace(/default: .*/g, 'default: nan')
    .replaceAll('lock-previous: true', 'lock-previous: false');
}

/**
 * Rewrites negated consequents in `engine` as complement terms, as MATLAB defines them; fuzzylite would apply
 * "not" to the firing strength. Supports only Gaussian terms.
 */
export function applyMatlabNegation(engine: string): string {
  if (!/ then \S+ is not /.test(engine)) return engine;
  const complement = '$&\n  term: not_$1 Function 1 - exp(0 - (x - $2) * (x - $2) / (2 * $3 * $3))';
  return engine
    .replace(/( then \S+ is not) /g, '$1_')
    .replace(/^ *term: (\S+) Gaussian ([^-\s]+) (\S+)$/gm, complement);
}

/** Returns the width of each output's range in the FLL source `engine`. */
export function getOutputRangeWidths(engine: string): number[] {
  return [...engine.matchAll(/^OutputVariable:[^]*?range: (\S+) (\S+)/gm)].map(
    ([, min, max]) => Number(max) - Number(min),
  );
}

/** Evaluates the FLL source `engine`, and returns one row of output values per row of `points`. */
export async function evaluateWithFuzzylite(
  directory: string,
  engine: string,
  points: readonly number[][],
): Promise<number[][]> {
  const basePath = join(directory, randomUUID());
  await writeFile(`${basePath}.fll`, engine);
  await writeFile(`${basePath}.fld`, points.map((point) => point.join(' ')).join('\n'));
  const table = await runFuzzylite(directory, `${basePath}.fll`, 'fld', [
    '-d',
    `${basePath}.fld`,
    '-dheader',
    'false',
    '-dinputs',
    'false',
  ]);
  return table
    .trim()
    .split('\n')
    .map((row) => row.trim().split(/\s+/).map(Number));
}
