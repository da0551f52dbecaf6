import { readdirSync } from 'node:fs';
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { formatNumber } from '../shared/text/numbers';
import type { Measurement } from './measure';

const SUFFIX = '.bench.ts';

function formatTargetResult({ value, target }: Measurement): string {
  if (!target) return '';
  const { maxValue = Infinity, minValue = -Infinity } = target;
  const bound = target.maxValue === undefined ? `at least ${minValue}` : `at most ${maxValue}`;
  return `${bound}: ${value <= maxValue && value >= minValue ? 'met' : 'MISSED'}`;
}

const { values, positionals } = parseArgs({
  options: { materials: { type: 'string' } },
  allowPositionals: true,
});
const allTopics = readdirSync(new URL('.', import.meta.url))
  .filter((file) => file.endsWith(SUFFIX))
  .map((file) => file.slice(0, -SUFFIX.length));

console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.version}`);
for (const topic of positionals.length > 0 ? positionals : allTopics) {
  if (!allTopics.includes(topic))
    throw new Error(`No benchmark "${topic}". There are: ${allTopics.join(', ')}.`);
  console.log(`\n${topic}`);
  const benchmark: { default(materialsDirectory?: string): Promise<Measurement[]> } = await import(
    `./${topic}${SUFFIX}`
  );
  for (const measurement of await benchmark.default(values.materials)) {
    const formattedValue = `${formatNumber(measurement.value, 3).padStart(9)} ${measurement.unit}`;
    console.log(
      `  ${measurement.name.padEnd(72)} ${formattedValue.padEnd(18)} ${formatTargetResult(measurement)}`.trimEnd(),
    );
  }
}
