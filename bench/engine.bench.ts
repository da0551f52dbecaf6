// Benchmarks of start-up, weight computation, and how time and memory scale with rule base size.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { computeMedian } from '../shared/collections/arrays';
import { compile } from '../shared/inference/model';
import { printRuleBase } from '../shared/language/print';
import { groupDigits } from '../shared/text/words';
import {
  profileBuiltCli,
  createBenchDirectory,
  runBuiltCli,
  runProgram,
  measureMedianMs,
  type Measurement,
} from './measure';
import { generateRows, generateRuleBase, writeRows, type Workload } from './workloads';

function describeWorkload({ inputCount, ruleCount, conditionCount = inputCount }: Workload): string {
  return `${inputCount} inputs, ${ruleCount === 'all' ? 'all' : groupDigits(ruleCount)} rules of ${conditionCount} conditions`;
}

async function measureStartUp(): Promise<Measurement[]> {
  const inferArgs = ['infer', 'examples/irrigation.frb', 'Moisture=20', 'Heat=35', 'Rain=1', 'Soil=Loam'];
  const [nodeTimes, lacunaTimes]: number[][] = [[], []];
  for (let run = 0; run < 21; run++) {
    nodeTimes.push(await measureMedianMs(() => runProgram(process.execPath, ['-e', '0']), 1));
    lacunaTimes.push(await measureMedianMs(() => runBuiltCli(inferArgs), 1));
  }
  return [
    { name: 'node -e 0', value: computeMedian(nodeTimes), unit: 'ms' },
    { name: 'infer, one observation', value: computeMedian(lacunaTimes), unit: 'ms' },
    {
      name: 'infer, one observation, over node -e 0',
      value: computeMedian(lacunaTimes) / computeMedian(nodeTimes),
      unit: '×',
      target: { maxValue: 3 },
    },
  ];
}

async function measureLibraryInference(workload: Workload): Promise<Measurement> {
  const model = compile(generateRuleBase(workload));
  const rows = [...generateRows(workload.inputCount, 50_000)];
  const elapsedMs = await measureMedianMs(() => rows.forEach((row) => model.conclude(row)));
  const name = `library, a conclusion: ${describeWorkload(workload)}${workload.narrowTerms ? ', in a gap' : ''}`;
  return { name, value: (1000 * elapsedMs) / rows.length, unit: 'µs' };
}

/**
 * Profiles `lacuna infer` on `rowCount` rows, or `lacuna table` if omitted. `targets` is [max ms, max MB].
 */
function measureCliProcess(
  directory: string,
  workload: Workload,
  rowCount?: number,
  targets: number[] = [],
): Measurement[] {
  const rulesPath = join(directory, 'rules.frb');
  writeFileSync(rulesPath, printRuleBase(generateRuleBase(workload)));
  const dataPath = rowCount && writeRows(join(directory, 'rows.csv'), workload.inputCount, rowCount);
  const usage = profileBuiltCli(
    dataPath ? ['infer', rulesPath, dataPath, '-o', join(directory, 'out.csv')] : ['table', rulesPath],
  );
  const name = `${rowCount ? `infer, ${groupDigits(rowCount)} rows` : 'table'}: ${describeWorkload(workload)}`;
  const [timeTarget, memoryTarget] = targets.map((maxValue) => ({ maxValue }));
  return [
    { name, value: usage.milliseconds, unit: 'ms', target: timeTarget },
    { name: '  peak memory', value: usage.megabytes, unit: 'MB', target: memoryTarget },
  ];
}

export default async function measureEngine(): Promise<Measurement[]> {
  using tempDirectory = createBenchDirectory();
  const directory = tempDirectory.path;
  return [
    ...(await measureStartUp()),
    await measureLibraryInference({ inputCount: 2, ruleCount: 'all' }),
    await measureLibraryInference({ inputCount: 8, ruleCount: 5000 }),
    await measureLibraryInference({ inputCount: 8, ruleCount: 1000, narrowTerms: true }),
    ...measureCliProcess(
      directory,
      { inputCount: 30, ruleCount: 200, conditionCount: 3 },
      undefined,
      [2000, 300],
    ),
    ...measureCliProcess(directory, { inputCount: 10, ruleCount: 5000, conditionCount: 8 }, 1000),
    ...measureCliProcess(directory, { inputCount: 10, ruleCount: 50_000, conditionCount: 8 }, 1000),
    ...measureCliProcess(directory, { inputCount: 100, ruleCount: 5000, conditionCount: 8 }, 1000),
    ...measureCliProcess(directory, { inputCount: 100, ruleCount: 50_000, conditionCount: 8 }, 1000),
  ];
}
