<script setup lang="ts">
import type { CalculationTable } from '../../../shared/explain/calculation-table';
import JobProgress from '../../components/JobProgress.vue';
import type { ObservationEvaluation, OutputEvaluation } from '../../engine/evaluate-observation';
import CalculationSection from './CalculationSection.vue';
import { useDetailJob } from './use-detail-job';

const props = defineProps<{ evaluation: ObservationEvaluation; selectedOutput: OutputEvaluation }>();
const job = useDetailJob<CalculationTable[]>(props, (engine, ...request) =>
  engine.getCalculationSteps(...request),
);
</script>

<template>
  <div class="stack">
    <CalculationSection
      v-for="(table, index) in job.result"
      :key="`${index} ${table.title}`"
      :table="table"
    />
    <JobProgress :job="job" label="Writing out the working" />
  </div>
</template>
