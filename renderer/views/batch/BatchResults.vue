<script setup lang="ts">
import { Target } from '@lucide/vue';
import { computed, ref, shallowRef, watch } from 'vue';
import type { RowFilter } from '../../../shared/batch/row-order';
import AppButton from '../../components/AppButton.vue';
import AppSelect from '../../components/AppSelect.vue';
import AppTabs from '../../components/AppTabs.vue';
import EmptyState from '../../components/EmptyState.vue';
import type { BatchSummary } from './batch-api';
import BatchGrid from './BatchGrid.vue';
import ColumnMapping from './ColumnMapping.vue';
import ParseNotes from './ParseNotes.vue';
import RowFilters from './RowFilters.vue';
import ScorePanel from './ScorePanel.vue';

const { summary } = defineProps<{ summary: BatchSummary }>();

const TABS = [
  { value: 'rows', label: 'Rows' },
  { value: 'score', label: 'Score' },
  { value: 'columns', label: 'Columns' },
] as const;

const tab = ref<(typeof TABS)[number]['value']>('rows');
const outputName = ref<string>();
const filter = shallowRef<RowFilter>('all');

const outputs = computed(() => summary.results?.outputs ?? []);
const getOutputName = (output: number): string => summary.variables[output].name;
const selectedOutput = computed(
  () => outputs.value.find(({ output }) => getOutputName(output) === outputName.value) ?? outputs.value.at(0),
);
const variable = computed(() => selectedOutput.value && summary.variables[selectedOutput.value.output]);

function showRows(actual: number, predicted: number | null): void {
  filter.value = { actual, predicted };
  tab.value = 'rows';
}

// Reset the filter when the output, its labels or the presence of a score changes, because a label filter is
// then invalid.
watch(
  () =>
    JSON.stringify([
      variable.value?.name,
      variable.value?.terms.map(({ name }) => name),
      !selectedOutput.value?.score,
    ]),
  () => (filter.value = 'all'),
);
</script>

<template>
  <div v-if="selectedOutput" class="toolbar">
    <AppTabs v-model="tab" :options="TABS" label="What to show" />
    <AppSelect
      v-if="outputs.length > 1 && tab !== 'columns'"
      :model-value="getOutputName(selectedOutput.output)"
      :options="outputs.map(({ output }) => ({ value: getOutputName(output), label: getOutputName(output) }))"
      label="Output"
      @update:model-value="outputName = $event"
    />
    <div class="row actions"><slot name="actions" /></div>
  </div>
  <ColumnMapping v-if="!selectedOutput || tab === 'columns'" :summary="summary" />
  <template v-else-if="tab === 'rows'">
    <ParseNotes :summary="summary" />
    <RowFilters
      v-model="filter"
      :row-count="summary.rowCount"
      :invalid-row-count="summary.results?.errors.count ?? 0"
      :summary="selectedOutput"
    />
    <BatchGrid :summary="summary" :output="selectedOutput.output" :filter="filter" />
  </template>
  <ScorePanel
    v-else-if="selectedOutput.score"
    :score="selectedOutput.score"
    :summary="selectedOutput"
    :output="summary.variables[selectedOutput.output]"
    @pick="showRows"
  />
  <EmptyState v-else :icon="Target" title="No true outcome to compare with">
    If a column holds what {{ variable?.name }} really was, choose it to see how often the rules are right.
    <template #actions><AppButton @click="tab = 'columns'">Choose the column</AppButton></template>
  </EmptyState>
</template>

<style scoped>
.actions {
  margin-left: auto;
}
</style>
