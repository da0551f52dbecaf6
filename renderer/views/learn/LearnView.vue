<script setup lang="ts">
import { Sprout } from '@lucide/vue';
import { computed, ref } from 'vue';
import AppSelect from '../../components/AppSelect.vue';
import AppTabs from '../../components/AppTabs.vue';
import DataViewLayout from '../../data/DataViewLayout.vue';
import { useDataInput } from '../../data/use-data-input';
import { useLearnStore } from './learn-store';
import NewRules from './NewRules.vue';
import RuleBaseScores from './RuleBaseScores.vue';

const TASK_OPTIONS = [
  { value: 'new', label: 'Learn new rules' },
  { value: 'test', label: 'Test my rules' },
];

const store = useLearnStore();
const dataInput = useDataInput(store.loadData);
const task = ref('new');
const preview = computed(() => store.previewJob.result);
const sheetOptions = computed(() =>
  (preview.value?.sheets ?? []).map((name) => ({ value: name, label: name })),
);

function selectSheet(sheet: string | undefined): void {
  if (store.source) store.replaceSource({ ...store.source, sheet });
}
</script>

<template>
  <DataViewLayout
    :data-input
    :icon="Sprout"
    empty-title="Learn rules from your data"
    :file-name="store.source?.name"
    :row-count="preview?.rowCount"
    @close="store.replaceSource(undefined)"
  >
    <template #empty>
      Open or drop a CSV, Excel, KEEL or ARFF file with a row for each past case, and a column for how it
      turned out. Lacuna suggests rules, or tests and extends your own.
    </template>
    <template #file-options>
      <AppSelect
        v-if="sheetOptions.length > 1"
        label="Sheet"
        :options="sheetOptions"
        :model-value="preview?.sheet"
        @update:model-value="selectSheet"
      />
    </template>
    <template #actions>
      <AppTabs v-model="task" label="What to do with the data" :options="TASK_OPTIONS" />
    </template>
    <template v-if="store.source">
      <NewRules v-show="task === 'new'" :key="store.source.id" />
      <RuleBaseScores v-if="task === 'test'" :source="store.source" />
    </template>
  </DataViewLayout>
</template>
