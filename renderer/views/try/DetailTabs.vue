<script setup lang="ts">
import { computed, ref } from 'vue';
import AppTabs from '../../components/AppTabs.vue';
import type { ObservationEvaluation, OutputEvaluation } from '../../engine/evaluate-observation';
import ConclusionActions from './ConclusionActions.vue';
import ChartsPanel from './ChartsPanel.vue';
import ReliabilityPanel from './ReliabilityPanel.vue';
import WhatIfPanel from './WhatIfPanel.vue';
import CalculationPanel from './CalculationPanel.vue';

const PANELS = {
  Charts: ChartsPanel,
  Firmness: ReliabilityPanel,
  'What if': WhatIfPanel,
  Working: CalculationPanel,
};
type PanelName = keyof typeof PANELS;

defineProps<{ evaluation: ObservationEvaluation; selectedOutput: OutputEvaluation }>();
const tabOptions = (Object.keys(PANELS) as PanelName[]).map((value) => ({ value, label: value }));
const activeTab = ref<PanelName>('Charts');
const activePanel = computed(() => PANELS[activeTab.value]);
</script>

<template>
  <div class="row switcher">
    <AppTabs v-model="activeTab" :options="tabOptions" label="Detail" />
    <ConclusionActions :evaluation="evaluation" :conclusion="selectedOutput.conclusion" />
  </div>
  <KeepAlive
    ><component :is="activePanel" :evaluation="evaluation" :selected-output="selectedOutput"
  /></KeepAlive>
</template>

<style scoped>
.switcher {
  flex-wrap: wrap;
  justify-content: space-between;
}
</style>
