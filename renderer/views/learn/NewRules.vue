<script setup lang="ts">
import { Sprout } from '@lucide/vue';
import { computed, ref, watch } from 'vue';
import AppButton from '../../components/AppButton.vue';
import AppCallout from '../../components/AppCallout.vue';
import AppSelect from '../../components/AppSelect.vue';
import FormField from '../../components/FormField.vue';
import JobProgress from '../../components/JobProgress.vue';
import ColumnTable from './ColumnTable.vue';
import CollapsibleSection from './CollapsibleSection.vue';
import { useLearnStore } from './learn-store';
import LearnedRules from './LearnedRules.vue';
import LearnSettings from './LearnSettings.vue';
import NoteList from './NoteList.vue';

const store = useLearnStore();
const columnsOpen = ref(true);
const settingsOpen = ref(false);

const targetOptions = computed(() => store.columns.map(({ name }, value) => ({ value, label: name })));
const methodOptions = computed(() => store.methods.map(({ name, title }) => ({ value: name, label: title })));
const columnCountSummary = computed(() => {
  const inputs = store.columns.filter((_, index) => index !== store.target);
  const excludedCount = inputs.filter(({ used }) => !used).length;
  return `${inputs.length - excludedCount} to learn from${excludedCount > 0 ? `, ${excludedCount} left out` : ''}`;
});

// Collapse the preview sections when the first result arrives. Later results leave them as the user set them.
watch(
  () => store.learningJob.result !== undefined,
  (hasResult) => {
    columnsOpen.value = !hasResult;
    settingsOpen.value = false;
  },
);
</script>

<template>
  <div class="new-rules">
    <div v-if="store.previewJob.result" class="toolbar choices">
      <FormField label="Predict">
        <AppSelect
          label="Predict"
          :options="targetOptions"
          :model-value="store.target"
          @update:model-value="store.selectedTarget = $event"
        />
      </FormField>
      <FormField label="Method" :title="store.method.description">
        <AppSelect
          label="Method"
          :options="methodOptions"
          :model-value="store.method.name"
          @update:model-value="store.selectedMethod = $event"
        />
      </FormField>
      <AppButton
        :variant="store.isResultStale ? 'primary' : 'plain'"
        :icon="Sprout"
        :disabled="store.previewJob.running"
        @click="store.learnRules"
        >Learn rules</AppButton
      >
    </div>
    <div v-if="store.learningJob.running || store.learningJob.error" class="toolbar">
      <JobProgress class="progress" :job="store.learningJob" label="Learning" />
    </div>
    <div class="view-body stack">
      <JobProgress
        v-if="!store.previewJob.result || store.previewJob.error"
        :job="store.previewJob"
        label="Reading the file"
      />
      <template v-if="store.previewJob.result">
        <CollapsibleSection v-model="columnsOpen" title="Columns" :summary="columnCountSummary">
          <NoteList :notes="store.previewJob.result.notes" />
          <ColumnTable :summaries="store.previewJob.result.columns" />
        </CollapsibleSection>
        <CollapsibleSection
          v-model="settingsOpen"
          title="Settings"
          summary="size, testing and rows in time order"
        >
          <LearnSettings :row-count="store.previewJob.result.rowCount" />
        </CollapsibleSection>
      </template>
      <template v-if="store.learningJob.result">
        <AppCallout v-if="store.isResultStale && !store.learningJob.running" tone="warn">
          Your choices have changed since these rules were learned. Choose Learn rules to follow them.
        </AppCallout>
        <LearnedRules :result="store.learningJob.result" />
      </template>
    </div>
  </div>
</template>

<style scoped>
.new-rules {
  display: flex;
  flex: 1;
  flex-direction: column;
  min-height: 0;
}
.choices {
  display: grid;
  grid-template-columns: minmax(0, 280px) minmax(0, 280px) auto;
  align-items: end;
  justify-content: start;
}
.progress {
  flex: 1;
}
.view-body > * {
  flex: none;
}
</style>
