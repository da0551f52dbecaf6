<script setup lang="ts">
import { ref } from 'vue';
import type { ColumnType } from '../../../shared/learning/columns/plan';
import { groupDigits } from '../../../shared/text/words';
import AppSelect from '../../components/AppSelect.vue';
import ShowMore from '../../components/ShowMore.vue';
import LabelOrder from './LabelOrder.vue';
import type { ColumnSummary } from './learn-api';
import { useLearnStore } from './learn-store';

const COLUMN_TYPE_OPTIONS: { value: ColumnType; label: string }[] = [
  { value: 'numbers', label: 'Numbers' },
  { value: 'labels', label: 'Labels' },
  { value: 'ordered', label: 'Ordered labels' },
];

defineProps<{ summaries: ColumnSummary[] }>();
const store = useLearnStore();
const visibleColumnCount = ref(60);
</script>

<template>
  <table class="data-table">
    <thead>
      <tr>
        <th scope="col">Learn from</th>
        <th scope="col" class="type">Read as</th>
        <th scope="col">Values</th>
        <th scope="col" class="numeric missing">Missing</th>
      </tr>
    </thead>
    <tbody>
      <tr
        v-for="(column, columnIndex) in store.columns.slice(0, visibleColumnCount)"
        :key="columnIndex"
        :class="{ target: columnIndex === store.target }"
      >
        <th scope="row">
          <label class="row" :title="column.name">
            <input
              type="checkbox"
              :checked="column.used && columnIndex !== store.target"
              :disabled="columnIndex === store.target"
              @change="store.overrideColumn(columnIndex, { used: !column.used })"
            />
            <span class="truncate">{{ column.name }}</span>
          </label>
        </th>
        <td>
          <AppSelect
            class="choice"
            :label="`Read ${column.name} as`"
            :options="COLUMN_TYPE_OPTIONS"
            :model-value="column.type"
            :disabled="!column.used && columnIndex !== store.target"
            @update:model-value="store.overrideColumn(columnIndex, { type: $event })"
          />
        </td>
        <td>
          <p v-if="columnIndex === store.target" class="small">
            To be predicted{{
              column.codes && column.type !== 'numbers' ? ', with each number as a label' : ''
            }}
          </p>
          <p v-else-if="!column.used && column.doubt" class="small">Left out: {{ column.doubt }}</p>
          <LabelOrder
            v-if="column.type === 'ordered' && summaries[columnIndex].labels"
            :name="column.name"
            :model-value="column.order ?? summaries[columnIndex].labels ?? []"
            @update:model-value="store.overrideColumn(columnIndex, { order: $event })"
          />
          <p v-else class="small muted truncate">{{ summaries[columnIndex].samples.join(' · ') }}</p>
        </td>
        <td class="numeric muted">
          {{
            summaries[columnIndex].missingCount > 0 ? groupDigits(summaries[columnIndex].missingCount) : ''
          }}
        </td>
      </tr>
    </tbody>
  </table>
  <ShowMore v-model="visibleColumnCount" noun="columns" :total="store.columns.length" />
</template>

<style scoped>
table {
  table-layout: fixed;
}
.data-table :is(th, td) {
  padding-block: 3px;
}
thead th:first-child {
  width: 26%;
}
.type {
  width: 148px;
}
.missing {
  width: 62px;
}
.choice {
  width: 100%;
}
input {
  flex: none;
  margin: 0;
}
.target {
  background: var(--accent-soft);
}
</style>
