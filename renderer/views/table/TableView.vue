<script setup lang="ts">
import { computed, ref } from 'vue';
import AppSelect from '../../components/AppSelect.vue';
import AppTabs from '../../components/AppTabs.vue';
import { useAnalysisStore } from '../../state/analysis';
import DecisionRows from './DecisionRows.vue';
import RuleGrid from './RuleGrid.vue';
import TermCharts from './TermCharts.vue';
import WeightsPanel from './WeightsPanel.vue';

const TAB_OPTIONS = ['Rules', 'Terms', 'Decision table', 'Weights'].map((value) => ({ value, label: value }));

const analysis = useAnalysisStore();
const activeTab = ref(TAB_OPTIONS[0].value);
const outputName = ref<string>();

const outputOptions = computed(() =>
  analysis.outputs.map((value) => ({ value, label: analysis.variables[value].name })),
);
const output = computed({
  get: () =>
    (outputOptions.value.find(({ label }) => label === outputName.value) ?? outputOptions.value[0]).value,
  set: (index) => (outputName.value = analysis.variables[index].name),
});
const isPerOutputTab = computed(() => activeTab.value === 'Decision table' || activeTab.value === 'Weights');
</script>

<template>
  <div class="table-view">
    <div class="toolbar">
      <AppTabs v-model="activeTab" :options="TAB_OPTIONS" label="Part of the table" />
      <AppSelect
        v-if="isPerOutputTab && outputOptions.length > 1"
        v-model="output"
        class="output"
        :options="outputOptions"
        label="Output"
      />
    </div>
    <KeepAlive>
      <RuleGrid v-if="activeTab === 'Rules'" />
      <TermCharts v-else-if="activeTab === 'Terms'" />
      <DecisionRows v-else-if="activeTab === 'Decision table'" :output="output" />
      <WeightsPanel v-else :output="output" />
    </KeepAlive>
  </div>
</template>

<style scoped>
.table-view {
  display: flex;
  flex-direction: column;
}
.output {
  max-width: 220px;
  margin-left: auto;
}
</style>
