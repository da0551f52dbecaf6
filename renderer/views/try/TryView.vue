<script setup lang="ts">
import { Hourglass, Table2 } from '@lucide/vue';
import { computed, ref } from 'vue';
import AppButton from '../../components/AppButton.vue';
import AppCallout from '../../components/AppCallout.vue';
import EmptyState from '../../components/EmptyState.vue';
import { useAnalysisStore } from '../../state/analysis';
import { useLayoutStore } from '../../state/layout';
import { useObservationStore } from '../../state/observation';
import ConclusionCard from './ConclusionCard.vue';
import DetailTabs from './DetailTabs.vue';
import ObservationPanel from './ObservationPanel.vue';
import OutputPicker from './OutputPicker.vue';

const analysis = useAnalysisStore();
const observation = useObservationStore();
const layout = useLayoutStore();

const selectedOutputName = ref<string>();
const evaluation = computed(() => observation.evaluation);
const selectedOutput = computed(() => {
  const { outputs = [], variables = [] } = evaluation.value ?? {};
  return (
    outputs.find(({ conclusion }) => variables[conclusion.output].name === selectedOutputName.value) ??
    outputs.at(0)
  );
});
const isWaitingForWeights = computed(
  () => analysis.weightsPending && evaluation.value?.text !== analysis.text,
);
</script>

<template>
  <div class="try">
    <ObservationPanel />
    <div class="view-body">
      <AppCallout v-if="observation.workerError" tone="bad">{{ observation.workerError }}</AppCallout>
      <EmptyState v-else-if="analysis.ruleCount === 0" :icon="Table2" title="There are no rules yet">
        Pick terms in the Table view, or type a rule such as “if Heat is High then Fan is Fast”.
        <template #actions>
          <AppButton variant="primary" @click="layout.showView('table')">Add the first rule</AppButton>
        </template>
      </EmptyState>
      <EmptyState v-else-if="isWaitingForWeights" :icon="Hourglass" title="Weights pending">
        This decision table is too large to count, so its weights are being sampled. The conclusion follows.
      </EmptyState>
      <div
        v-else-if="evaluation && selectedOutput"
        class="stack evaluation"
        :class="{ stale: observation.pending }"
      >
        <OutputPicker
          v-if="evaluation.outputs.length > 1"
          :evaluation="evaluation"
          :selected-output="selectedOutput"
          @select="selectedOutputName = $event"
        />
        <ConclusionCard :evaluation="evaluation" :selected-output="selectedOutput" />
        <DetailTabs :evaluation="evaluation" :selected-output="selectedOutput" />
      </div>
    </div>
  </div>
</template>

<style scoped>
.try {
  display: flex;
  flex-direction: column;
}
.view-body {
  padding-right: 6px;
  scrollbar-gutter: stable;
  scrollbar-width: thin;
}
.evaluation {
  gap: var(--space-2);
}
/* The transition delay means that a stale result fades only if its replacement is slow. */
.stale {
  opacity: 0.5;
  transition: opacity 0.2s 0.6s;
}
</style>
