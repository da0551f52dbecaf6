import { printRuleBase } from '../shared/language/print';
import { readRuleBase } from '../shared/language/read';
import { formatDocument } from '../shared/language/services/format';
import { createTimeMeasurement, measureMedianMs, type Measurement } from './measure';
import { generateRuleBase } from './workloads';

async function measureTask(name: string, task: () => unknown, maxValue?: number): Promise<Measurement> {
  return createTimeMeasurement(name, await measureMedianMs(task, 5), maxValue);
}

export default async function measureLanguage(): Promise<Measurement[]> {
  const ruleBase = generateRuleBase({ inputCount: 8, ruleCount: 10_000 });
  const text = printRuleBase(ruleBase);
  const largeText = printRuleBase(
    generateRuleBase({ inputCount: 100, ruleCount: 50_000, conditionCount: 8 }),
  );
  return [
    await measureTask('read 10,000 rules of 8 conditions', () => readRuleBase(text), 150),
    await measureTask('read 50,000 rules of 8 conditions, over 100 inputs', () => readRuleBase(largeText)),
    await measureTask('print 10,000 rules', () => printRuleBase(ruleBase)),
    await measureTask('format 10,000 rules', () => formatDocument(text)),
  ];
}
