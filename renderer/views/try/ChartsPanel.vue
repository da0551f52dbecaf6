<script setup lang="ts">
import { computed, ref } from 'vue';
import ChartCard from '../../charts/ChartCard.vue';
import AppTabs from '../../components/AppTabs.vue';
import ShowMore from '../../components/ShowMore.vue';
import type { ObservationEvaluation, OutputEvaluation } from '../../engine/evaluate-observation';
import { useAnalysisStore } from '../../state/analysis';
import ChartLegend from './ChartLegend.vue';
import { selectImportantInputs } from './important-inputs';
import ContributionTable from './ContributionTable.vue';
import { isSumOfContributions } from './contributions';
import { createInputChart, createOutputChart, type ChartContext } from './inference-charts';
import { groupRules } from './rule-groups';
import RuleList from './RuleList.vue';
import { STAGES, createInterpolationSteps } from './interpolation-steps';

const props = defineProps<{ evaluation: ObservationEvaluation; selectedOutput: OutputEvaluation }>();
const analysis = useAnalysisStore();
const visibleInputCount = ref(8);
const selectedStage = ref<number>(STAGES.result);

const trace = computed(() => props.selectedOutput.conclusion.trace);
const output = computed(() => props.evaluation.variables[props.selectedOutput.conclusion.output]);
const steps = computed(() =>
  trace.value?.interpolation
    ? createInterpolationSteps(output.value, trace.value.interpolation, props.selectedOutput.conclusion.value)
    : [],
);
const activeStep = computed(() => steps.value.find(({ value }) => value >= selectedStage.value));
const chartContext = computed((): ChartContext => ({
  evaluation: props.evaluation,
  details: props.selectedOutput,
  stage: activeStep.value?.value ?? STAGES.result,
  cutoff: analysis.settings.cutoff,
}));
const visibleInputs = computed(() =>
  selectImportantInputs(props.selectedOutput, trace.value?.readings ?? [], visibleInputCount.value),
);
</script>

<template>
  <div class="stack panel">
    <div v-if="activeStep" class="row steps small">
      <AppTabs
        :model-value="activeStep.value"
        :options="steps"
        label="Step"
        @update:model-value="selectedStage = $event"
      />
      <p class="muted">
        <strong>{{ activeStep.title }}.</strong> {{ activeStep.caption }}
      </p>
    </div>
    <div class="chart-grid" :style="{ '--inputs': visibleInputs.length }">
      <ChartCard class="concluded" v-bind="createOutputChart(chartContext)" />
      <ChartCard
        v-for="input in visibleInputs"
        :key="input.variable"
        v-bind="createInputChart(chartContext, input)"
      />
    </div>
    <ShowMore v-model="visibleInputCount" :total="trace?.readings.length ?? 0" noun="inputs" />
    <ChartLegend :details="selectedOutput" />

    <ContributionTable
      v-if="
        output.scale === 'numeric' &&
        selectedOutput.conclusion.value !== null &&
        isSumOfContributions(selectedOutput)
      "
      :variable="output"
      :selected-output="selectedOutput"
    />
    <template v-else>
      <RuleList v-for="group in groupRules(selectedOutput)" :key="group.kind" :group="group" />
    </template>
  </div>
</template>

<style scoped>
.panel {
  gap: var(--space-2);
}
.chart-grid {
  --columns: 3;
  grid-template-columns: repeat(var(--columns), minmax(0, 1fr));
}
/* The output chart spans the columns that the input charts leave free. */
.concluded {
  grid-column: span calc(var(--columns) - mod(var(--inputs), var(--columns)));
}
.concluded :deep(.note) {
  color: var(--accent);
  font-weight: 600;
}
.steps {
  --control-height: 24px;
}
.steps > :first-child {
  flex: none;
}
.steps strong {
  color: var(--text);
}
@container view (width < 560px) {
  .chart-grid {
    --columns: 2;
  }
}
</style>
