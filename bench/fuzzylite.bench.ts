// Compares `lacuna infer` with fuzzylite 6 on the same rules and rows, file to file, each as a whole process.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { exportRuleBase } from '../shared/formats/export/export';
import { printRuleBase } from '../shared/language/print';
import { groupDigits } from '../shared/text/words';
import { createBenchDirectory, runBuiltCli, runProgram, measureMedianMs, type Measurement } from './measure';
import { generateRuleBase, writeRows, type Workload } from './workloads';

const SCENARIOS: { name: string; workload: Workload; rowCount: number; minSpeedup: number }[] = [
  {
    name: '2 inputs, 25 rules',
    workload: { inputCount: 2, ruleCount: 'all' },
    rowCount: 1_000_000,
    minSpeedup: 2,
  },
  {
    name: '4 inputs, 625 rules',
    workload: { inputCount: 4, ruleCount: 'all' },
    rowCount: 200_000,
    minSpeedup: 12,
  },
  {
    name: '8 inputs, 5,000 rules',
    workload: { inputCount: 8, ruleCount: 5000 },
    rowCount: 20_000,
    minSpeedup: 25,
  },
  {
    name: '8 inputs, 1,000 narrow rules',
    workload: { inputCount: 8, ruleCount: 1000, narrowTerms: true },
    rowCount: 100_000,
    minSpeedup: 15,
  },
];

const TIMED_RESOLUTION = 100;
const AGREEMENT_CHECK = { rowCount: 1000, resolution: 5000, tolerance: 0.1 };

/** Checks that both engines agree within the tolerance, then times each and reports the speedup. */
async function measureScenario(
  directory: string,
  { name, workload, rowCount, minSpeedup }: (typeof SCENARIOS)[number],
): Promise<Measurement[]> {
  const resolvePath = (file: string): string => join(directory, file);
  const ruleBase = generateRuleBase(workload);
  // Rules then fire exactly as in fuzzylite, as they do in an import.
  ruleBase.settings.cutoff = 0;
  const fll = String((await exportRuleBase(ruleBase, 'fll')).content);
  writeFileSync(resolvePath('rules.frb'), printRuleBase(ruleBase));
  const writeInputFiles = (rowCount: number, resolution: number): void => {
    writeFileSync(resolvePath('rules.fll'), fll.replace(/Centroid \d+/, `Centroid ${resolution}`));
    writeRows(resolvePath('rows.csv'), workload.inputCount, rowCount);
    writeRows(resolvePath('rows.fld'), workload.inputCount, rowCount, ' ');
  };
  const inferWithLacuna = (): unknown =>
    runBuiltCli(['infer', resolvePath('rules.frb'), resolvePath('rows.csv'), '-o', resolvePath('out.csv')]);
  const inferWithFuzzylite = (): unknown =>
    runProgram('fuzzylite', [
      '-i',
      resolvePath('rules.fll'),
      '-of',
      'fld',
      '-d',
      resolvePath('rows.fld'),
      '-o',
      resolvePath('out.fld'),
    ]);
  const readOutputs = (file: string, separator: string): number[] =>
    readFileSync(resolvePath(file), 'utf8')
      .trim()
      .split('\n')
      .slice(1)
      .map((line) => parseFloat(line.split(separator)[workload.inputCount]));

  writeInputFiles(AGREEMENT_CHECK.rowCount, AGREEMENT_CHECK.resolution);
  inferWithLacuna();
  inferWithFuzzylite();
  const [actual, expected] = [readOutputs('out.csv', ','), readOutputs('out.fld', ' ')];
  // Where fuzzylite returns NaN, Lacuna must return a number, and any number is accepted.
  const mismatchIndex = actual.findIndex(
    (value, row) => Number.isNaN(value) || Math.abs(value - expected[row]) > AGREEMENT_CHECK.tolerance,
  );
  if (
    mismatchIndex >= 0 ||
    actual.length !== AGREEMENT_CHECK.rowCount ||
    expected.length !== AGREEMENT_CHECK.rowCount
  ) {
    throw new Error(
      `${name}: the outputs differ at row ${mismatchIndex + 1}: ${actual[mismatchIndex]} and ${expected[mismatchIndex]}.`,
    );
  }

  writeInputFiles(rowCount, TIMED_RESOLUTION);
  const [lacunaMs, fuzzyliteMs] = [
    await measureMedianMs(inferWithLacuna, 5),
    await measureMedianMs(inferWithFuzzylite, 1),
  ];
  const title = `${name}, ${groupDigits(rowCount)} rows`;
  return [
    { name: `${title}: fuzzylite`, value: fuzzyliteMs, unit: 'ms' },
    { name: `${title}: Lacuna`, value: lacunaMs, unit: 'ms' },
    {
      name: `${title}: times as fast`,
      value: fuzzyliteMs / lacunaMs,
      unit: '×',
      target: { minValue: minSpeedup },
    },
  ];
}

export default async function measureFuzzyliteComparison(): Promise<Measurement[]> {
  using tempDirectory = createBenchDirectory();
  const directory = tempDirectory.path;
  const measurements: Measurement[] = [];
  for (const scenario of SCENARIOS) measurements.push(...(await measureScenario(directory, scenario)));
  return measurements;
}
