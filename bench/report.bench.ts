// Benchmarks of `lacuna report`, `verify` and `diff`, each as a whole process.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { printRuleBase } from '../shared/language/print';
import { formatCount } from '../shared/text/words';
import { createBenchDirectory, runBuiltCli, measureMedianMs, type Measurement } from './measure';
import { generateRuleBase, writeRows } from './workloads';

export default async function measureReports(): Promise<Measurement[]> {
  using tempDirectory = createBenchDirectory();
  const directory = tempDirectory.path;
  const [rulesPath, reducedRulesPath, dataPath, reportPath] = [
    'a.frb',
    'b.frb',
    'rows.csv',
    'report.html',
  ].map((file) => join(directory, file));
  const measurements: Measurement[] = [];
  const measureCommand = async (name: string, ...args: string[]): Promise<void> => {
    measurements.push({ name, value: await measureMedianMs(() => runBuiltCli(args)), unit: 'ms' });
  };
  for (const ruleCount of [5000, 500]) {
    const ruleBase = generateRuleBase({ inputCount: 8, ruleCount });
    writeFileSync(rulesPath, printRuleBase(ruleBase));
    writeFileSync(reducedRulesPath, printRuleBase({ ...ruleBase, rules: ruleBase.rules.slice(10) }));
    await measureCommand(
      `diff, ${formatCount(ruleCount, 'rule')} less ten`,
      'diff',
      rulesPath,
      reducedRulesPath,
    );
  }
  for (const rowCount of [1, 1000, 10_000]) {
    writeRows(dataPath, 8, rowCount);
    await measureCommand(
      `report, 500 rules, ${formatCount(rowCount, 'row')}`,
      'report',
      rulesPath,
      dataPath,
      '-o',
      reportPath,
    );
    await measureCommand('  verify it', 'verify', reportPath);
  }
  return measurements;
}
