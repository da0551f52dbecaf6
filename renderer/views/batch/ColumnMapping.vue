<script setup lang="ts">
import { computed } from 'vue';
import { getColumnTitles, isMissing } from '../../../shared/data-files/data-table';
import { formatCount } from '../../../shared/text/words';
import AppButton from '../../components/AppButton.vue';
import AppCallout from '../../components/AppCallout.vue';
import AppSelect from '../../components/AppSelect.vue';
import FormField from '../../components/FormField.vue';
import DecimalMarkField from '../../data/DecimalMarkField.vue';
import type { BatchSummary } from './batch-api';
import { useBatchStore } from './batch-store';

const { summary } = defineProps<{ summary: BatchSummary }>();
const batch = useBatchStore();

const columnOptions = computed(() => {
  const titles = getColumnTitles(summary.columns);
  const titleGroups = Map.groupBy(titles, (title) => title.toLowerCase());
  return titles.map((title, value) => ({
    value: value as number | null | undefined,
    label: titleGroups.get(title.toLowerCase())?.length === 1 ? title : `${title} (column ${value + 1})`,
  }));
});

const mappingRows = computed(() =>
  summary.variables.map(({ name, role }, index) => {
    const match = summary.matches[index];
    const isRequired = summary.requiredInputs.includes(index);
    const unmatched =
      match.column === undefined && (isRequired || match.suggestion !== undefined) ? match : undefined;
    const noneLabel = isRequired ? 'None: unknown in every row' : 'None';
    const placeholderOptions =
      unmatched && isRequired ? [{ value: undefined, label: 'Choose a column…' }] : [];
    const examples = summary.sampleCells[match.column ?? -1]?.filter((cell) => !isMissing(cell)) ?? [];
    return {
      name,
      role,
      unmatched,
      isRequired,
      column: placeholderOptions.length > 0 ? undefined : (match.column ?? null),
      options: [...placeholderOptions, ...columnOptions.value, { value: null, label: noneLabel }],
      examples: [...new Set(examples)].slice(0, 4).join(' · '),
    };
  }),
);
const missingCount = computed(
  () => mappingRows.value.filter(({ unmatched, isRequired }) => unmatched && isRequired).length,
);
</script>

<template>
  <div class="view-body stack">
    <AppCallout v-if="missingCount > 0" tone="warn">
      The rules test {{ formatCount(missingCount, 'input') }} with no column yet. Choose
      {{ missingCount > 1 ? 'them' : 'it' }} below.
    </AppCallout>
    <table class="data-table">
      <tbody v-for="role in ['input', 'output']" :key="role">
        <tr class="small muted heading">
          <th scope="col">{{ role === 'input' ? 'Input' : 'Output' }}</th>
          <th scope="col">{{ role === 'input' ? 'Column' : 'Column with the true outcome' }}</th>
          <th scope="col">First values</th>
        </tr>
        <tr v-for="mapping in mappingRows.filter((row) => row.role === role)" :key="mapping.name">
          <th scope="row" class="truncate" :title="mapping.name">{{ mapping.name }}</th>
          <td>
            <AppSelect
              class="column"
              :model-value="mapping.column"
              :options="mapping.options"
              :label="`Column for ${mapping.name}`"
              @update:model-value="batch.selectColumn(mapping.name, $event ?? null)"
            />
          </td>
          <td v-if="mapping.unmatched">
            <div class="row small" :class="mapping.isRequired ? 'unmatched' : 'muted'">
              <span class="reason">{{ mapping.unmatched.reason }}</span>
              <AppButton
                v-if="mapping.unmatched.suggestion !== undefined"
                small
                @click="batch.selectColumn(mapping.name, mapping.unmatched.suggestion)"
              >
                Use it
              </AppButton>
            </div>
          </td>
          <td v-else class="truncate muted">{{ mapping.examples }}</td>
        </tr>
      </tbody>
    </table>
    <div class="row settings">
      <FormField v-if="summary.sheets && summary.sheets.length > 1" label="Sheet">
        <AppSelect
          :model-value="summary.sheet"
          :options="summary.sheets.map((sheet) => ({ value: sheet, label: sheet }))"
          label="Sheet"
          @update:model-value="batch.updateSource({ sheet: $event, choices: new Map() })"
        />
      </FormField>
      <DecimalMarkField
        automatic-label="Tell from the file"
        :model-value="batch.source?.decimal"
        @update:model-value="batch.updateSource({ decimal: $event })"
      />
    </div>
  </div>
</template>

<style scoped>
table {
  table-layout: fixed;
}
.heading th {
  font-weight: 500;
}
.heading th:nth-child(1) {
  width: 27%;
}
.heading th:nth-child(2) {
  width: 35%;
}
tbody + tbody .heading th {
  padding-top: var(--space-4);
}
.column {
  width: 100%;
}
.unmatched {
  color: var(--warn);
}
.reason {
  flex: 1;
  overflow-wrap: anywhere;
}
.settings {
  gap: var(--space-4);
  padding: var(--space-3) var(--space-2) 0;
  border-top: 1px solid var(--border);
}
</style>
