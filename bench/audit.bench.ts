import { audit } from '../shared/audit/audit';
import { computeConclusionMap } from '../shared/audit/conclusion-map';
import { compile } from '../shared/inference/model';
import { createTimeMeasurement, measureMedianMs, type Measurement } from './measure';
import { generateRows, generateRuleBase, type Workload } from './workloads';

function describeWorkload({
  inputCount,
  ruleCount,
  conditionCount = inputCount,
  narrowTerms,
}: Workload): string {
  return `${ruleCount} rules of ${conditionCount} conditions, ${inputCount} inputs${narrowTerms ? ', narrow terms' : ''}`;
}

/** Times the audit of an in-memory rule base, including compilation and weight computation. */
async function measureAuditTime(workload: Workload, maxValue?: number): Promise<Measurement> {
  const ruleBase = generateRuleBase(workload);
  const elapsedMs = await measureMedianMs(
    () => audit(compile(ruleBase)),
    ruleBase.rules.length > 1000 ? 1 : 3,
  );
  return createTimeMeasurement(`audit: ${describeWorkload(workload)}`, elapsedMs, maxValue);
}

async function measureMapTime(workload: Workload): Promise<Measurement> {
  const ruleBase = generateRuleBase(workload);
  const [fixedInputs] = generateRows(workload.inputCount, 1);
  const elapsedMs = await measureMedianMs(() =>
    computeConclusionMap(compile(ruleBase), {
      output: workload.inputCount,
      xInput: 0,
      yInput: 1,
      fixedInputs,
    }),
  );
  return createTimeMeasurement(`200 × 200 map: ${describeWorkload(workload)}`, elapsedMs, 300);
}

export default async function measureAudit(): Promise<Measurement[]> {
  const measurements = [
    await measureAuditTime({ inputCount: 4, ruleCount: 250 }, 500),
    await measureAuditTime({ inputCount: 8, ruleCount: 250 }, 500),
    await measureAuditTime({ inputCount: 8, ruleCount: 250, conditionCount: 3, narrowTerms: true }, 500),
    await measureAuditTime({ inputCount: 30, ruleCount: 200, conditionCount: 3 }, 10_000),
    await measureAuditTime({ inputCount: 30, ruleCount: 200, conditionCount: 3, narrowTerms: true }, 10_000),
    await measureAuditTime({ inputCount: 8, ruleCount: 5000, conditionCount: 4, narrowTerms: true }, 10_000),
    await measureAuditTime({ inputCount: 8, ruleCount: 5000 }, 10_000),
    await measureAuditTime({ inputCount: 8, ruleCount: 50_000 }),
  ];
  const [small, large] = measurements.slice(-2);
  return [
    ...measurements,
    {
      name: 'audit: growth for ten times the rules',
      value: large.value / small.value,
      unit: '×',
      target: { maxValue: 10 },
    },
    await measureMapTime({ inputCount: 4, ruleCount: 500 }),
    await measureMapTime({ inputCount: 4, ruleCount: 500, narrowTerms: true }),
    await measureMapTime({ inputCount: 8, ruleCount: 500 }),
    await measureMapTime({ inputCount: 8, ruleCount: 500, conditionCount: 3, narrowTerms: true }),
  ];
}
