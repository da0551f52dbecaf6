<script setup lang="ts">
import { Dot, TriangleAlert } from '@lucide/vue';
import type { Firmness } from '../../../shared/explain/firmness';
import AppPanel from '../../components/AppPanel.vue';
import JobProgress from '../../components/JobProgress.vue';
import type { ObservationEvaluation, OutputEvaluation } from '../../engine/evaluate-observation';
import { useDetailJob } from './use-detail-job';
import WeightingCard from './WeightingCard.vue';

const props = defineProps<{ evaluation: ObservationEvaluation; selectedOutput: OutputEvaluation }>();
const job = useDetailJob<Firmness>(props, (engine, ...request) => engine.getFirmness(...request));
</script>

<template>
  <div class="stack">
    <AppPanel v-if="job.result" title="How firm is it?">
      <dl v-if="job.result.facts.length > 0">
        <template v-for="{ code, title, text, caution } in job.result.facts" :key="code">
          <dt class="row" :class="{ caution }">
            <component :is="caution ? TriangleAlert : Dot" :size="14" />
            {{ title }}<span v-if="caution" class="visually-hidden">, a reason for caution</span>
          </dt>
          <dd>{{ text }}</dd>
        </template>
      </dl>
      <p v-else class="muted">There is nothing to measure for this conclusion.</p>
    </AppPanel>
    <JobProgress :job="job" label="Comparing the methods" />
    <div v-if="selectedOutput.unweighted" class="pair">
      <WeightingCard title="Weighted" :evaluation="evaluation" :details="selectedOutput" />
      <WeightingCard title="Unweighted" :evaluation="evaluation" :details="selectedOutput.unweighted" />
    </div>
  </div>
</template>

<style scoped>
dl {
  display: grid;
  grid-template-columns: auto minmax(0, 1fr);
  align-items: start;
  gap: 6px var(--space-4);
  margin: 0;
}
dt {
  font-weight: 500;
}
.caution {
  color: var(--warn);
}
dd {
  margin: 0;
  overflow-wrap: anywhere;
}
.pair {
  display: grid;
  grid-template-columns: repeat(2, minmax(0, 1fr));
  gap: var(--space-3);
}
</style>
