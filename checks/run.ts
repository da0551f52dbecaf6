// Usage: npm run check:materials -- DIR
// Imports the rule bases in DIR/rule-bases and fuzzylite's own examples, exports them again, and compares
// every step with fuzzylite. Also measures interpolation on the dense ones with half their rules removed.
// Exits with 1 on any disagreement.
import { existsSync, mkdtempDisposableSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { alignColumns } from '../cli/align-columns';
import { computeMeanBy } from '../shared/collections/arrays';
import { exportRuleBase } from '../shared/formats/export/export';
import { EXPORT_TARGETS } from '../shared/formats/export/targets';
import { openRuleBase } from '../shared/formats/open';
import { compile } from '../shared/inference/model';
import { readRuleBase } from '../shared/language/read';
import { InputError } from '../shared/problem';
import type { RuleBase } from '../shared/rule-base';
import { groupDigits } from '../shared/text/words';
import { compareWithFuzzylite, sumComparisonStats, type ComparisonStats } from './compare';
import {
  FUZZYLITE_EXAMPLES_DIRECTORY,
  isFuzzyliteInstalled,
  convertToFll,
  applyMatlabNegation,
  removeDefaultValues,
} from './fuzzylite';
import { REFERENCE_POINTS } from './reference-points';
import { measureRemovalErrors, REMOVAL_VARIANT_NAMES } from './rule-removal';

/**
 * The files whose import must fail, each with a pattern for the error message. Any other import error is a
 * failure.
 */
const EXPECTED_IMPORT_ERRORS: [file: RegExp, expectedMessage: RegExp][] = [
  [/^river-lidar-error-12rules\.fis/, /term 4 of SlopeDeg/],
  [/^heart-rules-only\.fcl/, /no FUNCTION_BLOCK/],
  [/tsukamoto\./, /Tsukamoto/],
  [/approximation\./, /uses "sin"/],
  [/(?:Laundry|SimpleDimmerChained|SimpleDimmerInverse)\.fis/, /tests no input/],
  [/hybrid\/.*\.fis/, /needs shapes/],
];

/** Matches the exports that may fail, written as "name as .extension". */
const ALLOWED_EXPORT_ERRORS =
  /^(?:(?:dapping|fire-alarm|robot-dodge|hybrid\/).* as \.fis|.*sugeno_tip_calculator.*|.*\.frb as .*)$/;

interface SampleFile {
  name: string;
  path: string;
  ruleBase: RuleBase;
}

const failures: string[] = [];

/** Imports the files under `directory` that match `pattern`. Unexpected results are added to `failures`. */
async function importDirectory(title: string, directory: string, pattern: RegExp): Promise<SampleFile[]> {
  const names = readdirSync(directory, { recursive: true, encoding: 'utf8' })
    .filter((name) => pattern.test(name))
    .sort();
  const samples: SampleFile[] = [];
  const expectedErrors: string[] = [];
  for (const name of names) {
    const path = join(directory, name);
    const expectedMessage = EXPECTED_IMPORT_ERRORS.find(([file]) => file.test(name))?.[1];
    try {
      const { base: ruleBase } = readRuleBase((await openRuleBase(readFileSync(path), name)).text);
      if (ruleBase && !expectedMessage) samples.push({ name, path, ruleBase });
      else failures.push(`${name} ${ruleBase ? 'was imported, but an error was expected' : 'has errors'}`);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      (error.line && expectedMessage?.test(error.message) ? expectedErrors : failures).push(
        `${name}:${error.line}: ${error.message}`,
      );
    }
  }
  console.log(`\n${title}: ${samples.length} of ${names.length} read`);
  for (const expectedError of expectedErrors) console.log(`  rejected ${expectedError}`);
  return samples;
}

/** Prints the totals of `statsList`, and adds up to three failures per file to `failures`. */
function reportStats(title: string, statsList: readonly ComparisonStats[]): void {
  const {
    agreedCount,
    agreedWithThresholdCount,
    answeredCount,
    filledCount,
    maxDifference,
    failures: mismatches,
  } = sumComparisonStats(statsList);
  const counts = Object.entries({
    agree: agreedCount,
    'agree above the strength threshold': agreedWithThresholdCount,
    'NaN answered or explained': answeredCount,
    'gaps filled': filledCount,
    differ: mismatches.length,
  });
  const countTexts = counts
    .filter(([label, count]) => count > 0 || label === 'differ')
    .map(([label, count]) => `${groupDigits(count)} ${label}`);
  console.log(
    `  ${title}: ${statsList.length} files; ${countTexts.join(', ')}; largest difference ${maxDifference.toExponential(1)}`,
  );
  for (const stats of statsList) failures.push(...stats.failures.slice(0, 3));
}

/**
 * Runs `callback` on `samples` with a concurrency of 2, so that fuzzylite and Lacuna run in parallel. Omits
 * undefined results.
 */
async function mapConcurrently<Result>(
  samples: readonly SampleFile[],
  callback: (sample: SampleFile) => Promise<Result | undefined>,
): Promise<Result[]> {
  const queue = samples.values();
  const results: Result[] = [];
  const drainQueue = async (): Promise<void> => {
    for (const sample of queue) {
      const result = await callback(sample);
      if (result) results.push(result);
    }
  };
  await Promise.all([drainQueue(), drainQueue()]);
  return results;
}

async function checkImports(directory: string, samples: readonly SampleFile[]): Promise<void> {
  const statsList = await mapConcurrently(samples, async ({ name, path, ruleBase }) => {
    const engine = await convertToFll(directory, path);
    if (engine)
      return compareWithFuzzylite(
        directory,
        name,
        ruleBase,
        applyMatlabNegation(removeDefaultValues(engine)),
      );
    if (!REFERENCE_POINTS.some(({ file }) => file === name))
      failures.push(`${name} has no reference point, and fuzzylite can't load it`);
  });
  reportStats('imports', statsList);
}

async function checkExports(directory: string, samples: readonly SampleFile[]): Promise<void> {
  for (const [target, fillGaps] of [
    ['fll', false],
    ['fis', false],
    ['fcl-fuzzylite', false],
    ['fll', true],
  ] as const) {
    const { extension } = EXPORT_TARGETS[target];
    const statsList = await mapConcurrently(samples, async ({ name, ruleBase }) => {
      const exported = await exportRuleBase(ruleBase, target, { fillGaps }).catch((error: unknown) => {
        if (!(error instanceof InputError)) throw error;
        const exportLabel = `${name} as .${extension}`;
        if (ALLOWED_EXPORT_ERRORS.test(exportLabel))
          console.log(`    rejected ${exportLabel}: ${error.message.split('. ')[0]}`);
        else failures.push(`${exportLabel}: ${error.message}`);
      });
      if (!exported) return undefined;
      const file = join(directory, `${name.replace(/\W/g, '-')}.${extension}`);
      writeFileSync(file, exported.content);
      const engine = await convertToFll(directory, file);
      const hasNote = (noteCode: string): boolean => exported.notes.some(({ code }) => code === noteCode);
      const gapFilling = fillGaps ? (hasNote('gaps-left') ? 'partial' : 'complete') : undefined;
      if (engine)
        return compareWithFuzzylite(
          directory,
          `${name} as .${extension}`,
          ruleBase,
          applyMatlabNegation(engine),
          { gapFilling, allowsWeakMatches: hasNote('weak-match') },
        );
      failures.push(`fuzzylite can't load ${name} as .${extension}`);
    });
    reportStats(`exports to .${extension}${fillGaps ? ' with gaps filled' : ''}`, statsList);
  }
}

function checkReferencePoints(samples: readonly SampleFile[]): void {
  for (const { file, inputs, expected } of REFERENCE_POINTS) {
    const ruleBase = samples.find(({ name }) => name === file)?.ruleBase;
    const conclusions = ruleBase
      ? compile(ruleBase).conclude(ruleBase.variables.map(({ name }) => inputs[name]))
      : [];
    for (const [name, value] of Object.entries(expected)) {
      const actual =
        conclusions.find(({ output }) => ruleBase?.variables[output].name === name)?.value ?? NaN;
      if (!(Math.abs(actual - value) <= 1e-4))
        failures.push(`${file}: ${name} is ${actual}, expected ${value}`);
    }
  }
  console.log(`  reference points: ${REFERENCE_POINTS.length}`);
}

/**
 * Prints each dense rule base's errors. As imported, their mean must be lower under `continuous` than under
 * `directed`.
 */
function checkRuleRemoval(samples: readonly SampleFile[]): void {
  const results = samples.flatMap(({ name, ruleBase }) => {
    const errors = measureRemovalErrors(ruleBase);
    return errors ? [{ name: `${name} (${ruleBase.rules.length} rules)`, errors }] : [];
  });
  const meanErrors = REMOVAL_VARIANT_NAMES.map((_, index) =>
    computeMeanBy(results, ({ errors }) => errors[index]),
  );
  const rows = [...results, { name: 'mean', errors: meanErrors }].map(({ name, errors }) => [
    name,
    ...errors.map((error) => (100 * error).toFixed(2)),
  ]);
  console.log('\nDense rule bases with half their rules removed');
  console.log(alignColumns([['mean error, % of the range', ...REMOVAL_VARIANT_NAMES], ...rows]).join('\n'));
  const [directedError, continuousError] = meanErrors;
  if (!(continuousError < directedError))
    failures.push(
      `With half the rules removed, the mean error is ${continuousError} under continuous, and ${directedError} under directed`,
    );
}

/** Runs every check on the files in `materialsDirectory`, and adds each disagreement to `failures`. */
async function runChecks(materialsDirectory: string): Promise<void> {
  using tempDirectory = mkdtempDisposableSync(join(tmpdir(), 'lacuna-checks-'));
  const directory = tempDirectory.path;
  const thirdPartySamples = await importDirectory(
    'Third-party files',
    join(materialsDirectory, 'rule-bases'),
    /\.(?:fis|fll|fcl|xml)$/,
  );
  checkReferencePoints(thirdPartySamples);

  if (!isFuzzyliteInstalled()) {
    checkRuleRemoval(thirdPartySamples);
    return console.log(
      "\nSKIPPED: every comparison with fuzzylite, which isn't installed (apt-get install fuzzylite).",
    );
  }
  await checkImports(directory, thirdPartySamples);
  await checkExports(directory, thirdPartySamples);

  let distinctExamples: SampleFile[] = [];
  if (existsSync(FUZZYLITE_EXAMPLES_DIRECTORY)) {
    const examples = await importDirectory(
      "fuzzylite's examples",
      FUZZYLITE_EXAMPLES_DIRECTORY,
      /\.(?:fis|fll|fcl)$/,
    );
    await checkImports(directory, examples);
    distinctExamples = examples.filter(({ name }) => name.endsWith('.fll') && !name.startsWith('original'));
    await checkExports(directory, distinctExamples);
  } else console.log(`\nSKIPPED: fuzzylite's examples, which aren't in ${FUZZYLITE_EXAMPLES_DIRECTORY}.`);

  await checkExports(
    directory,
    await importDirectory(
      "Lacuna's examples",
      fileURLToPath(new URL('../examples', import.meta.url)),
      /\.frb$/,
    ),
  );
  checkRuleRemoval([...thirdPartySamples, ...distinctExamples]);
}

const [directoryArgument] = process.argv.slice(2);
if (!directoryArgument) {
  console.error(
    'Usage: npm run check:materials -- DIR, where DIR is the directory that contains rule-bases/',
  );
  process.exit(2);
}

await runChecks(directoryArgument);
console.log(failures.length > 0 ? `\nFAILED\n${failures.join('\n')}` : '\nNo disagreement.');
process.exitCode = failures.length > 0 ? 1 : 0;
