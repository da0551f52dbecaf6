<script setup lang="ts">
import { computed } from 'vue';
import { describeConclusionValue } from '../../../shared/explain/explain';
import ChartCanvas from '../../charts/ChartCanvas.vue';
import AppPanel from '../../components/AppPanel.vue';
import RuleChip from '../../components/RuleChip.vue';
import FractionBar from '../../components/FractionBar.vue';
import StatusBadge from '../../components/StatusBadge.vue';
import type { ObservationEvaluation, ConclusionDetails } from '../../engine/evaluate-observation';
import { useAnalysisStore } from '../../state/analysis';
import { createOutputChart } from './inference-charts';
import { STAGES } from './interpolation-steps';

const MAX_LISTED_INPUTS = 8;

const props = defineProps<{ title: string; evaluation: ObservationEvaluation; details: ConclusionDetails }>();
const analysis = useAnalysisStore();
const chart = computed(() =>
  createOutputChart({
    evaluation: props.evaluation,
    details: props.details,
    stage: STAGES.result,
    cutoff: analysis.settings.cutoff,
  }),
);
const inputs = computed(() => props.details.conclusion.trace?.interpolation?.inputs ?? []);
</script>

<template>
  <AppPanel :title="title">
    <template #actions>
      <strong class="numeric truncate">{{ describeConclusionValue(evaluation, details.conclusion) }}</strong>
      <StatusBadge :status="details.conclusion.status" />
    </template>
    <div class="plot"><ChartCanvas :config="chart.config" :label="`${title}. ${chart.label}`" /></div>
    <div class="row chips">
      <RuleChip
        v-for="{ rule, name, source, interpolationPercentage: share } in details.topRules"
        :key="rule"
        v-bind="{ rule, name, source, share }"
      />
    </div>
    <div v-if="inputs.length <= MAX_LISTED_INPUTS" class="weights small">
      <template v-for="{ variable, weight } in inputs" :key="variable">
        <span class="truncate">{{ evaluation.variables[variable].name }}</span>
        <FractionBar :value="weight" />
        <span class="numeric muted">{{ weight.toFixed(2) }}</span>
      </template>
    </div>
  </AppPanel>
</template>

<style scoped>
.plot {
  height: 96px;
}
.chips {
  flex-wrap: wrap;
  gap: var(--space-1);
}
.weights {
  display: grid;
  grid-template-columns: fit-content(40%) 1fr auto;
  align-items: center;
  gap: 2px var(--space-2);
}
</style>
