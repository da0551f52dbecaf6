<script setup lang="ts">
import type { PredictionMetrics } from '../../../shared/learning/evaluation';
import { formatMetrics } from '../../../shared/learning/format-metrics';
import AppPanel from '../../components/AppPanel.vue';
import MetricList from '../../components/MetricList.vue';
import ConfusionMatrix from '../../data/ConfusionMatrix.vue';
import PredictionChart from '../../data/PredictionChart.vue';

defineProps<{
  title: string;
  caption: string;
  metrics: PredictionMetrics;
  target: string;
}>();
</script>

<template>
  <AppPanel :title>
    <template #actions
      ><span class="small muted">{{ caption }}</span></template
    >
    <MetricList :facts="formatMetrics(metrics)" />
    <slot />
    <ConfusionMatrix v-if="metrics.score.kind === 'labels'" :score="metrics.score" />
    <figure v-else>
      <figcaption class="small">Concluded against true</figcaption>
      <div class="plot">
        <PredictionChart :pairs="metrics" :target />
      </div>
    </figure>
  </AppPanel>
</template>

<style scoped>
figcaption {
  position: absolute;
  margin-top: var(--space-1);
  font-weight: 600;
}
.plot {
  height: 250px;
}
</style>
