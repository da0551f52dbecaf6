// Benchmarks of rule base import and export, with fuzzylite as the baseline.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isFuzzyliteInstalled } from '../checks/fuzzylite';
import { exportRuleBase } from '../shared/formats/export/export';
import { EXPORT_TARGETS } from '../shared/formats/export/targets';
import { openRuleBase } from '../shared/formats/open';
import { createBenchDirectory, runBuiltCli, runProgram, measureMedianMs, type Measurement } from './measure';
import { generateRuleBase } from './workloads';

export default async function measureFormats(): Promise<Measurement[]> {
  const largeRuleBase = generateRuleBase({ inputCount: 100, ruleCount: 50_000, conditionCount: 4 });
  const measurements: Measurement[] = [];
  const recordTime = (name: string, value: number): number => measurements.push({ name, value, unit: 'ms' });

  using tempDirectory = createBenchDirectory();
  const directory = tempDirectory.path;
  for (const target of ['fis', 'fll', 'fcl-jfuzzylogic', 'csv'] as const) {
    const { extension } = EXPORT_TARGETS[target];
    let content: string | Uint8Array = '';
    const exportContent = async (): Promise<unknown> =>
      ({ content } = await exportRuleBase(largeRuleBase, target));
    recordTime(
      `export 50,000 rules over 100 inputs to .${extension}`,
      await measureMedianMs(exportContent, 1),
    );
    const bytes = Buffer.from(content);
    recordTime(
      `import them from .${extension}`,
      await measureMedianMs(() => openRuleBase(bytes, `large.${extension}`), 1),
    );
    writeFileSync(join(directory, `large.${extension}`), bytes);
  }
  const [sourcePath, targetPath] = [join(directory, 'large.fll'), join(directory, 'converted.fis')];
  const lacunaMs = await measureMedianMs(() => runBuiltCli(['convert', sourcePath, '-o', targetPath]), 1);
  recordTime('lacuna convert, from that .fll to .fis', lacunaMs);
  if (isFuzzyliteInstalled()) {
    const fuzzyliteMs = await measureMedianMs(
      () => runProgram('fuzzylite', ['-i', sourcePath, '-o', targetPath, '-of', 'fis']),
      1,
    );
    measurements.push({
      name: 'speed of that against fuzzylite',
      value: fuzzyliteMs / lacunaMs,
      unit: '×',
      target: { minValue: 2 },
    });
  }

  const sparseRuleBase = generateRuleBase({ inputCount: 4, ruleCount: 20, narrowTerms: true });
  recordTime(
    'fill the gaps of 20 rules over 4 inputs',
    await measureMedianMs(() => exportRuleBase(sparseRuleBase, 'fll', { fillGaps: true })),
  );
  return measurements;
}
