<script setup lang="ts">
import { computed, ref } from 'vue';
import type { CalculationTable } from '../../../shared/explain/calculation-table';
import AppPanel from '../../components/AppPanel.vue';
import ShowMore from '../../components/ShowMore.vue';

const NUMERIC_CELL_PATTERN = /^([-−]?\d[\d.e+-]*|[–—-]?)$/;

const props = defineProps<{ table: CalculationTable }>();
const visibleRowCount = ref(15);
const visibleRows = computed(() => props.table.rows.slice(0, visibleRowCount.value));
const isNumericColumn = computed(() =>
  props.table.header.map(
    (_, columnIndex) =>
      columnIndex > 0 && visibleRows.value.every((row) => NUMERIC_CELL_PATTERN.test(row[columnIndex] ?? '')),
  ),
);
</script>

<template>
  <AppPanel :title="table.title">
    <p class="small muted">{{ table.text }}</p>
    <div
      v-if="visibleRows.length > 0"
      class="scroller"
      tabindex="0"
      role="group"
      :aria-label="`Figures: ${table.title}`"
    >
      <table class="data-table small">
        <thead>
          <tr>
            <th
              v-for="(title, columnIndex) in table.header"
              :key="columnIndex"
              :class="{ numeric: isNumericColumn[columnIndex] }"
            >
              {{ title }}
            </th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="(row, rowIndex) in visibleRows" :key="rowIndex">
            <td
              v-for="(cell, columnIndex) in row"
              :key="columnIndex"
              :class="{ numeric: isNumericColumn[columnIndex] }"
            >
              {{ cell }}
            </td>
          </tr>
        </tbody>
      </table>
    </div>
    <ShowMore v-model="visibleRowCount" :total="table.rows.length" noun="rows" />
  </AppPanel>
</template>

<style scoped>
.scroller {
  margin-inline: calc(-1 * var(--space-2));
  overflow-x: auto;
}
</style>
