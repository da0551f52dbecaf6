<script setup lang="ts">
import { computed, shallowRef, useTemplateRef, watch } from 'vue';
import type { RowFilter } from '../../../shared/batch/row-order';
import { formatRowFault } from '../../../shared/batch/observations';
import VirtualGrid from '../../components/VirtualGrid.vue';
import { showNotice } from '../../shell/notices';
import { useObservationStore } from '../../state/observation';
import type { GridQuery, BatchSummary, ColumnKey, GridRow } from './batch-api';
import { useBatchStore } from './batch-store';
import { computeGridLayout } from './grid-layout';
import GridCell from './GridCell.vue';
import { useGridPage } from './use-grid-page';

const { summary, output, filter } = defineProps<{
  summary: BatchSummary;
  output: number;
  filter: RowFilter;
}>();

const FILE_ORDER = { sortColumn: 'line' as ColumnKey, descending: false };

const batch = useBatchStore();
const observation = useObservationStore();
const grid = useTemplateRef('grid');
const selectedOrder = shallowRef(FILE_ORDER);

const layout = computed(() => computeGridLayout(summary, output));
const order = computed(() =>
  layout.value.some(({ key }) => key === selectedOrder.value.sortColumn) ? selectedOrder.value : FILE_ORDER,
);
const query = computed((): GridQuery => ({ runId: summary.id, output, filter, ...order.value }));
const { loadedPage, setVisibleRange } = useGridPage(query, () => batch.job.running || batch.runBatch());
const rowCount = computed(() => loadedPage.value?.page.totalRowCount ?? 0);
const isLoading = computed(() => loadedPage.value?.query !== query.value);

const columns = computed(() => {
  const direction = order.value.descending ? ('descending' as const) : ('ascending' as const);
  return layout.value.map((column) => ({
    ...column,
    sort: column.key === order.value.sortColumn ? direction : ('none' as const),
  }));
});

function getRow(rowIndex: number): GridRow | undefined {
  const page = loadedPage.value?.page;
  return page?.rows[rowIndex - page.firstRow];
}

function sortByColumn(columnIndex: number): void {
  const sortColumn = layout.value[columnIndex].key;
  selectedOrder.value = {
    sortColumn,
    descending: sortColumn === order.value.sortColumn && !order.value.descending,
  };
}

function openRowInTryView(rowIndex: number): void {
  const row = getRow(rowIndex);
  if (row?.error) showNotice(formatRowFault(row.error), { tone: 'bad' });
  else if (row?.observation && batch.isUpToDate) observation.tryObservation(row.observation);
}

watch([selectedOrder, () => filter], () => grid.value?.scrollToRow(0));
</script>

<template>
  <div class="rows" :class="{ loading: isLoading }" :aria-busy="isLoading">
    <VirtualGrid
      ref="grid"
      label="Rows and their conclusions"
      :row-count="rowCount"
      :columns="columns"
      @range="setVisibleRange"
      @sort="sortByColumn"
      @activate="openRowInTryView"
    >
      <template #cell="{ row, column }">
        <GridCell
          v-if="getRow(row)"
          :row="getRow(row)!"
          :column="layout[column]"
          :output="summary.variables[output]"
        />
      </template>
    </VirtualGrid>
    <p v-if="rowCount === 0 && !isLoading" class="muted empty-message">
      {{
        summary.rowCount === 0
          ? 'The file has column names, and no rows below them.'
          : 'No row is of this kind.'
      }}
    </p>
  </div>
</template>

<style scoped>
.rows {
  position: relative;
  display: flex;
  flex: 1;
  min-height: 0;
}
.rows :deep([role='gridcell']) {
  cursor: pointer;
}
.loading {
  opacity: 0.5;
  transition: opacity 0.1s 0.15s;
}
.empty-message {
  position: absolute;
  inset: 64px 0 auto;
  text-align: center;
}
</style>
